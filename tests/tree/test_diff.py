"""Unified diffs."""

import difflib
import random
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hipify.project.diff import unified_diff

LINES = st.lists(st.sampled_from([b"a\n", b"b\n", b"c\r\n", b"\xff\n"]), max_size=30)


@given(LINES, LINES)
def test_short_files_give_what_difflib_gives(old, new):
    expected = b"".join(difflib.diff_bytes(difflib.unified_diff, old, new, b"a", b"b"))
    assert unified_diff(b"".join(old), b"".join(new), "a", "b") == expected


@pytest.mark.parametrize("kinds_of_line", [3, 10**9])
def test_a_long_file_with_many_changes_gives_a_small_patch_that_applies(tmp_path, need, kinds_of_line):
    chance = random.Random(1)
    old = [b"%d\n" % chance.randrange(kinds_of_line) for _ in range(40_000)]
    new = [b"added\n", *(b"changed\n" if index % 10 == 0 else line for index, line in enumerate(old))]
    patch = unified_diff(b"".join(old), b"".join(new), "a/f", "b/f")
    assert patch.count(b"\n-") == 4_000
    (tmp_path / "f").write_bytes(b"".join(old))
    subprocess.run([need("git"), "apply"], input=patch, cwd=tmp_path, check=True)
    assert (tmp_path / "f").read_bytes() == b"".join(new)
