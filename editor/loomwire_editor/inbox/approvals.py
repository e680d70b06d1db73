"""The Inbox's tab of approvals."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit

from loomwire_editor.forms.controls import SegmentedControl
from loomwire_editor.forms.value_editor import ValueEditor
from loomwire_editor.inbox.approval_parts import ApprovalParts, cell_text
from loomwire_editor.inbox.card_list import InboxCard
from loomwire_editor.inbox.tab import EmptyState, InboxTab, ItemSource
from loomwire_editor.inbox.text_widgets import PropertyList, SelectableText
from loomwire_editor.inbox.times import due_time, full_time, relative_time
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.dialogs import DialogOption, ask
from loomwire_editor.widgets.direction import dotted
from loomwire_editor.widgets.focus import chain_focus
from loomwire_editor.widgets.forms import named
from loomwire_editor.widgets.icons import Glyph
from loomwire_engine.runtime import Session
from loomwire_engine.store.approvals import Approval
from loomwire_engine.store.statuses import ApprovalStatus, Right
from loomwire_engine.store.words import expiry_sentence, outcome_sentence, right_help, status_word
from loomwire_engine.values.text import one_line
from loomwire_i18n import Reason, format_number, tr

_MOST_LISTED = 20
_GLYPHS: dict[ApprovalStatus, Glyph] = {
    ApprovalStatus.PENDING: ("account-check-outline", "warning"),
    ApprovalStatus.APPROVED: ("check", "success"),
    ApprovalStatus.REJECTED: ("close", "danger"),
    ApprovalStatus.SKIPPED: ("debug-step-over", "muted"),
    ApprovalStatus.WITHDRAWN: ("cancel", "muted"),
}


def _source(*, settled: bool) -> ItemSource[Approval]:
    return ItemSource(
        lambda session, limit: session.approvals.page(limit, settled=settled),
        lambda session, approval: session.approvals.of_visit(approval.run, approval.visit),
    )


class ApprovalsTab(InboxTab[Approval]):
    def __init__(self, client: StoreClient) -> None:
        empty_state = EmptyState("account-check-outline", tr("inbox.no_approvals"), tr("inbox.no_approvals_hint"))
        super().__init__(client, tr("inbox.approvals"), _source(settled=False), empty_state)
        # Typed and not yet sent: by approval, and under None the one for several.
        self._comments: dict[int | None, str] = {}
        self._parts: dict[int, ApprovalParts] = {}  # the one in view, and those with corrections that are not yet sent
        self.allow_several(lambda each: (each.run, each.node), tr("inbox.select_alike_approvals"))
        self.scope = SegmentedControl({"pending": tr("status.pending"), "all": tr("inbox.with_history")})
        self.scope.setAccessibleName(tr("inbox.approvals"))
        self.scope.show_choice("pending")
        self.scope.chosen.connect(self._take_scope)
        self.list_pane.head.addWidget(self.scope)
        self.title, self.details = SelectableText(tr("column.title"), "title"), SelectableText(tr("column.details"))
        self.properties = PropertyList()
        for part in (self.title, self.details, self.properties):
            self.detail_pane.body.addWidget(part)
        self.comment = named(QLineEdit(placeholderText=tr("inbox.comment")), "comment")
        self.comment.setAccessibleName(tr("column.comment"))
        client.store_changed.connect(self._forget_typed)
        self.comment.textEdited.connect(self._keep_comment)
        self.detail_pane.foot.insertWidget(1, self.comment)
        self.approve = self.detail_pane.add_button("approve", tr("inbox.approve"), self._approve, "primary", "check")
        self.reject = self.detail_pane.add_button("reject", tr("inbox.reject"), self._reject, glyph="close")
        self.detail_pane.buttons.addStretch()
        self._open_run = self.detail_pane.add_button("open_run", tr("inbox.open_run"), self.open_run, "flat", "history")

    def card(self, item: Approval) -> InboxCard:
        pending = item.status is ApprovalStatus.PENDING
        detail = due_time(item.deadline) if pending else outcome_sentence(item)
        at = relative_time(item.settled_at or item.asked_at)
        return InboxCard(item.id, item.title, dotted(item.flow, detail), at, _GLYPHS[item.status])

    def show_details(self, items: list[Approval]) -> None:
        approval, several, pending = items[0], len(items) > 1, len(_pending(items))
        self._show_parts(None if several else approval)
        if several:
            comment = self._comments.setdefault(None, self.comment.text())
            self._show_several(items)
        else:
            self._comments.pop(None, None)
            comment = self._comments.get(approval.id, "")
            self.title.say(approval.title)
            self.details.say(approval.text_and_table()[0])
            self.properties.say(_properties(approval))
        unsent = comment.strip() not in ("", approval.comment)
        for button, text in (
            (self.approve, tr("inbox.approve_all", total=pending) if several else tr("inbox.approve")),
            (self.reject, tr("inbox.reject_all", total=pending) if several else tr("inbox.reject")),
        ):
            button.setText(text)
            button.setAccessibleName(text)
        self._open_run.setVisible(all(each.run == approval.run for each in items))
        if comment != self.comment.text():
            self.comment.setText(comment)
        if not pending and (self.approve.hasFocus() or self.reject.hasFocus()):
            self.list.setFocus()
        self.comment.setVisible(bool(pending) or unsent)
        self.approve.setVisible(bool(pending))
        self.reject.setVisible(bool(pending))

    def _show_parts(self, approval: Approval | None) -> None:
        for number, parts in list(self._parts.items()):
            if not approval or number != approval.id:
                parts.hide()
                if not parts.form.is_changed or number not in self.items:
                    self._parts.pop(number).deleteLater()
        if approval is None:
            return
        has_form = bool(approval.fields) and approval.status is ApprovalStatus.PENDING
        if not (has_form or approval.files or approval.text_and_table()[1] or approval.id in self._parts):
            return
        if approval.id not in self._parts:
            self._parts[approval.id] = ApprovalParts(approval)
            self.detail_pane.body.insertWidget(2, self._parts[approval.id])
            self._chain_focus()
        self._parts[approval.id].form.setVisible(has_form)
        self._parts[approval.id].show()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._chain_focus()

    def _chain_focus(self) -> None:
        """A value's editor puts its controls after itself at every edit, so it needs a place in the chain too."""
        editors = self.detail_pane.page.findChildren(ValueEditor)
        for editor in editors:
            editor.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        chain_focus(self.detail_pane.scroller, self.detail_pane.page)
        for editor in editors:
            editor.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            chain_focus(editor, editor)

    def _show_several(self, items: list[Approval]) -> None:
        self.title.say(tr("inbox.selected", count=len(items)))
        titles = [one_line(each.title, 200) for each in items[:_MOST_LISTED]]
        self.details.say("\n".join([*titles, "…"] if len(items) > _MOST_LISTED else titles))
        runs = Counter((each.run, each.flow) for each in items).most_common(_MOST_LISTED)
        self.properties.say(
            [(f"{format_number(n)} ×", tr("run.of_flow", run=run, flow=flow)) for (run, flow), n in runs]
        )

    def _take_scope(self, scope: str) -> None:
        self.scope.show_choice(scope)
        self.loader.source = _source(settled=scope == "all")
        self.start_over()

    def _keep_comment(self, text: str) -> None:
        first, *others = self.list.selected
        self._comments[None if others else first] = text

    def _forget_typed(self) -> None:
        self._comments.clear()
        while self._parts:
            self._parts.popitem()[1].deleteLater()

    def _approve(self) -> None:
        self._decide(_pending(self.selected), ApprovalStatus.APPROVED, [])

    def _reject(self) -> None:
        self._decide(_pending(self.selected), ApprovalStatus.REJECTED, [])

    def _decide(self, asked: list[Approval], verdict: ApprovalStatus, granted: list[Right]) -> None:
        comment = self.comment.text().strip() or None
        forms = {each.id: self._parts[each.id].form for each in asked if each.id in self._parts}
        if len(asked) > 1 and (changed := [each for each in asked if each.id in forms and forms[each.id].is_changed]):
            self.detail_pane.trouble.say(tr("inbox.corrected_alone", title=one_line(changed[0].title, 200)))
            return
        form = forms.get(asked[0].id) if len(asked) == 1 else None
        corrections = form.corrections() if form else None

        def work(session: Session) -> None:
            if granted:
                session.users.grant(session.account, *granted)
            decide = session.approvals.approve if verdict is ApprovalStatus.APPROVED else session.approvals.reject
            decide([each.id for each in asked], comment, corrections)

        def refused(reason: Reason) -> None:
            if isinstance(detail := reason.values.get("detail"), Reason) and (parts := self._parts.get(asked[0].id)):
                parts.form.focus_field(str(detail.values.get("name")))
            offer = partial(self._offer, asked, verdict, reason)
            self.client.request(partial(_grantable, asked), offer, self.detail_pane.complain, self)

        self.act(work, status_word(verdict), refused)

    def _offer(self, asked: list[Approval], verdict: ApprovalStatus, reason: Reason, rights: list[Right]) -> None:
        if not rights or reason.code not in ("right_missing", "approval_own"):
            self.detail_pane.complain(reason)
            return
        listed = "\n".join(f"•  {right_help(right)}" for right in rights)
        text = tr("inbox.grant_approve") if verdict is ApprovalStatus.APPROVED else tr("inbox.grant_reject")
        grant = DialogOption(text, partial(self._decide, asked, verdict, rights), "primary")
        ask(
            self,
            tr("inbox.grant_title"),
            f"{tr('inbox.grant_why')}\n\n{listed}",
            [DialogOption(tr("button.cancel")), grant],
        )


