"""The sample flows of the scenes, and the runs, accounts and connections that fill their store."""

from functools import cache
from pathlib import Path
from typing import Any

from loomwire_engine.flow import SUFFIX, Flow, load_flow, parse_flow, save_flow
from loomwire_engine.kinds import KINDS
from loomwire_engine.runtime import Session
from loomwire_engine.store import accounts, inbox
from loomwire_engine.store.statuses import AuditAction, NoticeKind
from loomwire_engine.values import dump_json
from loomwire_i18n import Reason

# In the order of their runs' ids.
RUNS = ("invoices", "stock", "many", "refund", "tickets", "rounds", "reminder", "stock", "expiring")


@cache
def sample_flows() -> dict[str, Flow]:
    files = sorted((Path(__file__).parent / "flows").glob(f"*{SUFFIX}"))
    kinds = flow_of([{"id": name, "kind": name, "config": {}} for name in KINDS])
    return {file.name.removesuffix(SUFFIX): load_flow(file) for file in files} | {"kinds": kinds}


def flow_of(nodes: list[dict[str, Any]]) -> Flow:
    return parse_flow(dump_json({"format": 1, "nodes": nodes, "wires": []}), "sample")


def write_flows(folder: Path) -> dict[str, Path]:
    """Also removes the tests that a scene has saved beside them."""
    files = {name: folder / f"{name}{SUFFIX}" for name in sample_flows()}
    for name, file in files.items():
        for stale in set(folder.glob(f"{name}.*.json")) - {file}:
            stale.unlink()
        if not file.exists():
            save_flow(sample_flows()[name], file)
    return files


def fill_store(session: Session, files: dict[str, Path]) -> None:
    """Nothing in it starts by itself, and no run has an action that reaches out."""
    for name in RUNS:
        session.work(session.runs.start(files[name]))
    for name in ("invoices", "leave"):
        session.flows.publish(files[name])
    session.servers.save("office", {"host": "office.example.com"})
    run, trouble = session.runs.show(1).run, Reason("file_gone", file="prices.csv")
    with session.store.write() as connection:
        for deed in AuditAction:
            accounts.audit(connection, session.account, deed)
        inbox.add_trigger_notice(connection, "scans", trouble)
        inbox.add_handler_notice(connection, run, "alarm", trouble)
        inbox.add_connection_notice(connection, "shop", trouble)
        inbox.add_mail_notice(connection, run.id, run.flow, "Refund?", trouble)
        inbox.add_notice(connection, run, NoticeKind.FAULTED, "out_of_stock", "Aisle 4")
        inbox.add_notice(connection, run, NoticeKind.EXPIRED, "Refund?", "")
