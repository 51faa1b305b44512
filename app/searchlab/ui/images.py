"""Between arrays, Qt's images and files."""

import io
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage

from searchlab.maze.model import Bytes
from searchlab.maze.vision.large import is_grey

_LAST_FRAME_MS = 2500


def image_of(pixels: Bytes, colours: list[int] | None = None) -> QImage:
    """RGB pixels, or indices into `colours`, as an image that owns its memory."""
    kind = QImage.Format.Format_Indexed8 if colours else QImage.Format.Format_RGB888
    if is_grey(pixels):
        pixels, kind = pixels[..., 0], QImage.Format.Format_Grayscale8
    pixels = np.ascontiguousarray(pixels)
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], kind)
    if colours:
        image.setColorTable(colours)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def blank(width: float, height: float, ratio: float) -> QImage:
    size = round(width * ratio), round(height * ratio)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image


def pixels_of(image: QImage) -> Bytes:
    """The opposite of `image_of`."""
    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    rows = np.frombuffer(rgb.constBits(), np.uint8).reshape(rgb.height(), rgb.bytesPerLine())
    return rows[:, : 3 * rgb.width()].reshape(rgb.height(), rgb.width(), 3).copy()


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG", 85)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def gif_of(frames: Sequence[QImage], frame_ms: int) -> bytes:
    """It loops, and rests on the last frame."""
    from PIL import Image

    def picture(frame: QImage) -> Image.Image:
        return Image.fromarray(pixels_of(frame))

    # One palette for all keeps the colours from flickering, and the file small.
    sample = Image.new("RGB", (frames[0].width(), 2 * frames[0].height()))
    sample.paste(picture(frames[len(frames) // 2]))
    sample.paste(picture(frames[-1]), (0, frames[0].height()))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (picture(f).quantize(palette=palette, dither=Image.Dither.NONE) for f in frames)
    file, durations = io.BytesIO(), [frame_ms] * len(rest) + [_LAST_FRAME_MS]
    first.save(
        file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False
    )
    return file.getvalue()
