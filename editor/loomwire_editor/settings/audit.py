"""Who changed rights, servers, secrets, flows and runs."""

from collections.abc import Callable, Sequence

from loomwire_editor.settings.page import GrowingTablePage
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Caption
from loomwire_engine.runtime import Session
from loomwire_engine.store.accounts import AuditEntry
from loomwire_engine.store.statuses import AuditAction
from loomwire_engine.values import dump_json
from loomwire_i18n import format_instant, tr

_LONGEST_DETAILS = 600


class AuditPage(GrowingTablePage[AuditEntry]):
    def __init__(self, client: StoreClient) -> None:
        headings = tr("column.when"), tr("column.account"), tr("column.deed"), tr("column.details")
        super().__init__(client, tr("settings.audit"), tr("settings.audit_purpose"), headings, tr("cli.users.no_audit"))
        self._details = Caption(look="plain")
        self.body.insertWidget(1, self._details)

    def reader(self) -> Callable[[Session], dict[str, AuditEntry]]:
        wanted = self.wanted
        return lambda session: {str(entry.id): entry for entry in session.users.audit(wanted)}

    def cells(self, key: str, item: AuditEntry) -> Sequence[str]:
        details = "; ".join(f"{_detail_name(name)}: {_spell(value)}" for name, value in item.details.items() if value)
        return format_instant(item.at), item.account, _action_text(item.deed), details

    def follow_selection(self) -> None:
        super().follow_selection()
        self._details.say(self.table.rows.get(self.table.key or "", [""])[-1][:_LONGEST_DETAILS])


def _spell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_spell, value))
    return value if isinstance(value, str) else dump_json(value)


def _detail_name(name: str) -> str:
    return {
        "account": tr("column.account"),
        "rights": tr("column.rights"),
        "flow": tr("column.flow"),
        "file": tr("memory.run_from"),
        "version": tr("column.version"),
        "corrected": tr("column.corrected"),
        "email": tr("column.email"),
        "pool": tr("column.pool"),
        "run": tr("column.run"),
        "node": tr("column.node"),
        "variables": tr("column.variables"),
        "before": tr("column.ended_before"),
        "server": tr("column.name"),
        "secret": tr("column.name"),
        "key": tr("column.key"),
        "keys": tr("settings.keys"),
        "settings": tr("view.settings"),
    }.get(name, name)


def _action_text(deed: AuditAction) -> str:
    return {
        AuditAction.ACCOUNT_ADDED: tr("deed.account_added"),
        AuditAction.PASSWORD_SET: tr("deed.password_set"),
        AuditAction.EMAIL_SET: tr("deed.email_set"),
        AuditAction.GRANTED: tr("deed.granted"),
        AuditAction.REVOKED: tr("deed.revoked"),
        AuditAction.CONNECTION_SAVED: tr("deed.connection_saved"),
        AuditAction.CONNECTION_REMOVED: tr("deed.connection_removed"),
        AuditAction.SIGNED_IN: tr("deed.signed_in"),
        AuditAction.SERVER_SAVED: tr("deed.server_saved"),
        AuditAction.SERVER_REMOVED: tr("deed.server_removed"),
        AuditAction.SECRET_SET: tr("deed.secret_set"),
        AuditAction.SECRET_REMOVED: tr("deed.secret_removed"),
        AuditAction.RESUBMITTED: tr("inbox.was_resubmitted"),
        AuditAction.DECLARED_DONE: tr("inbox.was_declared_done"),
        AuditAction.DISCARDED: tr("inbox.was_discarded"),
        AuditAction.CANCELLED: tr("deed.cancelled"),
        AuditAction.PRUNED: tr("deed.pruned"),
        AuditAction.PUBLISHED: tr("deed.published"),
        AuditAction.TOKEN_ISSUED: tr("deed.token_issued"),
        AuditAction.REVEALED: tr("deed.revealed"),
        AuditAction.KEY_EXPORTED: tr("deed.key_exported"),
        AuditAction.KEY_GIVEN_UP: tr("deed.key_given_up"),
        AuditAction.MEMORY_CLEARED: tr("deed.memory_cleared"),
        AuditAction.UNPUBLISHED: tr("deed.unpublished"),
    }.get(deed, deed.value)
