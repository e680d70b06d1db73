from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loomwire_engine.store.address import file_path, parameters, with_password, without_passwords
from loomwire_engine.store.database import Store
from loomwire_i18n import Refusal
from tests.stores import refused

pytest.importorskip("psycopg")

passwords = st.text(st.sampled_from("ab1 @:/?&=#%+'\"\\,[é"), min_size=1, max_size=12)


@pytest.mark.parametrize("name", ["store.db", "year=2030.db", "./host=db", "my flows/a=b.db", "postgres.db"])
def test_a_path_is_a_file(name):
    assert file_path(name) == Path(name).absolute()


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("host=db password=hush", "host=db"),
        ("password='hush \\' hush' dbname='my flows'", "dbname='my flows'"),
        ("host=db sslpassword=hush", "host=db"),
        ("password=hush", "postgresql://"),
        ("postgresql://ann:hush@h1:5432,h2:5433/flows", "postgresql://ann@h1:5432,h2:5433/flows"),
        ("postgresql://ann:hush@[::1]:5432,[::2]/flows", "postgresql://ann@[::1]:5432,[::2]/flows"),
        ("postgresql://db/flows?sslpassword=hush&sslmode=require", "postgresql://db/flows?sslmode=require"),
        ("postgresql://db/flows?pass%77ord=hush", "postgresql://db/flows"),
        ("postgresql://db:5432/flows?password=hush@hush", "postgresql://db:5432/flows"),
        ("postgresql://ann:hush/hush?hush#@db/flows", "postgresql://ann@db/flows"),
        ("postgres://ann:hush@%2Frun%2Fpostgresql/flows", "postgresql://ann@%2Frun%2Fpostgresql/flows"),
        ("postgresql:///flows?host=/run/postgresql", "postgresql:///flows?host=/run/postgresql"),
    ],
)
def test_a_name_has_all_but_the_passwords(address, shown):
    assert Store(address).name == shown
    assert parameters(shown) == {key: value for key, value in parameters(address).items() if "password" not in key}


@pytest.mark.parametrize(
    "address",
    [
        "host=db password='hush",
        "host=db password=hush hush",
        "host=db user= password=hush",
        "host=db,password=hush",
        "Host=db;Password=hush",
        "Server=db;Pwd=hush",
        "hots=db pasword=hush",
        '"host=db password=hush"',
        "host=db password=hush\udcff",
        "dbname=postgresql://ann:hush@db/flows",
        "postgresql://ann:hush@hush@db/flows",
        "postgresql://ann:hush/flows",
        "postgresql://ann:hush@[db/flows",
        "postgresql:/ann:hush@db/flows",
        "postgresql://db/flows&password=hush",
        "jdbc:postgresql://db/flows?password=hush",
        "mysql://ann:hush@db/flows",
    ],
)
def test_a_mistyped_address_is_no_file_and_is_not_quoted(address):
    with pytest.raises(Refusal) as refusal:
        Store(address)
    assert refusal.value.reason.code in ("store_location_invalid", "store_setting_misspelt")
    assert "hush" not in str(refusal.value.reason)


def test_a_host_that_cannot_be_a_name_is_refused():
    with refused("store_location_invalid"), Store("host=db..example").read():
        pass


def test_a_misspelt_setting_is_answered_with_the_right_one():
    with refused("store_setting_misspelt") as refusal:
        Store("host=db db_name=flows")
    assert "dbname" in str(refusal.value.reason)


@given(passwords, st.sampled_from(["host=db user=ann", "postgresql://ann@db/flows", "postgresql://ann:old@db/flows"]))
def test_any_password_is_passed_on_as_typed_and_left_out_again(password, address):
    whole = with_password(address, password)
    assert parameters(whole) == parameters(address) | {"password": password}
    assert without_passwords(whole) == without_passwords(address)


@given(passwords)
def test_any_escaped_password_in_a_url_is_read_and_left_out(password):
    address = f"postgresql://ann:{quote(password, safe='')}@db/flows"
    assert (parameters(address)["password"], without_passwords(address)) == (password, "postgresql://ann@db/flows")
