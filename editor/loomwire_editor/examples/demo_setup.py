"""The connections, the secret and the account that the examples name. Whatever is the user's own is left alone."""

from collections.abc import Iterable
from contextlib import suppress
from secrets import token_hex
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote

from loomwire_editor.examples.demo_server import ADDRESS_FILE, DemoPorts, demo_folder, ports_used
from loomwire_engine.effects.ports import LOOPBACK
from loomwire_engine.effects.secrets import read_secret
from loomwire_engine.flow import Flow
from loomwire_engine.kinds import KINDS
from loomwire_engine.store.statuses import Right
from loomwire_i18n import Reason, Refusal, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Session

SECRET, MANAGER = "DEMO_HOOK", "demo-manager"
_MANAGER_ADDRESS = "manager@demo.invalid"  # so only an approval that names the account sends it a link


def connections_at(ports: DemoPorts) -> dict[str, dict[str, Any]]:
    mail = {"sender": "Loomwire <loomwire@demo.example>", "security": "none"}
    return {
        "demo-api": {"type": "http", "url": ports.url},
        "demo-mail": {"type": "mail", **mail, "smtp_host": LOOPBACK, "smtp_port": ports.smtp},
        "demo-model": {"type": "model", "url": f"{ports.url}/v1", "model": "stand-in"},
        "demo-books": {"type": "database", "url": f"sqlite:///{quote(demo_folder().as_posix(), safe='/: ')}/books.db"},
    }


class DemoNeeds(NamedTuple):
    connections: tuple[str, ...] = ()
    secret: bool = False
    manager: bool = False

    @classmethod
    def of(cls, flows: Iterable[Flow]) -> "DemoNeeds":
        nodes = [node for flow in flows for node in flow.nodes if node.kind in KINDS]
        named = {name for node in nodes for name in KINDS[node.kind].connections_in(node.config)}
        return cls(
            tuple(name for name in connections_at(DemoPorts(0, 0)) if name in named),
            any(node.config.get("secret") == SECRET for node in nodes),
            any(node.config.get("deciders") in (MANAGER, [MANAGER]) for node in nodes),
        )

    def lacking(self, session: "Session") -> "DemoNeeds":
        """Raises `Refusal` if any is lacking in a team's store, whose workers could not reach this computer's demo."""
        saved = {each.name for each in session.connections.all()}
        lacking = DemoNeeds(
            tuple(name for name in self.connections if name not in saved),
            self.secret and not _has_secret(),
            self.manager and all(each.name != MANAGER for each in session.users.all()),
        )
        if any(lacking) and not session.store.path:
            raise Refusal(Reason("demo_store_shared", store=session.store.name))
        return lacking

    def of_worker(self, session: "Session") -> "DemoNeeds":
        """Those for which the worker may be given an address on this computer. No real person could open its links."""
        from loomwire_engine.store.approval_mails import reaches_someone

        if not session.store.path:
            return DemoNeeds()
        mails_people = any(reaches_someone(each.email) for each in session.users.all() if each.name != MANAGER)
        return DemoNeeds(secret=self.secret, manager=self.manager and not mails_people)

    def described(self) -> list[str]:
        return [
            *(tr("demo.set_up.connection", name=name) for name in self.connections),
            *[tr("demo.set_up.secret", name=SECRET)] * self.secret,
            *[tr("demo.set_up.manager", name=MANAGER)] * self.manager,
        ]

    def provide(self, session: "Session", ports: DemoPorts) -> "DemoNeeds":
        """Adds those that are lacking, and gives them. Raises `Refusal`."""
        lacking = self.lacking(session)
        for name in lacking.connections:
            session.connections.save(name, connections_at(ports)[name])
        if lacking.secret:
            session.secrets.set(SECRET, f"whsec_{token_hex(16)}")
        if lacking.manager:  # nobody learns the password, so the account decides only by the links that it is sent
            session.users.add(MANAGER, token_hex(32), _MANAGER_ADDRESS)
            session.users.grant(MANAGER, Right.DECIDE)
        return lacking


def follow_ports(session: "Session", ports: DemoPorts) -> None:
    """After the server had to take other ports, moves the connections that are still just as they were set up."""
    wanted, former = connections_at(ports), [connections_at(each) for each in ports_used()]
    for saved in session.connections.all():
        settings = {"type": saved.type, **saved.settings}
        if any(settings == each.get(saved.name) for each in former) and settings != wanted[saved.name]:
            session.connections.save(saved.name, wanted[saved.name])


def reads_address(flow: Flow) -> bool:
    """Whether it finds the server by its address file, and not through a connection."""
    return any(node.config.get("path") == ADDRESS_FILE for node in flow.nodes)


def _has_secret() -> bool:
    with suppress(Refusal):
        return bool(read_secret(SECRET))
    return False
