"""The manual, in a window of its own. Its pages ship with the app, so it needs no network."""

import re

from PySide6.QtCore import QByteArray, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from searchlab.core.i18n import _
from searchlab.core.resources import resource
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import STRETCH, column, row

_WIDEST_PICTURE = 720
_STYLE = "td, th { padding: 4px 10px; } th { text-align: left; } pre { margin: 10px; }"


class _Pages(QTextBrowser):
    """Qt's own reader of Markdown gives headings no anchors, so pages are turned into HTML."""

    def loadResource(self, kind: int, url: QUrl | str) -> object:
        data = super().loadResource(kind, url)
        if not isinstance(data, QByteArray):
            return data
        if kind == QTextDocument.ResourceType.ImageResource.value:
            picture = QImage.fromData(data)
            width = min(picture.width(), _WIDEST_PICTURE)
            return picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        return page_html(bytes(data.data()).decode())

    def doSetSource(self, url: QUrl | str, kind: object = None) -> None:
        super().doSetSource(url, QTextDocument.ResourceType.HtmlResource)


def page_html(markdown: str) -> str:
    from markdown_it import MarkdownIt

    def with_anchor(heading: re.Match[str]) -> str:
        words = re.sub(r"<.*?>|&\w+;|[^\w -]", "", heading[2]).lower()
        return f'{heading[1]}<a name="{words.replace(" ", "-")}">{heading[2]}</a>'

    html = MarkdownIt().enable("table").render(markdown)
    html = re.sub(r"(?s)<td>\s*<img .*?>\s*</td>", "", html)  # A row of pictures would not fit.
    return re.sub(r"(<h\d>)(.*?)(?=</h\d>)", with_anchor, html)


class Manual(QWidget):
    """It begins at the README, which lists the pages."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(_("Manual") + " – SearchLab")
        self.pages = _Pages(openExternalLinks=True)
        self.pages.setAccessibleName(_("Manual"))
        self.pages.document().setDefaultStyleSheet(_STYLE)
        self.pages.document().setDocumentMargin(24)
        self.back = Button(_("Back"), "back", self.pages.backward)
        self.back.setEnabled(False)
        self.pages.backwardAvailable.connect(self.back.setEnabled)
        contents = Button(_("Contents"), "menu", self._show_contents)
        self.setLayout(column(row(self.back, contents, STRETCH), self.pages, margins=(8, 8, 8, 8)))
        self.resize(min(860, parent.width()), parent.height())
        self._show_contents()

    def _show_contents(self) -> None:
        url = QUrl.fromLocalFile(resource("README.md"))
        url.setFragment("manual")
        self.pages.setSource(url)
