"""Trying and testing a flow that answers mail, with no mail server."""

from loomwire_engine.debug.cases.file import change_cases
from loomwire_engine.debug.cases.model import Expect
from loomwire_engine.flow import load_flow
from loomwire_engine.values.user_input import read_saved_mail
from tests.engine.debug.test_case_files import recorded
from tests.engine.values.test_mail import WHOLE
from tests.flows import node

START = node("start", "trigger", on="mail", connection="post")


def test_a_saved_message_is_a_runs_input(loomwire, tmp_path):
    (tmp_path / "Saved.EML").write_bytes(WHOLE)
    inputs = [{"name": "subject"}, {"name": "attachments", "type": "list"}]
    end = node("end", "stop", output=["{{ input.subject }}", "{{ input.attachments[1] | text }}"])
    loomwire.save("start > end", node("start", "trigger", on="mail", connection="post", inputs=inputs), end)
    assert loomwire("run main.flow.json --input Saved.EML")["output"] == ["Größe 5", "note"]
    (tmp_path / "Saved.EML").write_bytes(b"")
    assert "The content is empty" in loomwire.text("run main.flow.json --input Saved.EML", exits=2)


def test_a_saved_case_keeps_the_message_and_notices_another_recipient(loomwire, tmp_path):
    def save(to):
        send = node("send", "mail", connection="post", to=to, attachments="{{ input.attachments }}")
        loomwire.save("start > send", START, send)

    save("{{ input.from }}")
    (tmp_path / "saved.eml").write_bytes(WHOLE)
    file, mocks = tmp_path / "main.flow.json", {"send": [{"result": {"message_id": "<1@a>", "reply": "OK"}}]}
    case, _ = recorded(load_flow(file), input=read_saved_mail(tmp_path / "saved.eml"), mocks=mocks)
    expect = Expect(requests={"send": [{"to": ["joerg@example.org"]}]})
    change_cases(file, None, case.model_copy(update={"expect": expect}))
    assert "Passed" in loomwire.text("test .")
    save("{{ input.to[0] }}")
    assert "Request 1 of “send”, at to[0]" in loomwire.text("test .", exits=1)
