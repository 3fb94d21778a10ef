"""Ignore files leave files out. Patterns choose which of the rest are translated."""

import pytest

from hipify import HipifyError
from tests.tree.helpers import CUDA, HIP, codes, read


def test_ignore_files_nest_and_hipifyignore_wins(translate, out):
    rules = {
        ".gitignore": "*.gen.cu\n/top/\n!\n",
        "sub/.gitignore": "!kept.gen.cu\n",
        ".hipifyignore": "data\n!mine.gen.cu\n",
    }
    left_out = [
        "a.gen.cu",
        "top/a.cu",
        "sub/b.gen.cu",
        "sub/data/a.cu",
        ".git/a.cu",
        "b/CMakeCache.txt",
        "b/a.cu",
    ]
    kept = ["sub/kept.gen.cu", "sub/top/a.cu", "mine.gen.cu"]
    translate(rules | dict.fromkeys(left_out + kept, CUDA))
    assert read(out) == rules | dict.fromkeys(kept, HIP)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_ignore_file_from_windows(translate, encoding):
    report = translate({".gitignore": "é.cu\r\nb.cu\r\n".encode(encoding), "é.cu": "", "b.cu": ""})
    assert [file.source for file in report.files] == [".gitignore"]


def test_an_included_file_that_only_git_ignores_is_translated(translate, out):
    translate({".gitignore": "gen/\n", "a.c": '#include "gen/a.h"\n', "gen/a.h": CUDA, "gen/b.h": CUDA})
    assert sorted(read(out)) == [".gitignore", "a.c", "gen/a.h"]
    assert read(out)["gen/a.h"] == HIP


def test_an_included_file_that_is_left_out_is_reported_at_its_line(translate, out):
    report = translate({".hipifyignore": "gen/\n", "a.c": '\n#include "gen/a.h"\n', "gen/a.h": CUDA})
    assert codes(report) == [("a.c", "include-not-translated")]
    assert report.diagnostics[0].line == 2
    assert "gen/a.h" not in read(out)


def test_files_that_patterns_do_not_select_are_copied(translate, out):
    files = {"src/a.cu": CUDA, "src/vendor/b.cu": CUDA, "c.cu": CUDA}
    translate(files, include=("src/",), exclude=("vendor",), rename=True)
    assert read(out) == {"src/a.hip": HIP, "src/vendor/b.cu": CUDA, "c.cu": CUDA}


def test_a_malformed_pattern_is_refused(translate):
    with pytest.raises(HipifyError, match="not a valid gitignore pattern"):
        translate(exclude=("a\\",))
