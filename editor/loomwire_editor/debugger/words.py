"""What the debugger says about a moment."""

from itertools import starmap

from loomwire_editor.debugger.mocks import describe
from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.value_viewer.json_tree import brief
from loomwire_editor.widgets.glyphs import Glyph
from loomwire_editor.widgets.names import spell_rounds
from loomwire_editor.widgets.statuses import GLYPHS
from loomwire_engine.debug.answers import Question
from loomwire_engine.debug.cases.model import Mock
from loomwire_engine.kinds.base import Ask, Request, Woken
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.words import status_word
from loomwire_engine.values import FileValue, Json, dump_json
from loomwire_engine.values.text import one_line
from loomwire_i18n import tr


def standing(session: DebugSession) -> tuple[str, Glyph]:
    debugger = session.debugger
    if debugger is None or session.walking:
        return status_word(RunStatus.RUNNING), GLYPHS[RunStatus.RUNNING]
    moment, state = debugger.moment, debugger.state
    place = tr("debug.place", node=session.title_of(moment.node or ""))
    if moment.rounds:
        place = tr("debug.place_in_round", node=session.title_of(moment.node or ""), round=spell_rounds(moment.rounds))
    if session.jobs.busy:
        return tr("debug.doing", place=place), GLYPHS[RunStatus.RUNNING]
    if state.ending:
        status = RunStatus(state.ending)
        word = status_word(status)
        return tr("debug.ended_at", status=word, place=place) if moment.node else word, GLYPHS[status]
    if moment.request and state.pending:
        text = tr("debug.asks", place=place)
        if state.pending.attempt > 1:
            text = tr("debug.asks_again", place=place, attempt=state.pending.attempt)
        return text, ("help-circle", "accent")
    return tr("debug.before", place=place), GLYPHS[RunStatus.PAUSED]


def story_of(session: DebugSession) -> str:
    debugger = session.debugger
    if debugger is None or session.walking:
        return ""
    if failure := debugger.state.failure:
        return one_line(str(failure.masked(debugger.hidden).reason))
    if (question := debugger.question) and (request := debugger.shown_request):
        return "\n".join(filter(None, [one_line(_request(request)), "" if session.busy else _known(session, question)]))
    return ""


def _request(request: Ask | Request) -> str:
    if isinstance(request, Ask):
        return f"{request.title} {request.details}"
    named = ((key, value) for key, value in request.request.items() if value and key != "timeout")
    return "  ·  ".join(dict.fromkeys(starmap(_setting, named)))


def _setting(key: str, value: Json) -> str:
    if isinstance(value, str):
        return value
    return f"{key}: {brief(value) if isinstance(value, FileValue) else dump_json(value)}"


def _known(session: DebugSession, question: Question) -> str:
    debugger = session.held
    if debugger.position < debugger.timeline.end:
        answer = debugger.timeline.moments[debugger.position + 1].answer
    else:
        answer = (debugger.answers.known(question, debugger.timeline) or [None])[0]
    if answer is None or isinstance(answer, Woken):
        return tr("debug.request_changed") if question.earlier and not question.is_unchanged else ""
    described = describe(Mock.of(debugger.shown_answer(answer)))
    return tr("debug.answer_known", answer=one_line(": ".join(filter(None, described)), 100))
