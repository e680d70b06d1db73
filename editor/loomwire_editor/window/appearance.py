"""Keeps the theme and the language in step with the preferences, and with the system where those name none."""

import os

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, Qt, QTimer, QTranslator, Signal
from PySide6.QtGui import QClipboard
from PySide6.QtWidgets import QApplication, QWidget

from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.widgets.dialogs import tell
from loomwire_editor.widgets.direction import apply_direction, unmark_copied_text
from loomwire_editor.widgets.theme import ColorScheme, apply_theme
from loomwire_i18n import broken_catalogs, is_right_to_left, language, locale_name, set_language, tr
from loomwire_i18n.formats import regional_locale


class Appearance(QObject):
    language_changed = Signal()

    def __init__(self, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._preferences, self._qt_words = preferences, QTranslator(self)
        self._unset_language = language()
        self._apply_language(os.environ.get("LOOMWIRE_LANG") or preferences.text(Key.LANGUAGE))
        self._apply_theme()
        preferences.changed.connect(self._follow)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        QApplication.clipboard().changed.connect(self._unmark_copy)

    def _follow(self, key: Key) -> None:
        if key is Key.SHADE:
            self._apply_theme()
        elif key is Key.LANGUAGE:
            was_right_to_left = is_right_to_left()
            self._apply_language(self._preferences.text(Key.LANGUAGE))
            if is_right_to_left() != was_right_to_left:
                self._apply_theme()  # whose style sheet is mirrored
            self.language_changed.emit()

    def _unmark_copy(self, mode: QClipboard.Mode) -> None:
        unmark_copied_text(mode)

    def _apply_theme(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        of_system = ColorScheme.DARK if app.styleHints().colorScheme() is Qt.ColorScheme.Dark else ColorScheme.LIGHT
        apply_theme(app, self._preferences.shade or of_system)

    def _apply_language(self, code: str) -> None:
        set_language(code or self._unset_language)
        QApplication.removeTranslator(self._qt_words)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        QLocale.setDefault(QLocale(regional_locale()))
        if self._qt_words.load(QLocale(locale_name()), "qtbase", "_", folder):
            QApplication.installTranslator(self._qt_words)
        apply_direction()
        QTimer.singleShot(0, self, self._name_broken_catalogs)  # once the window is there

    def _name_broken_catalogs(self) -> None:
        if broken := broken_catalogs():
            tell(self._window, tr("translator.broken_title"), "\n".join(map(str, broken)))
