"""`loomwire i18n`"""

import inspect
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from loomwire_engine.cli.output import Exit, Styled, output
from loomwire_i18n import Reason, Refusal, tr
from loomwire_i18n.catalog import CATALOGS, SOURCE_LANGUAGE, is_own_key, languages_in
from loomwire_i18n.plugins import catalog_folder, plugin_catalogs
from loomwire_i18n.text import REASONS, common_kind_text

if TYPE_CHECKING:
    from loomwire_engine.kinds.base import Kind
    from loomwire_engine.kinds.base.fields import FieldSpec
    from loomwire_i18n.translating.source import KeyUse
    from loomwire_i18n.translating.stack import CatalogStack

_PACKAGES = ("loomwire_editor", "loomwire_engine", "loomwire_i18n", "loomwire_resources")

Catalogs = Annotated[Path | None, typer.Option(metavar="DIR", help=tr("cli.i18n.catalogs"), readable=False)]
PoFile = Annotated[Path, typer.Argument(metavar="FILE.po", readable=False)]

commands = typer.Typer()


@commands.command(help=tr("cli.i18n.check"))
def check(
    source: Annotated[Path | None, typer.Option(metavar="DIR", help=tr("cli.i18n.source"), readable=False)] = None,
    catalogs: Catalogs = None,
    language: Annotated[list[str] | None, typer.Option(metavar="LANG", help=tr("cli.i18n.language"))] = None,
) -> int:
    from loomwire_i18n.translating import check as checking

    stack, source = stack_of(catalogs), source and _folder(source)
    plugins = {folder.parent.name: folder for folder in plugin_catalogs()}
    if catalogs and (installed := plugins.get(catalogs.resolve().parent.name)):  # its author's copy, perhaps
        uses = plugin_uses(installed, catalogs.resolve(), source)
        language = language or sorted({SOURCE_LANGUAGE, *languages_in(catalogs)})
    else:
        uses = own_uses(source) if catalogs else all_uses(source)
    findings = checking.check(stack, uses, language)
    errors = sum(finding.is_error for finding in findings)

    def for_people() -> None:
        for finding in sorted(findings, key=lambda finding: finding.is_error):
            is_error = finding.is_error
            severity = Styled(tr("finding.error"), "red") if is_error else Styled(tr("finding.warning"), "yellow")
            output.say(severity, finding.message, Styled(f"({finding.code})", "dim"))
        output.say(tr("cli.i18n.checked", errors=errors, warnings=len(findings) - errors))

    output.give({"findings": [finding.to_json() for finding in findings]}, for_people)
    return Exit.FAILED if errors else Exit.DONE


@commands.command(help=tr("cli.i18n.dismiss"))
def dismiss(
    language: Annotated[str, typer.Argument(metavar="LANG")],
    key: Annotated[str, typer.Argument(metavar="KEY")],
    code: Annotated[str, typer.Argument(metavar="WARNING")],
    undo: Annotated[bool, typer.Option("--undo", help=tr("cli.i18n.undo_dismiss"))] = False,
    catalogs: Catalogs = None,
) -> None:
    from loomwire_i18n.translating.progress import set_dismissed

    set_dismissed(stack_of(catalogs), language, key, code, not undo)
    said = tr("cli.i18n.undismissed", code=code, key=key) if undo else tr("cli.i18n.dismissed", code=code, key=key)
    output.give({"language": language, "key": key, "code": code, "dismissed": not undo}, said)


@commands.command(help=tr("cli.i18n.export"))
def export(
    language: Annotated[str, typer.Argument(metavar="LANG")],
    file: PoFile,
    overwrite: Annotated[bool, typer.Option("--overwrite", help=tr("cli.i18n.overwrite_file"))] = False,
    catalogs: Catalogs = None,
) -> None:
    from loomwire_i18n.translating.po import export_po
    from loomwire_i18n.translating.source import places_by_key

    if file.exists() and not overwrite:
        raise Refusal(Reason("po_exists", file=str(file)))
    stack = stack_of(catalogs)
    stack.require(language)  # before the source is read, which takes seconds
    count = export_po(stack, language, file, places_by_key(all_uses()))
    output.give({"file": str(file), "entries": count}, tr("translator.exported", file=str(file)))


@commands.command("import", help=tr("cli.i18n.import"))
def import_(
    file: PoFile,
    overwrite: Annotated[bool, typer.Option("--overwrite", help=tr("cli.i18n.overwrite_entries"))] = False,
    catalogs: Catalogs = None,
) -> int:
    from loomwire_i18n.translating.po import read_po

    stack = stack_of(catalogs)
    imported = read_po(stack, file)
    count = imported.take(stack, overwrite=overwrite)
    replaced, kept = (list(imported.replacing), []) if overwrite else ([], list(imported.replacing))
    refused = [str(reason) for reason in imported.refused]
    lines = [
        *(tr("cli.i18n.replaced", key=key) for key in replaced),
        *(tr("cli.i18n.kept", key=key) for key in kept),
        *refused,
        tr("translator.imported", count=count),
    ]
    facts = {"language": imported.language, "added": list(imported.new), "replaced": replaced, "kept": kept}
    output.give(facts | {"refused": refused}, "\n".join(lines))
    return Exit.FAILED if kept or refused else Exit.DONE


