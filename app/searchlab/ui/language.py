"""Switches the language of our own strings together with Qt's: stock buttons, file dialogs."""

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from searchlab.core import i18n


def apply(code: str | None) -> None:
    """None follows the system. Widgets that exist keep their words, so make the window anew."""
    i18n.set_language(code)
    QLocale.setDefault(QLocale(i18n.language()))
    app = QApplication.instance()
    assert app
    for old in app.findChildren(QTranslator):
        app.removeTranslator(old)
        old.deleteLater()
    translator = QTranslator(app)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(f"qtbase_{i18n.language()}", folder):
        app.installTranslator(translator)
