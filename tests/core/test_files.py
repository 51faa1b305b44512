import errno
import os
import tracemalloc

import pytest

from searchlab.core import files
from searchlab.core.errors import InputError

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes or resource limits")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "kept.png").write_bytes(b"old")
    return tmp_path / "kept.png"


def test_a_full_disk_leaves_the_old_file_whole(old, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        files.write_bytes(old, b"new")
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"old", [old])


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 300 MB"):
        files.read_bytes(tmp_path / "huge")


def test_reading_a_small_file_sets_little_memory_aside(old):
    tracemalloc.start()
    data = files.read_bytes(old)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert data == b"old" and peak < 5 * files.MB


@posix
def test_a_write_that_fails_partway_leaves_the_old_file_whole(old):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, before[1]))
    try:
        with pytest.raises(InputError, match="cannot be saved"):
            files.write_bytes(old, bytes(100_000))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"old", [old])


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        files.write_bytes(old, b"new")
    assert old.read_bytes() == b"old"


def test_a_read_only_folder_leaves_the_old_file_whole(old):
    old.parent.chmod(0o555)
    if os.access(old.parent, os.W_OK):
        pytest.skip("this user may write anywhere")
    with pytest.raises(InputError, match="Permission denied"):
        files.write_bytes(old, b"new")
    assert old.read_bytes() == b"old"


@posix
def test_a_link_and_the_permissions_survive_a_save(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old.name)
    files.write_bytes(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o640,
    )


@posix
def test_a_pipe_is_not_replaced_by_a_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not a file"):
        files.write_bytes(tmp_path / "pipe", b"new")
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "utf-16"])
def test_letters_that_come_only_after_megabytes_of_ascii_are_decoded(encoding):
    text = "#### ####\n" * 300_000 + "Выход из лабиринта находится справа.\n"
    assert files.open_text(text.encode(encoding)).read() == text
