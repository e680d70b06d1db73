import tracemalloc

from tests.engine.kinds.filing import BYTES
from tests.engine.runtime.working import woken
from tests.flows import flow, node
from tests.servers.web import Reply


def relay(web, folder):
    """Each action after the pause reads the file from the store."""
    return flow(
        "start > get > nap > pipe > keep > send",
        node("get", "http", url=web.url + "/a.pdf", save_as="got"),
        node("nap", "delay", for_="1h"),
        node("pipe", "command", server="local", argv=["cat"], stdin="{{ got.body }}", save_as="piped"),
        node("keep", "file", op="write", folder=str(folder), path="{{ got.body.name }}", content="{{ piped.stdout }}"),
        node("send", "http", method="PUT", url=web.url, body="{{ got.body }}"),
    )


def test_a_download_outlasts_a_pause_and_a_retry(session, web, tmp_path):
    web.replies = [Reply(200, BYTES, {"Content-Type": "application/pdf"}), Reply(503), Reply()]
    run = session.runs.start(relay(web, tmp_path), {})
    session.work()
    woken(session, run)
    assert woken(session, run).status == "succeeded"
    _, first, second = web.requests
    assert [(tmp_path / "a.pdf").read_bytes(), first.body, second.body] == [BYTES] * 3
    assert first.headers["Idempotency-Key"] == second.headers["Idempotency-Key"]


def test_a_large_file_is_never_in_memory_whole(session, web, tmp_path):
    def receive(handler):
        received.append(sum(len(handler.rfile.read(len(BYTES))) for _ in range(rounds)))
        Reply()(handler)

    def serve(handler):
        Reply(200, b"", {"Content-Type": "application/pdf", "Content-Length": str(rounds * len(BYTES))})(handler)
        handler.wfile.writelines([BYTES] * rounds)

    rounds, received = 40, []
    web.answer = lambda handler: (receive if handler.command == "PUT" else serve)(handler)
    tracemalloc.start()
    try:
        run = session.runs.start(relay(web, tmp_path), {})
        session.work()
        assert woken(session, run).status == "succeeded"
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert [(tmp_path / "a.pdf").stat().st_size, *received] == [rounds * len(BYTES)] * 2
    assert peak < rounds * len(BYTES) * 2 / 3
