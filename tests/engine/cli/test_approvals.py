from tests.flows import node

PASSWORD = b"open sesame"


def test_an_approval_is_shown_and_its_fields_are_set(loomwire, tmp_path):
    loomwire("users grant", loomwire("users list")[0]["name"], "decide", "decide_own")
    fields = [{"name": "amount", "type": "number", "default": 900}, {"name": "code", "description": "From the order."}]
    shown = {"table": [{"item": "Desk", "price": 389}], "files": "{{ input.scan }}"}
    start = node("start", "trigger", inputs=[{"name": "scan", "type": "file"}])
    loomwire.save("start > ask", start, node("ask", "approval", title="Pay?", fields=fields, **shown))
    (tmp_path / "scan.pdf").write_bytes(b"scan")
    (tmp_path / "out").mkdir()
    loomwire("run main.flow.json --set scan=scan.pdf", exits=3)
    lines = [" ".join(line.split()) for line in loomwire.text("approvals show 1 --save out").splitlines()]
    assert {"Desk 389", "amount 900", "code <Text> From the order."} <= set(lines)
    assert (tmp_path / "out" / "scan.pdf").read_bytes() == b"scan"
    assert "amount=900" in loomwire.text("approvals list")
    for wrong in ("", "--set code=7 --set amount=many", "--set code=7 --set other=1"):
        assert loomwire(f"approvals approve 1 {wrong}", exits=2)["error"]["code"] == "input_invalid"
    assert loomwire("approvals approve 1 --set amount=700 --set code=007")["fields"] == {"amount": 700, "code": "007"}


def test_an_address_is_given_changed_and_taken_away(loomwire):
    for wrong in ("bo", "bo@example.org, al@example.org", "bo@example.org\nBcc: al@example.org"):
        assert loomwire("users add bo --email", wrong, stdin=PASSWORD, exits=2)["error"]["code"] == "email_invalid"
    assert loomwire("users add bo --email bo@example.org", stdin=PASSWORD)["email"] == "bo@example.org"
    assert "bo+flows@example.com" in loomwire.text("users email bo bo+flows@example.com")
    assert loomwire("users email bo", "")["email"] is None
    assert [each["deed"] for each in loomwire("users audit")] == ["email_set", "email_set", "account_added"]
