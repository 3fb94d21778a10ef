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


@pytest.mark.parametrize(
    "build",
    [
        {"CMakeLists.txt": "add_library(k gen/k.cu)\n"},
        {"CMakeLists.txt": 'set(all "${PROJECT_SOURCE_DIR}/gen/${name}.cu")\n'},
        {"CMakeLists.txt": "file(GLOB_RECURSE all *.cu)\n"},
        {"Makefile": "SOURCES=$(wildcard gen/*.cu)\n"},
        {"setup.py": "sources = ['gen/k.cu']\n"},
    ],
)
@pytest.mark.parametrize(
    "hider", [".gitignore", "gen/CMakeCache.txt", "gen/CMakeFiles/id.cu", ".hipifyignore"]
)
def test_a_source_that_the_build_names_is_translated_or_reported(translate, out, build, hider):
    report = translate(build | {"gen/k.cu": CUDA, hider: "gen/\n"})
    reported = [path for path, code in codes(report) if code == "source-left-out"]
    expected = (None, [*build]) if hider == ".hipifyignore" else (HIP, [])
    assert (read(out).get("gen/k.cu"), reported) == expected
    assert not (out / "gen/CMakeFiles").exists()


def test_an_ignored_subdirectory_of_the_build_is_followed(translate, out):
    cmake = {
        "CMakeLists.txt": "add_subdirectory(lib) # lib/old.cu",
        "lib/CMakeLists.txt": "add_library(k k.cu)",
    }
    translate(cmake | {".gitignore": "lib", "lib/k.cu": CUDA, "lib/old.cu": CUDA})
    assert read(out).keys() == {*cmake, ".gitignore", "lib/k.cu"}


def test_sources_beside_a_stray_cache_are_reported_and_a_real_build_is_not(translate):
    files = ["src/CMakeCache.txt", "src/k.cu", "build/CMakeCache.txt", "build/config.h"]
    assert codes(translate(dict.fromkeys(files, ""))) == [("src", "source-left-out")]
