"""The commands of `loomwire i18n` that change many translations, or the glossary."""

from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Annotated

import typer

from loomwire_engine.cli.i18n import Catalogs, stack_of
from loomwire_engine.cli.options import log_in
from loomwire_engine.cli.output import Exit, Styled, output
from loomwire_i18n import Reason, Refusal, language_name, tr

if TYPE_CHECKING:
    from loomwire_i18n.translating.replacing import Replacement

commands = typer.Typer()

Language = Annotated[str, typer.Argument(metavar="LANG")]


@commands.command(help=tr("cli.i18n.draft"))
def draft(
    language: Language,
    connection: Annotated[str, typer.Option(metavar="NAME", help=tr("cli.i18n.draft_connection"))],
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help=tr("cli.i18n.draft_limit"))] = None,
    catalogs: Catalogs = None,
) -> int:
    from loomwire_engine.runtime.text_writers import text_writer
    from loomwire_i18n.translating.bulk import BulkChange, read_progress
    from loomwire_i18n.translating.drafting import batches, draft_batch

    stack = stack_of(catalogs)
    with log_in() as session:
        ask = text_writer(session.connections.open(connection), Event())
    if language not in stack.languages():
        stack.start(language)
    missing = [entry.message for entry in read_progress(stack, language).entries.values() if not entry.texts][:limit]
    change = BulkChange(stack, language)
    refused: dict[str, Reason] = {}
    stopped = None
    for messages in batches(missing):
        batch = draft_batch(read_progress(stack, language), messages, ask)
        change.apply(batch.drafts.values())
        refused |= batch.refused
        if (stopped := batch.stopped) is not None:
            break
        if not output.as_json and messages[-1] is not missing[-1]:
            output.say(Styled(tr("translator.drafting", done=len(change.applied), total=len(missing)), "dim"))
    entries = read_progress(stack, language).entries
    warned = [key for key in change.applied if entries[key].flaws]

    def for_people() -> None:
        for key in warned:
            output.say(Styled(tr("finding.warning"), "yellow"), f"{key}: {entries[key].flaws[0].reason}")
        for key, reason in refused.items():
            output.say(Styled(tr("finding.error"), "red"), f"{key}: {reason}")
        if stopped:
            output.say(Styled(tr("finding.error"), "red"), str(stopped))
        output.say(tr("translator.drafted", count=len(change.applied)) if missing else tr("translator.none_missing"))
        if refused:
            output.say(tr("translator.drafts_refused", count=len(refused)))

    facts = {"language": language, "drafted": list(change.applied), "with_warnings": warned}
    failures = {"refused": {key: str(reason) for key, reason in refused.items()}, "stopped": stopped and str(stopped)}
    output.give({**facts, **failures}, for_people)
    return Exit.FAILED if refused or stopped else Exit.DONE


@commands.command(help=tr("cli.i18n.fill"))
def fill(language: Language, catalogs: Catalogs = None) -> None:
    from loomwire_i18n.translating.bulk import BulkChange, read_progress
    from loomwire_i18n.translating.memory import identical_translations

    stack = stack_of(catalogs)
    change = BulkChange(stack, language)
    change.apply(identical_translations(read_progress(stack, language)))
    lines = [f"{key}: {' | '.join(each.texts.values())}" for key, each in change.applied.items()]
    lines.append(tr("translator.filled", count=len(lines)) if lines else tr("translator.none_identical"))
    output.give({"language": language, "filled": list(change.applied)}, "\n".join(lines))


@commands.command(help=tr("cli.i18n.replace"))
def replace(
    language: Language,
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
    match_case: Annotated[bool, typer.Option("--match-case", help=tr("cli.i18n.match_case"))] = False,
    whole_words: Annotated[bool, typer.Option("--whole-words", help=tr("cli.i18n.whole_words"))] = False,
    apply: Annotated[bool, typer.Option("--apply", help=tr("cli.i18n.apply"))] = False,
    catalogs: Catalogs = None,
) -> None:
    from loomwire_i18n.translating.bulk import BulkChange, read_progress
    from loomwire_i18n.translating.replacing import Search, replacements

    stack = stack_of(catalogs)
    found = list(replacements(read_progress(stack, language), Search(old, new, match_case, whole_words)))
    safe, unsafe = [each for each in found if each.is_safe], [each.proposal.key for each in found if not each.is_safe]
    if apply:
        (change := BulkChange(stack, language)).apply(each.proposal for each in safe)
        safe = [each for each in safe if each.proposal.key in change.applied]

    def for_people() -> None:
        for each in safe:
            _print_replacement(each)
        for key in unsafe:
            output.say(Styled(tr("finding.warning"), "yellow"), f"{key}: {tr('translator.replace_unsafe')}")
        if not found:
            output.say(tr("translator.replace_nothing"))
        elif apply:
            output.say(tr("translator.replaced", count=len(safe)))
        elif safe:
            output.say(tr("cli.i18n.would_replace", count=len(safe)))

    changes = {each.proposal.key: {"old": each.proposal.entry.texts, "new": each.proposal.texts} for each in safe}
    output.give({"language": language, "applied": apply, "changes": changes, "left_alone": unsafe}, for_people)


def _print_replacement(replacement: "Replacement") -> None:
    proposal = replacement.proposal
    output.say(Styled(proposal.key, "bold"))
    output.say(Styled(f"  − {' | '.join(proposal.entry.texts.values())}", "red"))
    output.say(Styled(f"  + {' | '.join(proposal.texts.values())}", "green"))


@commands.command(help=tr("cli.i18n.glossary"))
def glossary(
    language: Language,
    english: Annotated[str | None, typer.Argument(metavar="[ENGLISH]")] = None,
    word: Annotated[str | None, typer.Argument(metavar="[WORD]")] = None,
    meaning: Annotated[str | None, typer.Option(metavar="TEXT", help=tr("cli.i18n.meaning"))] = None,
    remove: Annotated[bool, typer.Option("--remove", help=tr("cli.i18n.remove_concept"))] = False,
) -> None:
    from loomwire_i18n.catalog import SOURCE_LANGUAGE
    from loomwire_i18n.text import explain
    from loomwire_i18n.translating.glossary import broken_glossaries, concepts, edit_glossary

    stack_of(None).require(language)
    if language == SOURCE_LANGUAGE:
        raise Refusal(Reason("language_is_source"))
    for broken in broken_glossaries():
        raise Refusal(explain(broken))
    english = (english or "").strip()
    change = {name: text for name, text in (("meaning", meaning), (language, word)) if text is not None}
    is_known = any(each.english == english for each in concepts())
    if (change or remove) and not english:
        raise Refusal(Reason("concept_unnamed"))
    if english and not is_known and (remove or not meaning):
        raise Refusal(Reason("concept_unknown", word=english))
    if remove:
        edit_glossary({}, [english])
        output.give({"removed": english}, tr("cli.removed", name=english))
        return
    if change:
        edit_glossary({english: change})
    shown = [each for each in concepts() if english in ("", each.english)]
    rows = [(each.english, each.words.get(language), each.meaning) for each in shown]
    headings = tr("translator.english"), language_name(language), tr("translator.meaning")
    listed = [dict(zip(("english", "word", "meaning"), row, strict=True)) for row in rows]
    output.give(listed, partial(output.table, headings, [(name, word or "–", about) for name, word, about in rows]))
