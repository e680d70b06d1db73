"""The mail that brings a decider their link, in the worker's language."""

from loomwire_engine.connections.mail.message import Mail
from loomwire_engine.runtime.web.pages.layout import templates
from loomwire_engine.runtime.web.pages.reader import Reader
from loomwire_engine.store.approval_mails import QueuedMail
from loomwire_engine.store.approvals import Approval
from loomwire_engine.values.text import one_line
from loomwire_i18n import tr
from loomwire_i18n.direction import displaying

_LONGEST_DETAILS = 2000
_JOINERS = "\u200c\u200d"  # Persian and Urdu spell words with them


def compose(approval: Approval, mail: QueuedMail, link: str) -> Mail:
    """The link comes first, before any in the request's own text. Fields, table and files stay on its page."""
    details, reader = approval.text_and_table()[0], Reader.of_this_machine()
    letters = (each if each.isprintable() or each in _JOINERS else " " for each in approval.title[:201])
    title = one_line("".join(letters), 200)
    with displaying():
        parts = {
            "link": link,
            "title": title,
            "details": details[:_LONGEST_DETAILS] + "…" * (len(details) > _LONGEST_DETAILS),
            "origin": tr("run.of_flow", run=approval.run, flow=approval.flow),
            "deadline": tr("approval_mail.deadline", deadline=reader.spell_instant(approval.deadline)),
            "explanation": tr("approval_mail.explanation", account=mail.account),
        }
        html = templates().get_template("mail.html").render(parts, button=tr("approval_mail.open"), reader=reader)
    text = "\n\n".join(filter(None, parts.values())) + "\n"
    return Mail(to=[mail.address], subject=tr("approval_mail.subject", title=title), text=text, html=html)
