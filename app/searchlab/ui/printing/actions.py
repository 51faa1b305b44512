"""Print and Copy picture."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPageLayout, QPageSize, QPainter
from PySide6.QtWidgets import QWidget

from searchlab.core.errors import InputError, naming
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.ui.actions import add_action
from searchlab.ui.files import ask_for_target, save_file
from searchlab.ui.jobs import SAVE
from searchlab.ui.printing.dialog import PrintDialog
from searchlab.ui.printing.drawing import Drawing, paint_pages, pdf_of
from searchlab.ui.printing.paper import Printout, page_with, size_of, usual_paper
from searchlab.ui.printing.selection import SelectionFirst
from searchlab.ui.tab import Tab

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

SHARPNESS = 2  # A picture has so many pixels to one of the screen, across and down.


class TabPrinting:
    """Gives a tab both actions. They take the tab as it looks, unless a subclass knows better."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._chosen, self._paper = 0, usual_paper()  # The dialog opens as it was left.
        self.print = add_action(tab, "print", self._open_dialog)
        self.copy = add_action(tab, "copy_picture", self._copy_picture)
        SelectionFirst(tab, self.copy)

    def picture(self) -> Callable[[], QImage]:
        """What is in view now. A worker calls the function, which may be slow."""
        image = _grab(self._tab)
        return lambda: image

    def printouts(self) -> Sequence[Printout]:
        """They too hold what is in view now, whatever happens to the tab afterwards."""
        image = _grab(self._tab)
        size = image.deviceIndependentSize()

        def paint(painter: QPainter) -> None:
            painter.drawImage(QRectF(0, 0, size.width(), size.height()), image)

        def pages(paper_size: QSizeF) -> list[Drawing]:
            return [page_with(Drawing(size, paint), paper_size)]

        return [Printout(_("View"), self._tab.title.lower(), pages)]

    def suggested_folder(self) -> Path:
        return Path.home()

    def check_target(self, path: Path) -> None:
        """Raise an InputError if the PDF may not go there."""
        if path.suffix.lower() != ".pdf":
            message = _("the name must end in one of {suffixes}.")
            with naming(path.name):
                raise InputError(message.format(suffixes=".pdf"))

    def _copy_picture(self) -> None:
        make = self.picture()

        def done(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._tab.say(_("The picture is copied."))

        self._tab.jobs.submit("copy", lambda _progress: make(), done, self._tab.report)

    def _open_dialog(self) -> None:
        dialog = PrintDialog(
            self._tab, self.printouts(), self._chosen, self._paper, self._to_printer, self._to_pdf
        )
        dialog.finished.connect(lambda: self._remember(dialog))
        dialog.open()

    def _remember(self, dialog: PrintDialog) -> None:
        self._chosen, self._paper = dialog.chosen, dialog.paper

    def _to_pdf(self, dialog: PrintDialog) -> None:
        printout, size = dialog.printout, size_of(dialog.paper)
        suggestion = self.suggested_folder() / printout.file_stem
        target = ask_for_target(dialog, _("Save as"), suggestion, {"PDF (*.pdf)": ".pdf"})
        if not target:
            return

        def make(progress: Progress) -> bytes:
            self.check_target(target.path)
            return pdf_of(printout.pages(size), progress)

        dialog.accept()
        save_file(self._tab, target, make)

    def _to_printer(self, dialog: PrintDialog) -> None:
        # Loading this looks for printers, which the launch should not wait for.
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        assert dialog.preview
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(dialog.printout.file_stem)
        printer.setPageSize(QPageSize(dialog.paper))
        if dialog.preview.is_wide:
            printer.setPageOrientation(QPageLayout.Orientation.Landscape)
        question = QPrintDialog(printer, dialog)
        question.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        question.setMinMax(1, dialog.preview.page_count)
        if question.exec():
            work = partial(_print, printer, dialog.printout, size_of(dialog.paper))
            dialog.accept()
            self._tab.jobs.submit(SAVE, work, self._on_printed, self._tab.report)

    def _on_printed(self, _nothing: None) -> None:
        self._tab.say(_("The pages were sent to the printer."))


def _print(printer: "QPrinter", printout: Printout, paper_size: QSizeF, progress: Progress) -> None:
    progress.begin(_("Printing…"))
    pages, wanted = printout.pages(paper_size), printer.pageRanges()
    if not wanted.isEmpty():
        pages = [page for number, page in enumerate(pages, 1) if wanted.contains(number)]
    printer.setFullPage(True)  # Our pages have margins of their own.
    paint_pages(printer, pages, progress)


def _grab(widget: QWidget) -> QImage:
    image = QImage(widget.size() * SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(SHARPNESS)
    widget.render(image)
    return image