def _pending(approvals: list[Approval]) -> list[Approval]:
    return [each for each in approvals if each.status is ApprovalStatus.PENDING]


def _grantable(asked: list[Approval], session: Session) -> list[Right]:
    """The rights that this account can give itself, if they would let it decide."""
    is_asked = all(not each.deciders or session.account in each.deciders for each in asked)
    is_admin = Right.ADMIN in session.users.get(session.account).rights
    return session.approvals.lacking_rights(*asked) if is_asked and is_admin else []


def _properties(approval: Approval) -> list[tuple[str, str | None]]:
    asked = [
        (tr("inbox.deciders"), ", ".join(approval.deciders)),
        (tr("column.run"), tr("run.of_flow", run=approval.run, flow=approval.flow)),
        (tr("inbox.asked"), full_time(approval.asked_at)),
    ]
    if approval.settled_at:
        settled = [(tr("column.status"), outcome_sentence(approval)), (tr("column.comment"), approval.comment)]
        values = [(name, cell_text(value)) for name, value in approval.values.items() if approval.settled_by]
        return [*settled, *values, (tr("column.when"), full_time(approval.settled_at)), *asked]
    on_expiry = expiry_sentence(approval.on_expiry)
    return [(tr("column.deadline"), full_time(approval.deadline)), (tr("inbox.on_expiry"), on_expiry), *asked]
