"""The tray of notifications."""

from PySide6.QtGui import QKeySequence, QShortcut, Qt

from loomwire_editor.inbox.cards import Card
from loomwire_editor.inbox.feed import Source
from loomwire_editor.inbox.sheet import Blank
from loomwire_editor.inbox.texts import Facts, Passage
from loomwire_editor.inbox.tray import Tray
from loomwire_editor.inbox.when import from_now, in_full
from loomwire_editor.store_client.hub import Hub
from loomwire_editor.widgets.glyphs import Glyph
from loomwire_engine.runtime import Session
from loomwire_engine.store.inbox import InboxNotice
from loomwire_engine.store.statuses import MOST_COUNTED, NoticeKind
from loomwire_engine.store.words import notice_title
from loomwire_i18n import tr

_SOURCE = Source[InboxNotice](lambda session, limit: session.notices.page(limit), lambda _, notice: notice)


class NoticeTray(Tray[InboxNotice]):
    def __init__(self, hub: Hub) -> None:
        blank = Blank("bell-outline", tr("inbox.no_notices"), tr("inbox.no_notices_hint"))
        super().__init__(hub, tr("inbox.notices"), _SOURCE, blank)
        self.list.setSelectionMode(self.list.SelectionMode.ExtendedSelection)
        self.title, self.message = Passage(tr("column.title"), "title"), Passage(tr("column.message"))
        self.facts = Facts()
        for part in (self.title, self.message, self.facts):
            self.sheet.body.addWidget(part)
        self.sheet.add_button("dismiss", tr("inbox.dismiss"), self._dismiss, "primary", "check")
        self.sheet.add_button("dismiss_all", tr("inbox.dismiss_all"), self._dismiss_all)
        self.sheet.buttons.addStretch()
        self._open = self.sheet.add_button("open_run", tr("inbox.open_run"), self.open_run, "flat", "history")
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.list, context=Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._dismiss)

    def card(self, item: InboxNotice) -> Card:
        is_ordinary = item.kind is NoticeKind.NOTIFY
        glyph: Glyph = ("bell-outline", "accent") if is_ordinary else ("alert-outline", "warning")
        detail = " · ".join(filter(None, (item.flow, str(item.message)[:200])))
        return Card(item.id, notice_title(item.kind, item.title), detail, from_now(item.at), glyph)

    def present(self, items: list[InboxNotice]) -> None:
        notice, alone = items[0], len(items) == 1
        self.title.say(notice_title(notice.kind, notice.title) if alone else tr("inbox.selected", count=len(items)))
        self.message.say(str(notice.message) if alone else "")
        origin = (tr("column.flow"), notice.flow)
        if notice.run:
            origin = (tr("column.run"), tr("run.of_flow", run=notice.run, flow=notice.flow))
        self.facts.say([origin, (tr("column.when"), in_full(notice.at))] if alone else [])
        self._open.setVisible(alone and bool(notice.run))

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
