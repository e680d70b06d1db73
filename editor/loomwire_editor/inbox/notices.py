"""The Inbox's tab of notifications."""

from PySide6.QtGui import QKeySequence, QShortcut, Qt

from loomwire_editor.forms.connections.sign_in import SignInDialog
from loomwire_editor.inbox.card_list import InboxCard
from loomwire_editor.inbox.tab import EmptyState, InboxTab, ItemSource
from loomwire_editor.inbox.text_widgets import PropertyList, SelectableText
from loomwire_editor.inbox.times import full_time, relative_time
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.direction import dotted
from loomwire_editor.widgets.icons import Glyph
from loomwire_engine.runtime import Session
from loomwire_engine.store.inbox import InboxNotice
from loomwire_engine.store.statuses import MOST_COUNTED, NoticeKind
from loomwire_engine.store.words import notice_title
from loomwire_i18n import tr

_SOURCE = ItemSource[InboxNotice](lambda session, limit: session.notices.page(limit), lambda _, notice: notice)


class NoticesTab(InboxTab[InboxNotice]):
    def __init__(self, client: StoreClient) -> None:
        empty_state = EmptyState("bell-outline", tr("inbox.no_notices"), tr("inbox.no_notices_hint"))
        super().__init__(client, tr("inbox.notices"), _SOURCE, empty_state)
        self.list.setSelectionMode(self.list.SelectionMode.ExtendedSelection)
        self.title, self.message = SelectableText(tr("column.title"), "title"), SelectableText(tr("column.message"))
        self.properties = PropertyList()
        for part in (self.title, self.message, self.properties):
            self.detail_pane.body.addWidget(part)
        self._sign_in = self.detail_pane.add_button("sign_in", tr("connections.sign_in"), self._begin_sign_in)
        self.detail_pane.add_button("dismiss", tr("inbox.dismiss"), self._dismiss, "primary", "check")
        self.detail_pane.add_button("dismiss_all", tr("inbox.dismiss_all"), self._dismiss_all)
        self.detail_pane.buttons.addStretch()
        self._open = self.detail_pane.add_button("open_run", tr("inbox.open_run"), self.open_run, "flat", "history")
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.list, context=Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._dismiss)

    def card(self, item: InboxNotice) -> InboxCard:
        is_ordinary = item.kind is NoticeKind.NOTIFY
        glyph: Glyph = ("bell-outline", "accent") if is_ordinary else ("alert-outline", "warning")
        detail = dotted(item.flow, str(item.message)[:200])
        return InboxCard(item.id, notice_title(item.kind, item.title), detail, relative_time(item.at), glyph)

    def show_details(self, items: list[InboxNotice]) -> None:
        notice, alone = items[0], len(items) == 1
        self.title.say(notice_title(notice.kind, notice.title) if alone else tr("inbox.selected", count=len(items)))
        self.message.say(str(notice.message) if alone else "")
        is_connection = notice.kind is NoticeKind.CONNECTION
        origin = (tr("connections.field"), notice.title) if is_connection else (tr("column.flow"), notice.flow)
        self._sign_in.setVisible(alone and notice.code == "sign_in_needed")
        if notice.run:
            origin = (tr("column.run"), tr("run.of_flow", run=notice.run, flow=notice.flow))
        self.properties.say([origin, (tr("column.when"), full_time(notice.at))] if alone else [])
        self._open.setVisible(alone and bool(notice.run))

    def _begin_sign_in(self) -> None:
        SignInDialog(self, self.client, self.items[self.list.selected[0]].title).open()

    def _dismiss(self) -> None:
        if notices := self.list.selected:
            self.act(lambda session: session.notices.dismiss(notices), "")

    def _dismiss_all(self) -> None:
        """Not those that came since the list was drawn, which nobody has seen."""
        unseen = max(self.items) + 1

        def work(session: Session) -> None:
            while notices := session.notices.page(MOST_COUNTED, unseen):
                session.notices.dismiss([notice.id for notice in notices])

        self.act(work, "")
