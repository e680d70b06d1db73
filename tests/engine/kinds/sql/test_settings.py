import sys

import pytest
import sqlalchemy as sa

from loomwire_engine.connections.database import DATABASE
from loomwire_engine.effects.connections import SettingInvalid
from loomwire_engine.kinds.sql import KIND
from loomwire_i18n import Refusal
from tests.engine.kinds.acting import config_of, effect_of, verdict
from tests.engine.kinds.sql.querying import INSERT, Database, on


def problems(query, **config):
    return [each.reason.code for each in KIND.check(config_of("sql", connection="c", query=query, **config))]


@pytest.mark.parametrize(
    ("query", "params", "found"),
    [
        ("select * from t where a = '{{ input.a }}'", {}, ["sql_no_template"]),
        ("select '{{1,2},{3,4}}'::int[], '{{a,b},{c,d}}', '{\"a\": {\"b\": 1}}'", {}, []),
        ("select :a, :b, :b", {"a": 1}, ["sql_param_undeclared"]),
        ("select :a", [{"a": 1}, {}], ["sql_param_undeclared"]),
        ("select :a", "{{ input }}", []),
        ("select $$ :a $$, '12:30', x::text", {}, []),
        ("select 1 where a like '%:a%'", {"a": 1}, ["sql_param_quoted"]),
        ("BEGIN; delete from t; COMMIT;", {}, ["sql_own_transaction"] * 2),
        ("-- nothing\n;", {}, ["shape_empty"]),
    ],
)
def test_findings(query, params, found):
    assert problems(query, params=params) == found


@pytest.mark.parametrize(
    ("query", "runs"),
    [("select '{{ a }}'", True), ("select {{ a }}", False), ("delete from t where a <> '{{ a }}'", False)],
)
def test_braces_are_a_literal_only_in_quotes_in_a_query_that_reads(query, runs):
    assert [each.is_warning for each in KIND.check(config_of("sql", connection="c", query=query))] == [runs]


@pytest.mark.parametrize(
    ("query", "is_safe"),
    [
        ("/* delete */ SELECT replace(a, 'update', ';') from t", True),
        ("with a as (select 1) select * from a; show tables", True),
        ("with gone as (delete from t returning *) select * from gone", False),
        ("select * into copy from t", False),
        ("select nextval('s')", False),
        ("select 1; drop table t", False),
        ("call p()", False),
    ],
)
def test_only_a_read_is_safe_to_repeat(query, is_safe):
    assert KIND.is_idempotent(config_of("sql", connection="c", query=query)) is is_safe


@pytest.mark.parametrize("given", [None, "a", [1]])
def test_params_from_data_must_be_objects(given):
    with pytest.raises(Refusal) as refused:
        effect_of("sql", given, connection="c", query="select 1", params="{{ input }}")
    assert "must give a value of the type “Object”" in str(refused.value.reason)


@pytest.mark.parametrize(
    "url",
    [
        "postgres://ann:example%40pass@db/shop",
        "postgres://ann@db/shop?password=example@pass",
        " postgres://ann:example%40pass@db/shop\n",
    ],
)
def test_a_password_in_the_address_becomes_a_secret_part(url):
    settings = DATABASE.parse({"url": url})
    assert DATABASE.shown(settings) == {"url": "postgres://ann@db/shop", "password": "********"}
    assert settings.password == "example@pass"


@pytest.mark.parametrize(
    "url",
    [
        "mysql://ann:example@pass@db/shop",
        "mysql://ann:example@pass/more@db/shop",
        "mysql://ann:example-pass/shop",
        "host=db password=example-pass",
        "mssql+pyodbc:///?odbc_connect=UID%3Dann%3BPWD%3Dexample-pass",
        "sqlite://books.db",
        "books.db",
    ],
)
def test_a_doubtful_address_is_refused_and_not_quoted(url):
    with pytest.raises(SettingInvalid) as refused:
        DATABASE.parse({"url": url})
    assert "example" not in str(refused.value.reason)


def test_a_mistyped_path_makes_no_database(tmp_path):
    absent = Database(f"sqlite:///{tmp_path}/boks.db")
    assert verdict(absent.run(INSERT, {"id": "a", "total": 1})) == "error database_not_found"
    with pytest.raises(Refusal):
        DATABASE.test(absent.connection)
    assert not (tmp_path / "boks.db").exists()


def test_a_relative_path_is_settled_when_the_connection_is_made(tmp_path, monkeypatch):
    (folder := tmp_path / "a #1 50%").mkdir()
    monkeypatch.chdir(folder)
    books, read_only = Database("sqlite:///books.db"), Database("sqlite:///file:books.db?mode=ro&uri=true")
    monkeypatch.chdir(tmp_path)
    books.rows("create table t (a)")
    assert (folder / "books.db").exists()
    assert (read_only.rows("select * from t"), verdict(read_only.run("drop table t"))) == ([], "fault sql_refused")


def test_a_file_that_is_no_database_fails_the_test(tmp_path):
    (tmp_path / "a.csv").write_text("id,total\n" * 100)
    with pytest.raises(Refusal) as refused:
        DATABASE.test(Database(f"sqlite:///{tmp_path}/a.csv").connection)
    assert "not a database" in str(refused.value.reason)


@on("postgres", "mariadb")
def test_the_test_logs_in(db):
    assert DATABASE.test(db.connection).code == "connection_answers"
    with pytest.raises(Refusal) as refused:
        DATABASE.test(Database(db.connection.settings.url, password="example-wrong").connection)
    assert "loomwire" in str(refused.value.reason)
    assert "example-wrong" not in str(refused.value.reason)


@on("mariadb")
def test_a_password_need_not_be_ascii(db):
    db.rows("grant select on *.* to ann@'127.0.0.1' identified by :password", {"password": "grün/€@"})
    url = sa.make_url(db.connection.settings.url).set(username="ann")
    assert Database(str(url), password="grün/€@").one("select 1") == 1


@pytest.mark.parametrize(
    ("scheme", "module", "package"),
    [
        ("postgresql", "psycopg", "psycopg[binary]"),
        ("mysql", "pymysql", "PyMySQL"),
        ("mssql+pyodbc", "pyodbc", "pyodbc"),
    ],
)
def test_a_missing_driver_says_how_to_install_it(scheme, module, package, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    for own in ("postgres", "mysql"):
        monkeypatch.delitem(sys.modules, f"loomwire_engine.connections.database.{own}", raising=False)
    failure = Database(f"{scheme}://127.0.0.1:1/x").run("select 1")
    assert (failure.code, package in str(failure.reason).partition("pip install")[2]) == ("driver_missing", True)


@on("postgres")
def test_any_other_driver_of_sqlalchemy_serves_too(db):
    sa.dialects.registry.register("postgresql.other", "sqlalchemy.dialects.postgresql.psycopg", "dialect")
    other = Database(db.url.replace("postgresql", "postgresql+other"))
    assert other.run(INSERT, [{"id": "5%", "total": 1}]).value["count"] == 1
    assert other.one("select id from paid where id like '5%' and total in :totals", totals=[1]) == "5%"
    assert verdict(other.run(INSERT, {"id": "5%", "total": 1})) == "fault sql_refused"
