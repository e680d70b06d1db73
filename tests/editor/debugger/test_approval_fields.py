"""An approval's fields in the window's debugger."""

from tests.flows import flow, node


def test_a_field_is_corrected_and_a_hidden_one_keeps_its_value(bench):
    fields = [{"name": "amount", "type": "number"}, {"name": "pin", "default": "tangerine", "sensitive": True}]
    done = node("done", "stop", output="{{ said.fields.amount }} {{ said.fields.pin == 'tangerine' }}")
    ask = node("ask", "approval", title="Pay?", fields=fields, save_as="said")
    user, tester = bench(flow("start > ask:approved > done", ask, done))
    user.keys("F5", "F5")
    tester.waits_for("“ask” asks for an answer")
    assert not user.sees("approve")
    user.click("correct_fields")
    editor = user.find("mock_fields")
    assert editor.value() == {"amount": 0, "pin": "********"}
    editor.set_value(editor.value() | {"amount": "many"})
    user.click("confirm")
    assert "“amount” must be of the type “Number”" in user.reads()
    editor.set_value(editor.value() | {"amount": 700})
    user.click("confirm")
    tester.waits_for("Succeeded")
    assert tester.values("debug_variables")["(Output)"] == '"700 true"'
