import sys

import pytest

from searchlab.core import region
from searchlab.core.sheet import sheet_bytes


def sheet():
    return sheet_bytes([["a", 1.5]]).decode("utf-8-sig").strip()


@pytest.mark.parametrize(
    ("decimal", "separator", "row"),
    [(",", ";", "a;1,5"), (".", ",", "a,1.5"), (".", ";", "a;1.5"), (",", ",", "a;1,5")],
)
def test_on_windows_a_sheet_follows_the_region_in_any_language(
    decimal, separator, row, russian, monkeypatch
):
    monkeypatch.setattr(region, "_windows_setting", {"sDecimal": decimal, "sList": separator}.get)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert sheet() == row


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps the region in its registry.")
@pytest.mark.parametrize(("name", "row"), [("C", "a,1.5"), ("xx_YY", "a;1,5")])
def test_elsewhere_the_language_decides_only_if_the_region_is_unknown(
    name, row, russian, monkeypatch
):
    monkeypatch.setattr(region, "_unix_region", lambda: name)
    assert sheet() == row
