"""Unified diffs."""

import difflib
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hipify.project.diff import unified_diff
from hipify.project.matching import LineMatcher
from tests.tree.helpers import CUDA, NEEDS_SUPPORT, read, run, write

LINES = st.lists(st.sampled_from([b"a\n", b"b\n", b"c\r\n", b"\xff\n"]), max_size=30)


@given(LINES, LINES)
def test_the_matched_lines_turn_one_side_into_the_other(old, new):
    blocks = LineMatcher(old, new).get_opcodes()
    assert [
        line for kind, a, b, c, d in blocks for line in (old[a:b] if kind == "equal" else new[c:d])
    ] == new


def test_a_translation_gives_the_patch_that_difflib_gives():
    old = [b"#pragma once\n", *(b"int a%d;\n" % n for n in range(20)), b"cudaFree(p);\n", b"}\n"]
    new = [old[0], b"#include <hip/hip_runtime.h>\n", *old[1:-2], b"hipFree(p);\n", old[-1]]
    expected = b"".join(difflib.diff_bytes(difflib.unified_diff, old, new, b"a", b"b"))
    assert unified_diff(b"".join(old), b"".join(new), "a", "b") == expected


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("tool", [("git", "apply"), ("patch", "-p1")])
@pytest.mark.parametrize("options", [(), ("--rename",)])
def test_a_patch_applies_whatever_the_files_are_called(src, out, need, tool, options):
    stems = [
        "a\tb",
        "a\nb",
        "a\rb",
        'a"b',
        '"a"',
        "a\\b",
        "a b",
        " a",
        "a b/c d",
        "a /b\t c",
        "é",
        "\udce9",
        "-a",
    ]
    write(src, {f"{stem}.cu": CUDA for stem in stems} | {"only renamed.cu": CUDA, "x y/w.cuh": NEEDS_SUPPORT})
    run("translate", src, "-o", out, *options)
    patch = run("translate", src, "--diff", *options).stdout
    subprocess.run([need(tool[0]), tool[1]], input=patch, cwd=src, check=True)
    assert read(src) == read(out)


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
