"""The support files are kept in folders by topic, and users get them in one."""

import subprocess
from collections import Counter
from pathlib import Path

import pytest

from hipify import Settings, support, translate_tree
from hipify.report.roundtrip import write_files
from tests.corpus import CASES
from tests.support_headers import HEADERS, write_headers

PLATFORM = b"defined(__HIP_PLATFORM_AMD__)"


def test_no_two_topics_use_one_name():
    # Folded, because Windows and macOS take two such names for one file.
    names = Counter(path.name.lower() for path in Path(support.FOLDER).rglob("*.h"))
    assert names == Counter(HEADERS)


def test_topics_are_those_of_the_corpus():
    topics = {support.paths_by_name()[name].parent.name for name in HEADERS}
    assert topics <= {case.folder.parent.name for case in CASES}


@pytest.mark.parametrize("compiler", [("gcc", "c"), ("g++", "c++")], ids=["c", "c++"])
def test_a_host_compiler_can_read_the_headers_first_under_any_warnings(compiler, toolchain, need, tmp_path):
    """As one file, since most of the time goes into HIP's headers."""
    (tmp_path / "all").write_text("".join(f'#include "{name}"\n' for name in HEADERS))
    flags = [f"-I{write_headers(tmp_path)}", "-isystem", Path(toolchain.prefix, "include"), "-fsyntax-only"]
    flags += ["-Werror", "-Wall", "-Wextra", "-Wpedantic", "-Wcast-qual", "-Wconversion", "-Wshadow"]
    subprocess.run([need(compiler[0]), "-x", compiler[1], *flags, tmp_path / "all"], check=True)


@pytest.mark.parametrize("name", HEADERS)
def test_a_header_settles_the_platform_before_it_tests_it(name):
    before, is_tested, _ = b"".join(support.support_files([name], Settings()).values()).partition(PLATFORM)
    assert not is_tested or b"#define HIPIFY_PLATFORM_H" in before, 'add #include "platform.h"'


def test_an_inline_header_leaves_the_warnings_of_its_file_on():
    assert b"system_header" not in b"".join(support.inline_headers(HEADERS, Settings()).values())


SHARED_WITH_THE_CPU = b"""
#ifdef __CUDACC__
#include <cuda_bf16.h>
#define BOTH __host__ __device__
#else
#define BOTH
#endif
static inline BOTH unsigned char pixel(float x) { return (unsigned char)(x * 255); }
static inline BOTH unsigned mask(int n) { return (1u << n) - 1; }
#ifdef __cplusplus
template <class To, class From> BOTH To convert(From x) { return static_cast<To>(x); }
template <class T> BOTH T unit() { return T{1}; }
int one = convert<int>(unit<float>());
#endif
"""


@pytest.mark.parametrize("compiler", [("gcc", "c"), ("g++", "c++")], ids=["c", "c++"])
def test_code_that_a_cpu_target_shares_compiles_without_rocm(compiler, need, tmp_path):
    kernel = b'#include "shared.h"\n__global__ void k(__nv_bfloat16* x, float2) { *x = pixel(*x); }\n'
    write_files(tmp_path / "in", {"shared.h": SHARED_WITH_THE_CPU, "k.cu": kernel})
    translate_tree(tmp_path / "in", tmp_path / "out")
    header = tmp_path / "out/shared.h"
    assert all(
        name in header.read_text() for name in ("THROUGH_UINT", "SHIFT_COUNT", "castable_to", "braced")
    )
    subprocess.run([need(compiler[0]), "-x", compiler[1], "-fsyntax-only", header], check=True)
