import pytest

from loomwire_engine.kinds import KINDS
from loomwire_i18n import Refusal
from tests.engine.kinds.acting import config_of, effect_of, findings_of


def test_each_entry_is_one_argument():
    effect = effect_of("command", ["a", "b"], server="web", argv=["echo", 5, "{{ input }}"], env={"N": 1})
    assert effect.request == {
        "server": "web",
        "argv": ["echo", "5", '["a", "b"]'],
        "stdin": "",
        "env": {"N": "1"},
        "accept": [],
        "timeout": "10m",
    }


FROM_DATA = {"server": "local", "argv": "{{ input.argv }}", "env": "{{ input.env }}"}


def test_the_arguments_and_variables_may_come_whole_from_data():
    request = effect_of("command", {"argv": ["wc", 2, "a b"], "env": {"N": True}}, **FROM_DATA).request
    assert (request["argv"], request["env"]) == (["wc", "2", "a b"], {"N": "true"})
    assert findings_of("command", **FROM_DATA) == []
    assert KINDS["command"].summary(config_of("command", **FROM_DATA)) == "{{ input.argv }}"


@pytest.mark.parametrize(
    ("argv", "env", "named"),
    [("ls -l", {}, "argv"), ([], {}, "argv"), (["ls"], [], "env"), (["ls"], {"LOOMWIRE_DB": "x"}, "LOOMWIRE_DB")],
)
def test_data_is_held_to_the_rules_of_a_written_command(argv, env, named):
    with pytest.raises(Refusal, match=named):
        effect_of("command", {"argv": argv, "env": env}, **FROM_DATA)


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({"env": {"KEY": "{{ secrets.KEY }}"}}, []),
        ({"server": None}, [("server_missing", "server")]),
        ({"server": " "}, [("server_missing", "server")]),
        ({"argv": []}, [("config_invalid", "argv")]),
        ({"argv": "ls -l"}, [("config_invalid", "argv")]),
        ({"argv": [""]}, [("config_invalid", "argv", 0)]),
        ({"env": {"A=B": "1"}}, [("config_invalid", "env", "A=B")]),
        ({"env": {"LOOMWIRE_DB": "1"}}, [("config_invalid", "env", "LOOMWIRE_DB")]),
    ],
)
def test_findings(config, expected):
    assert findings_of("command", **{"server": "local", "argv": ["true"], **config}) == expected


@pytest.mark.parametrize(("server", "summary"), [("local", "df -h"), ("web", "web: df -h")])
def test_the_summary_names_any_other_server(server, summary):
    assert KINDS["command"].summary(config_of("command", server=server, argv=["df", "-h"])) == summary
