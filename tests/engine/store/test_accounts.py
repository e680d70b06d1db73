from loomwire_engine.runtime import Session, Worker
from loomwire_engine.store.accounts import system_user
from loomwire_engine.store.statuses import Right
from tests.engine.runtime.working import sleeping, together
from tests.stores import PASSWORD, only_sqlite, refused, sql


@only_sqlite
def test_a_new_file_belongs_to_the_user_whom_the_system_names(location, monkeypatch):
    monkeypatch.setenv("USER", "somebody-else")
    with Session() as session:
        [account] = session.users.all()
    assert (account.name, account.rights) == (system_user(), (Right.ADMIN, Right.EDIT, Right.RUN))


def test_only_the_right_password_logs_in(session, store):
    session.users.set_password("ada", "another")
    for name, password in (("ada", PASSWORD), ("nobody", "another"), ("a\0", "another")):
        with refused("login_failed"):
            Session(user=name, password=password)
    Session(password="another").close()
    sql(store, "UPDATE accounts SET password_hash = 'damaged'")
    with refused("login_failed"):
        Session(password="another")


def test_a_revoked_right_stops_working_at_once_and_is_audited(session, person):
    eve = person("eve", Right.EDIT, Right.RUN)
    eve.runs.start(sleeping())
    session.users.revoke("eve", Right.EDIT)
    with refused("right_missing"):
        eve.runs.start(sleeping())
    with refused("right_missing"):
        eve.users.grant("eve", Right.EDIT)
    assert [entry.deed for entry in session.users.audit()] == ["revoked", "granted", "account_added"]


def test_two_admins_who_step_down_together_leave_one(session, person):
    eve = person("eve", Right.ADMIN)
    tries = together(lambda: session.users.revoke("ada", Right.ADMIN), lambda: eve.users.revoke("eve", Right.ADMIN))
    assert [each.exception().reason.code for each in tries if each.exception()] == ["last_admin"]


def test_a_name_that_is_taken_unknown_or_unfit_is_refused(session):
    with refused("account_exists"):
        session.users.add("ada", PASSWORD)
    with refused("account_name_invalid"):
        session.users.add("two\nlines", PASSWORD)
    for action in (session.users.get, session.users.grant):
        with refused("account_unknown"):
            action("nobody")


def test_a_pool_has_a_name_that_a_store_can_hold(session, store):
    for pool in ("", "nul\0", "half \udc80"):
        with refused("pool_name_invalid"):
            session.runs.start(sleeping(), pool=pool)
        with refused("pool_name_invalid"):
            Worker(store, pools=[pool])
