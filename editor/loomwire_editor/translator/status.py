"""An entry's state in a word and an icon."""

from typing import NamedTuple

from loomwire_editor.widgets.glyphs import Tone
from loomwire_i18n import tr
from loomwire_i18n.translating.states import State
from loomwire_i18n.translating.survey import Entry, Filter


class Status(NamedTuple):
    text: str
    icon: str
    tone: Tone


def filter_names() -> dict[Filter, str]:
    return {
        Filter.ALL: tr("translator.filter.all"),
        Filter.MISSING: tr("translator.filter.missing"),
        Filter.STALE: tr("translator.filter.stale"),
        Filter.UNREVIEWED: tr("translator.filter.unreviewed"),
        Filter.FAULTY: tr("translator.filter.faulty"),
    }


def status_of(entry: Entry) -> Status:
    if not entry.texts:
        return Status(tr("translator.filter.missing"), "circle-outline", "muted")
    if entry.has_error:
        return Status(tr("translator.filter.faulty"), "alert-circle-outline", "danger")
    if entry.is_stale:
        return Status(tr("translator.filter.stale"), "clock-outline", "warning")
    if entry.flaws:
        return Status(tr("translator.filter.faulty"), "alert-outline", "warning")
    if entry.is_reviewed:
        return Status(tr("translator.state.reviewed"), "check-circle", "success")
    if entry.record.state is State.MODEL_TRANSLATED:
        return Status(tr("translator.state.model_translated"), "robot-outline", "muted")
    return Status(tr("translator.state.translated"), "check", "accent")
