from tests.engine.kinds.acting import verdict


def place(failure):
    assert verdict(failure) == "fault file_unreadable"
    return tuple(failure.data.get(key) for key in ("row", "column", "setting"))
