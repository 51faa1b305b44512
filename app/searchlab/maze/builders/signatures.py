"""What a file's first bytes say. This needs no picture library, so text opens without one."""

import re

# How the formats begin that Pillow reads for us. PPM includes PGM and PBM.
_LOOSE = re.compile(rb"\x89PNG|\xff\xd8|GIF8|BM|RIFF|II|MM|P[0-9fy]")
_SURE = re.compile(
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8|BM....\0\0|RIFF....WEBP|II\*\0|MM\0\*|P[1-6]\r?\n[#\d]"
)
_HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")
# Only an XML declaration, comments and a document type may stand before the first tag.
_SVG = re.compile(r"(?s)\s*(?:<[?!](?:--.*?--|[^>\[]*+(?:\[.*?\])?)>\s*)*+<(?:\w+:)?svg[\s>]")


def may_be_picture(data: bytes) -> bool:
    return bool(_LOOSE.match(data)) or is_heic(data) or is_pdf(data) or is_svg(data)


def is_surely_picture(data: bytes) -> bool:
    """Then a file that cannot be decoded is damaged, and is not some other kind."""
    return bool(_SURE.match(data)) or is_heic(data)


def is_heic(data: bytes) -> bool:
    return data.startswith(_HEIC_BRANDS, 4)


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip().startswith(b"%PDF-")


def is_svg(data: bytes) -> bool:
    # Without its zero bytes and its mark, the beginning of UTF-16 reads as ASCII too.
    beginning = data[:8192].replace(b"\0", b"").decode("ascii", errors="ignore")
    return bool(_SVG.match(beginning))
