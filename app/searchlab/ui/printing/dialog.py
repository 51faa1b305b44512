"""Asks what to print and on which paper, and shows the first page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPixmap
from PySide6.QtWidgets import QDialog, QLabel

from searchlab.core.errors import InputError
from searchlab.core.i18n import _, ngettext
from searchlab.core.work import Progress
from searchlab.ui.printing.drawing import image_of_drawing
from searchlab.ui.printing.paper import Paper, Printout, size_of
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button, Segmented
from searchlab.ui.widgets.layout import STRETCH, column, row
from searchlab.ui.widgets.text import Label

_JOB = "preview"
_PREVIEW = QSize(560, 400)
_PREVIEW_MARGIN = 12


class Preview(NamedTuple):
    """The first page, and how many there are."""

    image: QImage
    page_count: int
    is_wide: bool


class PrintDialog(QDialog):
    """It only asks. Its two buttons call `to_printer` and `to_pdf` with the dialog itself."""

    def __init__(
        self,
        tab: Tab,
        printouts: Sequence[Printout],
        chosen: int,
        paper: Paper,
        to_printer: Callable[["PrintDialog"], object],
        to_pdf: Callable[["PrintDialog"], object],
    ) -> None:
        super().__init__(tab)
        self._tab, self._printouts = tab, printouts
        self.chosen, self.paper = chosen, paper
        self.preview: Preview | None = None
        self.setWindowTitle(_("Print"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        labels = {number: each.label for number, each in enumerate(printouts)}
        self.what = Segmented(labels, self._choose_printout)
        self.papers = Segmented({Paper.A4: "A4", Paper.Letter: "Letter"}, self._choose_paper)
        self.sheet = QLabel(wordWrap=True, margin=_PREVIEW_MARGIN)
        self.sheet.setObjectName("preview")
        self.sheet.setTextFormat(Qt.TextFormat.PlainText)
        self.sheet.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.sheet.setMinimumSize(_PREVIEW)
        self.page_count = Label(ink="muted")
        self.pdf_button = Button(_("Save as PDF…"), "save", lambda: to_pdf(self))
        self.print_button = Button(_("Print…"), "print", lambda: to_printer(self), "filled")
        cancel = Button(_("Cancel"), run=self.reject)

        choices = row(self.what, STRETCH, self.papers)
        buttons = row(self.page_count, STRETCH, cancel, self.pdf_button, self.print_button)
        self.setLayout(column(choices, self.sheet, buttons, margins=(16, 14, 16, 14)))
        self.what.setVisible(len(printouts) > 1)
        self.setFocus()  # With the focus on no button, Enter prints.
        self.finished.connect(lambda: tab.jobs.drop(_JOB))
        self._refresh()

    @property
    def printout(self) -> Printout:
        return self._printouts[self.chosen]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.print_button.click()
        else:
            super().keyPressEvent(event)

    def _choose_printout(self, number: int) -> None:
        self.chosen = number
        self._refresh()

    def _choose_paper(self, paper: Paper) -> None:
        self.paper = paper
        self._refresh()

    def _refresh(self) -> None:
        self.what.show_value(self.chosen)
        self.papers.show_value(self.paper)
        self._allow(None)
        printout, size, ratio = self.printout, size_of(self.paper), self.devicePixelRatio()

        def work(_progress: Progress) -> Preview:
            return _preview_of(printout, size, ratio)

        self._tab.jobs.submit(_JOB, work, self._show_preview, self._show_problem)

    def _allow(self, preview: Preview | None) -> None:
        self.preview = preview
        self.pdf_button.setEnabled(preview is not None)
        self.print_button.setEnabled(preview is not None)

    def _show_preview(self, preview: Preview) -> None:
        count = preview.page_count
        self._allow(preview)
        self.sheet.setPixmap(QPixmap.fromImage(preview.image))
        pages = ngettext("{count} page", "{count} pages", count)
        self.page_count.set_text(pages.format(count=count))

    def _show_problem(self, error: Exception) -> None:
        self.page_count.set_text("")
        if isinstance(error, InputError):
            self.sheet.setText(str(error))
        else:
            self.reject()
            self._tab.report(error)


def _preview_of(printout: Printout, paper_size: QSizeF, ratio: float) -> Preview:
    pages = printout.pages(paper_size)
    room = _PREVIEW - QSize(2 * _PREVIEW_MARGIN, 2 * _PREVIEW_MARGIN)
    large = image_of_drawing(pages[0], ratio)  # Made small afterwards, so thin lines stay even.
    image = large.scaled(
        room * ratio, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
    return Preview(image, len(pages), is_wide=image.width() > image.height())