@commands.command(help=tr("cli.i18n.retire"))
def retire(code: Annotated[str, typer.Argument(metavar="CODE")], catalogs: Catalogs = None) -> None:
    stack_of(catalogs or CATALOGS).retire(code)
    output.give({"retired": code}, tr("cli.i18n.retired", code=code))


def all_uses(source: Path | None = None) -> "list[KeyUse]":
    """The keys of Loomwire and of the plug-ins that bring catalogs."""
    return [*own_uses(source), *(use for folder in plugin_catalogs() for use in plugin_uses(folder, folder))]


def own_uses(source: Path | None = None) -> "list[KeyUse]":
    from loomwire_engine.kinds import KINDS
    from loomwire_engine.openapi import sources
    from loomwire_i18n.translating.source import KeyUse, find_uses
    from loomwire_i18n.translating.stack import FileLine

    specs = filter(None, map(find_spec, _PACKAGES))
    installed = [Path(folder) for spec in specs for folder in spec.submodule_search_locations or ()]
    added = [plugin.kind for plugin in KINDS.plugins]
    kinds = [kind for kind in KINDS.values() if kind not in added]
    shipped = (KeyUse(FileLine(Path(sources.__file__)), key) for key in sources.shipped_text_keys())
    return [*find_uses([source] if source else installed), *kind_uses(kinds), *connection_uses(kinds), *shipped]


def plugin_uses(installed: Path, catalogs: Path, source: Path | None = None) -> "list[KeyUse]":
    """The keys of the plug-in whose catalogs are installed in one folder, and are to be checked in another."""
    from loomwire_engine.kinds import KINDS
    from loomwire_engine.kinds.base import Action
    from loomwire_i18n.translating.source import KeyUse, Need, find_uses
    from loomwire_i18n.translating.stack import FileLine

    plugins = [plugin for plugin in KINDS.plugins if catalog_folder(plugin.module) == installed]
    kinds, uses = [plugin.kind for plugin in plugins if plugin.kind], find_uses([source or catalogs.parent])
    for use in kind_uses(kinds):
        is_common = common_kind_text(*str(use.key).split(".")[2:])
        uses.append(use._replace(need=Need.OPTIONAL if is_common else Need.ADVISED))
    uses += [use._replace(need=Need.ADVISED) for use in connection_uses(kinds)]
    codes = [code for kind in kinds if isinstance(kind, Action) for code in (*kind.faults, *kind.errors)]
    uses += [KeyUse(FileLine(catalogs), REASONS + code, None, need=Need.OPTIONAL) for code in codes]
    if len(kinds) < len(plugins):  # what a kind that does not load would use is unknown
        unknown = stack_of(catalogs).messages()
        uses += [KeyUse(FileLine(catalogs), key, None, need=Need.OPTIONAL) for key in unknown]
    brought = frozenset({SOURCE_LANGUAGE, *languages_in(catalogs)})
    return [use._replace(languages=brought) for use in uses if not (use.key and is_own_key(use.key))]


def kind_uses(kinds: "Iterable[Kind[Any]]") -> "Iterator[KeyUse]":
    """The texts that each kind must have."""
    from loomwire_i18n.translating.source import KeyUse
    from loomwire_i18n.translating.stack import FileLine

    for kind in kinds:
        location = FileLine(Path(inspect.getfile(type(kind))))
        if "." in kind.name:
            yield KeyUse(location, f"kinds.{kind.name}", dotted=kind.name)
            continue
        ports = [f"ports.{port}.{text}" for port in (*kind.ports, *kind.failure_ports) for text in ("name", "help")]
        for path in ("name", "description", *ports, *_field_paths(kind.fields)):
            yield KeyUse(location, f"kinds.{kind.name}.{path}")


def connection_uses(kinds: "Iterable[Kind[Any]]") -> "Iterator[KeyUse]":
    """The texts of the types of connection that these kinds ask for."""
    from loomwire_engine.connections.oauth import OAUTH, OAUTH_FIELDS, OAuthSettings
    from loomwire_engine.kinds.base.fields import fields_of
    from loomwire_i18n.translating.source import KeyUse
    from loomwire_i18n.translating.stack import FileLine

    for type_ in dict.fromkeys(field.connection for kind in kinds for field in kind.fields if field.connection):
        location = FileLine(Path(inspect.getfile(type(type_))))
        yield KeyUse(location, f"connection_types.{type_.name}.name")
        model: Any = type_.model
        for field in fields_of(model):
            is_shared = issubclass(model, OAuthSettings) and field.name in OAUTH_FIELDS
            for path in _field_paths([field]):
                yield KeyUse(location, f"connection_types.{OAUTH if is_shared else type_.name}.{path}")


def _field_paths(fields: "Iterable[FieldSpec]") -> Iterator[str]:
    for field in fields:
        inner = field
        while inner.item:
            inner = inner.item
        choices = [f"choices.{choice}" for choice in inner.choices]
        for path in ("name", "help", *choices, *_field_paths(inner.fields)):
            yield f"fields.{field.name}.{path}"


def stack_of(catalogs: Path | None) -> "CatalogStack":
    from loomwire_i18n.translating.stack import CatalogStack

    return CatalogStack(_folder(catalogs)) if catalogs else CatalogStack.default()


def _folder(path: Path) -> Path:
    if not path.is_dir():
        raise Refusal(Reason("not_a_folder", path=str(path)))
    return path
