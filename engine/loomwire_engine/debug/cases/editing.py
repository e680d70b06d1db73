"""The cases in the test file beside a flow, for an editor."""

from pathlib import Path

from loomwire_engine.debug.cases.file import beside, invalid, load_suite, save_suite
from loomwire_engine.debug.cases.model import FORMAT, Case, Suite
from loomwire_i18n import Reason


def read_cases(flow_file: Path, known: object = None) -> tuple[object, list[Case] | None]:
    """A stamp of the file, and its cases unless that stamp is the `known` one. Raises `Refusal`."""
    try:
        facts = beside(flow_file).stat()
        stamp: object = (flow_file, facts.st_mtime_ns, facts.st_size, facts.st_ino)
    except OSError:
        stamp = flow_file
    return stamp, None if stamp == known else _suite(flow_file).cases


def change_cases(flow_file: Path, old: str | None, new: Case | None) -> list[Case]:
    """Puts `new` where the case named `old` is, or else last. It reads the file anew, so that no other edit is lost."""
    suite, path = _suite(flow_file), beside(flow_file)
    names = [case.name for case in suite.cases]
    if new and new.name != old and new.name in names:
        raise invalid(path, Reason("test_name_repeated", name=new.name))
    place = names.index(old) if old is not None and old in names else len(names)
    cases = [*suite.cases[:place], *filter(None, [new]), *suite.cases[place + 1 :]]
    save_suite(suite.model_copy(update={"cases": cases}), path)
    return cases


def _suite(flow_file: Path) -> Suite:
    path = beside(flow_file)
    if not path.exists():
        return Suite(format=FORMAT, flow=flow_file.name, cases=[])
    suite = load_suite(path)
    if (path.parent / suite.flow).resolve() != flow_file.resolve():
        raise invalid(path, Reason("test_of_other_flow", flow=suite.flow))
    return suite
