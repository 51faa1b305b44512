"""Between Qt's images and files."""

import io
from collections.abc import Sequence

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

_LAST_FRAME_MS = 2500


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG", 85)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def gif_of(frames: Sequence[QImage], frame_ms: int) -> bytes:
    """It loops, and rests on the last frame."""
    from PIL import Image

    def picture(frame: QImage) -> Image.Image:
        rgb = frame.convertToFormat(QImage.Format.Format_RGB888)
        size, pixels = (rgb.width(), rgb.height()), bytes(rgb.constBits())
        return Image.frombytes("RGB", size, pixels, "raw", "RGB", rgb.bytesPerLine())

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
