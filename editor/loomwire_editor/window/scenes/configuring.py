"""The scenes of Settings."""

from collections.abc import Iterator

from loomwire_editor.settings.audit import AuditPage
from loomwire_editor.settings.connections import ConnectionsPage
from loomwire_editor.window.scenes.driver import Driver

_FORMS = ("prune", "add_account", "add_connection", "add_server", "add_secret", "versions")
_QUESTIONS = (
    *("keys", "upgrade_store", "unpublish", "new_token", "clear_key", "clear_memory"),
    *("rights", "set_password", "set_email", "edit_server", "remove_server"),
)


def _pages(user: Driver, buttons: tuple[str, ...]) -> Iterator[str]:
    user.use_store()
    user.trigger("settings")
    dialog = user.dialog
    for place in range(dialog.pages.count()):
        dialog.names.setCurrentRow(place)
        if user.wants(scene := f"settings-{place + 1}"):
            yield scene
        for button in buttons:
            if user.wants(scene := f"settings-{button}") and user.sees(button):
                user.rest()
                if user.sees(button).isEnabled():
                    user.open_dialog(button)
                    yield scene


def settings(user: Driver) -> Iterator[str]:
    yield from _pages(user, _FORMS)


def questions(user: Driver) -> Iterator[str]:
    yield from (scene for scene in _pages(user, _QUESTIONS) if scene.removeprefix("settings-") in _QUESTIONS)


def audit(user: Driver) -> Iterator[str]:
    user.use_store()
    user.trigger("settings")
    user.dialog.show_page(AuditPage)
    yield "audit"


def connections(user: Driver) -> Iterator[str]:
    user.use_store()
    user.trigger("settings")
    user.dialog.show_page(ConnectionsPage)
    for name in ("mail", "database", "model"):
        if user.wants(scene := f"connection-{name}"):
            user.open_dialog("add_connection")
            user.find("type").show_choice(name)
            user.find("type").chosen.emit(name)
            yield scene
