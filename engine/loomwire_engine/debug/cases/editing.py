"""The cases in the test file beside a flow, for an editor."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from loomwire_engine.debug.cases.attachments import Attachments
from loomwire_engine.debug.cases.file import attachments_of, beside, invalid, load_suite, save_suite
from loomwire_engine.debug.cases.model import FORMAT, Case, Suite
from loomwire_i18n import Reason


class _Stamp(NamedTuple):
    flow_file: Path
    files: dict[Path, object]  # the test file, and those that it names


def read_cases(flow_file: Path, known: object = None) -> tuple[object, list[Case] | None]:
    """A stamp of the files, and the cases unless the `known` stamp still holds. Raises `Refusal`."""
    if isinstance(known, _Stamp) and known == (flow_file, _stamps(*known.files)):
        return known, None
    attachments = attachments_of(path := beside(flow_file))
    before, cases = _stamps(path), _suite(flow_file, attachments).cases
    return _Stamp(flow_file, before | _stamps(*attachments.paths)), cases


def _stamps(*paths: Path) -> dict[Path, object]:
    stamps: dict[Path, object] = dict.fromkeys(paths)
    for path in paths:
        with suppress(OSError):
            facts = path.stat()
            stamps[path] = facts.st_mtime_ns, facts.st_size, facts.st_ino
    return stamps


def change_cases(flow_file: Path, old: str | None, new: Case | None) -> list[Case]:
    """Puts `new` where the case named `old` is, or else last. It reads the file anew, so that no other edit is lost."""
    attachments = attachments_of(path := beside(flow_file))
    suite = _suite(flow_file, attachments)
    names = [case.name for case in suite.cases]
    if new and new.name != old and new.name in names:
        raise invalid(path, Reason("test_name_repeated", name=new.name))
    place = names.index(old) if old is not None and old in names else len(names)
    cases = [*suite.cases[:place], *filter(None, [new]), *suite.cases[place + 1 :]]
    save_suite(suite.model_copy(update={"cases": cases}), path, attachments)
    return cases


def _suite(flow_file: Path, attachments: Attachments) -> Suite:
    path = beside(flow_file)
    if not path.exists():
        return Suite(format=FORMAT, flow=flow_file.name, cases=[])
    suite = load_suite(path, attachments)
    if (path.parent / suite.flow).resolve() != flow_file.resolve():
        raise invalid(path, Reason("test_of_other_flow", flow=suite.flow))
    return suite
