"""The texts of a plug-in, with catalogs and without."""

import json

from tests.flows import node
from tests.plugins.site import SMS

ENGLISH = {
    "kinds": {"send_sms": {"name": "Text message"}, "log": {"name": "Mine now"}},
    "reasons": {"line_cut": "Cut at {{place}}.", "number_barred": "Barred, for {{fee}}.", "line_busy": "Busy."},
}
GERMAN = {
    "kinds": {"send_sms": {"name": "Kurznachricht"}},
    "reasons": {"line_cut": "Getrennt in {{place}}.", "number_barred": "Gesperrt: {{fee}}.", "shape_empty": "meins"},
}
TEXTS = """
import json, sys
from loomwire_engine.kinds import KINDS
from loomwire_i18n import kind_text
len(KINDS)
print(json.dumps([kind_text(*key.split(".")) for key in sys.argv[1:]]))
"""
TRANSLATE = """
from loomwire_i18n import catalog, kind_text
from loomwire_i18n.translating.stack import TranslationChange, CatalogStack
from loomwire_i18n.translating.states import Record, State
stack, key = CatalogStack.default(), "kinds.send_sms.name"
assert stack.folder_for(key) != catalog.CATALOGS
stack.save("nl", {key: TranslationChange({"": "Sms"}, Record(State.TRANSLATED, stack.messages()[key].wording))})
print(stack.read("nl").entries[key], kind_text("send_sms", "name"))
"""


def texts(site, language, *keys):
    return json.loads(site.python("-c", TEXTS, *keys, LOOMWIRE_LANG=language))


def test_without_a_catalog_names_come_from_identifiers(site):
    site.install("sms", SMS)
    expected = {
        "send_sms.name": "Send sms",
        "send_sms.description": "Aus dem Plug-in sms.",
        "send_sms.fields.sender.fields.country_code.name": "Country code",
        "send_sms.fields.speed.choices.very_slow": "Very slow",
        "send_sms.fields.speed.help": None,
        "send_sms.fields.retry.fields.attempts.name": "Versuche",
        "send_sms.ports.too_long.name": "too long",
        "absent.name": None,
    }
    assert texts(site, "de", *expected) == list(expected.values())
    assert site("i18n check --language en")["findings"] == []


def test_a_catalog_serves_a_command_that_loads_no_plugin(site):
    site.install("sms", SMS, en=ENGLISH, de=GERMAN, fr="{")
    assert texts(site, "de", "send_sms.name") == ["Kurznachricht"]
    assert texts(site, "en", "log.name") == ["Log"]
    site.save("start > sms", node("sms", "send_sms", phone_number="broken"))
    site("run main.flow.json", exits=1)
    for language, sentence in (("de", "Getrennt in Gouda."), ("fr", "Cut at Gouda.")):
        assert sentence in json.dumps(site("failed list", LOOMWIRE_LANG=language))


def test_help_looks_for_no_plugin(site):
    site.install("sms", SMS, en=ENGLISH)
    code = "from loomwire_engine.cli import main; from loomwire_i18n import plugins; main(['--help'])"
    assert site.python("-c", f"{code}; print(plugins.entry_points.cache_info().misses)").split()[-1] == "0"


def test_the_check_holds_a_plugin_to_the_languages_that_it_brings(site):
    site.install("sms", SMS, en=ENGLISH, de=GERMAN, fr="{")
    findings = site("i18n check --language en --language de --language fr --language nl", exits=1)["findings"]
    found = {(each["severity"], each["code"], each["language"], each["key"]) for each in findings}
    assert {each for each in found if each[0] == "error" and each[2] != "fr"} == {
        ("error", "key_missing", "de", "reasons.line_busy")
    }
    assert found >= {
        ("error", "catalog_invalid", "fr", None),
        ("warning", "key_taken", "en", "kinds.log.name"),
        ("warning", "key_taken", "de", "reasons.shape_empty"),
        ("warning", "key_missing", "en", "kinds.send_sms.fields.price.help"),
    }
    assert not any("retry" in (key or "") for *_, key in found)


def test_a_translation_of_a_plugin_goes_to_the_users_folder(site):
    site.install("sms", SMS, en=ENGLISH, fr="{")
    assert site.python("-c", TRANSLATE, LOOMWIRE_LANG="nl") == "Sms Sms\n"
    site("i18n export fr fr.po")
    assert 'msgid "Text message"' in (site.folder / "fr.po").read_text(encoding="utf-8")
