"""From a file's bytes to upright RGB pixels, whatever the file is called."""

import io
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, suppress

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, PngImagePlugin

from searchlab.core.errors import InputError
from searchlab.core.files import MAX_FILE_BYTES
from searchlab.core.i18n import _
from searchlab.core.work import Cancelled, Progress
from searchlab.maze.builders.base import check_page
from searchlab.maze.builders.signatures import is_heic, is_pdf, is_surely_picture, is_svg
from searchlab.maze.builders.svg import png_of_svg
from searchlab.maze.model import Bytes, MazeError, check_size
from searchlab.maze.vision.large import Box, as_rgb, tiles

Image.MAX_IMAGE_PIXELS = None  # `check_size` is the limit.
# Editors may leave many megabytes of notes in a PNG. Pillow's own limit is one.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = MAX_FILE_BYTES
# Smaller blocks may stay with the process once they are freed.
Image.core.set_block_size(64 * 2**20)  # type: ignore[attr-defined]
warnings.filterwarnings("ignore", module=r"PIL\.")  # Odd metadata is no concern of the user's.

MAX_TIFF_PAGES = 1000
_FORMATS = ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM"]  # PPM includes PGM and PBM.
_JPEG_START, _JPEG_SCAN, _JPEG_END = b"\xff\xd8", b"\xff\xda", b"\xff\xd9"
_LONG_SIDE = 2400  # Pixels of a PDF or an SVG, whatever size it claims. About 200 dpi on A4.
_pdfium_lock = threading.Lock()  # PDFium is not thread-safe, even across documents.

with suppress(ImportError):
    import pillow_heif

    pillow_heif.register_heif_opener()
    _FORMATS.append("HEIF")


class _Watched(io.BytesIO):
    """Pillow decodes in one call, but reads as it goes, and that is our chance to stop it."""

    def __init__(self, data: bytes, progress: Progress) -> None:
        super().__init__(data)
        self._progress = progress

    def read(self, size: int | None = -1) -> bytes:
        self._progress.check()
        return super().read(size)


def decode_picture(data: bytes, page: int, progress: Progress) -> tuple[Bytes, int] | None:
    """The pixels and the number of pages, or None if this is no picture."""
    if is_pdf(data):
        return _render_pdf(data, page, progress)
    if is_svg(data):
        data = png_of_svg(data, _LONG_SIDE, progress)
    if is_heic(data) and "HEIF" not in _FORMATS:
        raise MazeError(
            _("HEIC photos need an extra: run `pip install pillow-heif`, or save it as a JPEG.")
        )
    try:
        if data.startswith(_JPEG_START) and data.rfind(_JPEG_END) < data.rfind(_JPEG_SCAN):
            return _decode_unended_jpeg(data, page, progress)
        return _decode(data, page, progress)
    except (InputError, Cancelled, MemoryError):
        raise
    except Exception as error:  # A damaged header trips Pillow in all kinds of ways.
        if not is_surely_picture(data):
            return None
        raise MazeError(_("the picture is damaged or cut short.")) from error


def _decode(data: bytes, page: int, progress: Progress) -> tuple[Bytes, int]:
    with Image.open(_Watched(data, progress), formats=_FORMATS) as image:
        pages = _count_pages(image) if image.format == "TIFF" else 1
        check_page(page, pages)
        image.seek(page - 1 if image.format == "TIFF" else image.tell())
        check_size(*image.size)
        ImageOps.exif_transpose(image, in_place=True)
        return _pixels(image, progress), pages


def _decode_unended_jpeg(data: bytes, page: int, progress: Progress) -> tuple[Bytes, int]:
    """Some cameras leave out the end marker. If more is missing, filler changes the pixels."""
    pixels, pages = _decode(data + _JPEG_END, page, progress)
    filled, _pages = _decode(data + bytes(range(255)) * 8 + _JPEG_END, page, progress)
    if not np.array_equal(pixels, filled):
        raise MazeError(_("the picture is damaged or cut short."))
    return pixels, pages


def _count_pages(tiff: Image.Image) -> int:
    """Each page says only where the next one is, and a long chain takes ever longer to follow."""
    for index in range(1, MAX_TIFF_PAGES + 1):
        try:
            tiff.seek(index)
        except EOFError:
            return index
    raise MazeError(_("the TIFF is over the limit of {:,} pages.").format(MAX_TIFF_PAGES))


def _pixels(image: Image.Image, progress: Progress) -> Bytes:
    """Eight-bit RGB. Converting all at once would take four times the memory, and hold the GIL."""
    width, height = image.size
    on_paper = _converter(image)

    def parts() -> Iterator[tuple[Box, Image.Image]]:
        for ys, xs in tiles((height, width)):
            progress.check()
            yield (ys, xs), on_paper(image.crop((xs.start, ys.start, xs.stop, ys.stop)))

    grey = np.empty((height, width), np.uint8)
    for box, part in parts():
        red, *others = map(np.asarray, part.split())
        if not all(np.array_equal(red, other) for other in others):
            break
        grey[box] = red
    else:
        if grey.max() == 1:  # An array of zeros and ones that was saved as it is would be black.
            grey *= 255
        return as_rgb(grey)
    colour = np.empty((height, width, 3), np.uint8)
    for box, part in parts():
        colour[box] = np.asarray(part)
    return colour


def _converter(image: Image.Image) -> Callable[[Image.Image], Image.Image]:
    """What makes a part of the picture grey or RGB, with paper showing where it is transparent."""
    if image.mode.startswith(("I", "F")):  # Deep greys, which `convert` would clip.
        scale = 255 / max(float(_levels(image).max()), 1)
        return lambda part: Image.fromarray((_levels(part) * scale).astype(np.uint8))
    if not image.has_transparency_data:
        return lambda part: part.convert("L" if image.mode in ("1", "L") else "RGB")
    pixels = np.asarray(image.resize((509, 509), Image.Resampling.NEAREST).convert("RGBA"))
    ink = pixels[pixels[..., 3] > 127, :3]
    only_pale_ink = len(ink) > 0 and np.percentile(ink.min(axis=1), 5) > 200

    def on_paper(part: Image.Image) -> Image.Image:
        paper = Image.new("RGB", part.size, "black" if only_pale_ink else "white")
        paper.paste(part := part.convert("RGBA"), mask=part)
        return paper

    return on_paper


def _levels(deep: Image.Image) -> NDArray[np.float32]:
    return np.nan_to_num(np.asarray(deep, np.float32)).clip(0)


def _render_pdf(data: bytes, page: int, progress: Progress) -> tuple[Bytes, int]:
    import pypdfium2

    try:
        with _pdfium_lock, closing(pypdfium2.PdfDocument(data)) as pdf:
            check_page(page, len(pdf))
            sheet = pdf[page - 1]
            bitmap = sheet.render(_LONG_SIDE / max(sheet.get_size()))
            return _pixels(bitmap.to_pil(), progress), len(pdf)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise MazeError(_("the PDF is locked with a password. Save an open copy.")) from error
        raise MazeError(_("the PDF is damaged or cut short.")) from error
