import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from searchlab.maze import MazeError
from searchlab.maze.builders import decoding
from tests.maze.drawing import draw
from tests.support import blueprint_of

DRAWING = draw(rooms=(5, 3))
IMAGE = Image.fromarray(DRAWING.pixels)
WALLS = DRAWING.pixels[..., 0] == 0


def encoded(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def transparent(ink):
    pixels = np.full((*WALLS.shape, 4), ink, np.uint8)  # The hidden colour is the ink's, too.
    pixels[..., 3] = WALLS * 255
    return Image.fromarray(pixels)


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(IMAGE.rotate(90, expand=True), "JPEG", exif=exif)


def deep(floor, wall):
    return Image.fromarray(np.where(WALLS, wall, floor).astype(np.uint16))


# HEIC is an extra, which the tests need only if it is installed.
KINDS = [kind for kind in decoding._FORMATS if kind != "PPM"]
FORMS = {
    **{kind: encoded(IMAGE, kind) for kind in KINDS},
    "PPM": encoded(IMAGE, "PPM"),
    "PGM": encoded(IMAGE.convert("L"), "PPM"),
    "PBM": encoded(IMAGE.convert("1"), "PPM"),
    "EXIF rotation": turned(),
    "1-bit": encoded(IMAGE.convert("1"), "PNG"),
    "palette": encoded(IMAGE.convert("P"), "PNG"),
    "16-bit PNG": encoded(deep(60_000, 9000), "PNG"),
    "12 bits in a TIFF": encoded(deep(4095, 300), "TIFF"),
    "CMYK": encoded(IMAGE.convert("CMYK"), "JPEG"),
    "transparent floor": encoded(transparent(0), "PNG"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_upright_walls(form):
    assert np.array_equal(blueprint_of(FORMS[form]).picture[..., 1] < 128, WALLS)


def test_white_walls_on_a_transparent_floor_stay_visible():
    picture = blueprint_of(encoded(transparent(255), "PNG")).picture
    assert np.array_equal(picture[..., 1] > 128, WALLS)


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_a_page_can_be_chosen(kind):
    data = encoded(
        Image.new("RGB", (90, 90), "white"), kind, save_all=True, append_images=[IMAGE.copy()]
    )
    first, second = blueprint_of(data), blueprint_of(data, page=2)
    assert (first.pages, first.picture.min()) == (2, 255)
    assert (second.picture[..., 1] < 128).mean() == pytest.approx(WALLS.mean(), abs=0.01)
    with pytest.raises(MazeError, match="no page 3: the file has 2 pages"):
        blueprint_of(data, page=3)


@pytest.mark.parametrize("kind", [*KINDS, "PPM", "PDF"])
@pytest.mark.parametrize("kept", [20, 0.6])
def test_a_truncated_file_is_named_as_such(kind, kept):
    data = encoded(IMAGE, kind)
    with pytest.raises(MazeError, match="damaged or cut short"):
        blueprint_of(data[: kept if kept > 1 else int(len(data) * kept)])


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF"])
def test_damage_gives_a_picture_or_a_message(kind):
    rng, refused = np.random.default_rng(0), 0
    for _ in range(40):
        data = np.frombuffer(FORMS[kind], np.uint8).copy()
        data[rng.integers(0, 180, 4)] = rng.integers(0, 256, 4)
        try:
            assert blueprint_of(data.tobytes()).picture.shape[2] == 3
        except MazeError:
            refused += 1
    assert refused


def test_a_locked_pdf():
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>" % (b"o" * 32, b"u" * 32)
    data = encoded(IMAGE, "PDF").replace(b"/Root ", lock + b"/Root ")
    with pytest.raises(MazeError, match="locked with a password"):
        blueprint_of(data)


def test_heic_without_the_extra(monkeypatch):
    monkeypatch.setattr(decoding, "_FORMATS", ["PNG"])
    with pytest.raises(MazeError, match="pillow-heif"):
        blueprint_of(b"\0\0\0\x18ftypheic" + bytes(100))


def test_a_giant_picture_is_refused_from_its_header():
    header = b"IHDR" + struct.pack(">II", 60_000, 50_000) + FORMS["PNG"][24:29]
    data = FORMS["PNG"][:12] + header + struct.pack(">I", zlib.crc32(header)) + FORMS["PNG"][33:]
    with pytest.raises(MazeError, match="60000×50000 is over the limit"):
        blueprint_of(data)


@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_a_picture_of_zeros_and_ones_is_black_and_white(mode):
    image = Image.fromarray((~WALLS).astype(np.uint8)).convert(mode)
    assert np.array_equal(blueprint_of(encoded(image, "PNG")).picture, DRAWING.pixels)


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_without_its_end_marker_opens_but_one_that_lacks_more_does_not(progressive):
    data = encoded(IMAGE, "JPEG", progressive=progressive)
    assert np.array_equal(blueprint_of(data[:-2]).picture, blueprint_of(data).picture)
    with pytest.raises(MazeError, match="damaged or cut short"):
        blueprint_of(data[:-200])


@pytest.mark.parametrize("kind", ["text", "profile"])
def test_a_png_with_megabytes_of_metadata_opens(kind):
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", "x" * 70 * 2**20 if kind == "text" else "", zip=True)
    data = encoded(IMAGE, "PNG", pnginfo=notes, icc_profile=bytes(3 * 2**20 * (kind != "text")))
    assert np.array_equal(blueprint_of(data).picture, blueprint_of(encoded(IMAGE, "PNG")).picture)
