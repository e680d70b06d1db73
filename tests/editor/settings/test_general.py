import json

from loomwire_editor.preferences import Key
from loomwire_editor.widgets.theme import ColorScheme, theme
from loomwire_i18n.catalog import user_catalogs
from tests.editor.seat import opens_windows

pytestmark = opens_windows


def test_theme_and_language_change_at_once_and_the_dialog_stays(visit):
    user_catalogs().mkdir(parents=True)
    (user_catalogs() / "af.json").write_text(json.dumps({"settings": {"language": "Taal"}, "view": {"runs": "Lopies"}}))
    user = visit()
    user.press("Settings")
    user.choose("shade", "Dark")
    assert (theme().shade, user.window.context.preferences.text(Key.SHADE)) == (ColorScheme.DARK, "dark")
    user.choose("shade", "Light")
    assert theme().shade is ColorScheme.LIGHT
    old_shell = user.shell
    user.choose("language", "Afrikaans")
    user.until(lambda: "Taal" in user.reads())
    assert user.shell is not old_shell
    assert (user.focused(), user.find("language").currentText()) == ("language", "Afrikaans")
    user.keys("Up")
    user.until(lambda: "Language" in user.reads())
    user.keys("Esc")
    assert user.dialog is None
