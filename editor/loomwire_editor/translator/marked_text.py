"""Labels for sentences: in the direction of their language, with differences and placeholders marked."""

import html
from collections.abc import Iterable

from PySide6.QtCore import Qt

from loomwire_editor.widgets.basic import Label, LabelLook
from loomwire_editor.widgets.theme import theme
from loomwire_i18n import is_right_to_left
from loomwire_i18n.catalog import SOURCE_LANGUAGE
from loomwire_i18n.text import PLACEHOLDER
from loomwire_i18n.translating.differences import Mark, Piece, word_differences
from loomwire_i18n.translating.messages import Message


def passage(text: str = "", look: LabelLook = "plain") -> Label:
    """Text that can be copied, and that a long word does not widen."""
    label = Label(text, look, wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setAlignment(Qt.AlignmentFlag.AlignTop)
    label.setMinimumWidth(1)
    return label


def section(title: str) -> Label:
    label = passage(title, "section")
    label.setContentsMargins(0, 10, 0, 0)
    return label


def marked_passage(markup: str, language: str = SOURCE_LANGUAGE, look: LabelLook = "plain") -> Label:
    label = passage(look=look)
    label.setTextFormat(Qt.TextFormat.RichText)
    label.setText(paragraph(markup, language))
    return label


def sentence_passage(text: str, language: str, look: LabelLook = "plain") -> Label:
    return marked_passage(escaped(text), language, look)


def paragraph(markup: str, language: str) -> str:
    direction, side = ("rtl", "right") if is_right_to_left(language) else ("ltr", "left")
    return f'<div dir="{direction}" align="{side}" style="white-space: pre-wrap">{markup}</div>'


def escaped(text: str) -> str:
    return html.escape(text, quote=False).replace("\n", "<br>")


def with_differences(pieces: Iterable[Piece]) -> str:
    """Struck out and underlined, so that it reads without the colours too."""
    colors = theme()
    styles = {
        Mark.REMOVED: f"background: {colors.tint(colors.danger, 0.17).name()}; text-decoration: line-through",
        Mark.ADDED: f"background: {colors.tint(colors.success, 0.17).name()}; text-decoration: underline",
    }
    markup = "".join(
        f'<span style="color: {colors.text.name()}; {styles[mark]}">{escaped(text)}</span>'
        if mark in styles
        else escaped(text)
        for text, mark in pieces
    )
    return markup.replace("</span><span", "</span>\u2009<span")  # a thin space parts the old from the new


def changes_of(old: str, message: Message) -> str:
    """From the wording of some English to that of `message`, with a line for each plural form."""
    before = old.replace(" | ", "\n") if message.is_plural else old
    return with_differences(word_differences(before, "\n".join(message.english.values())))


def with_placeholder_links(text: str) -> str:
    style = f"color: {theme().accent.name()}; text-decoration: none"
    return PLACEHOLDER.sub(lambda found: f'<a href="{found[0]}" style="{style}">{found[0]}</a>', escaped(text))
