from hypothesis import given
from hypothesis import strategies as st

from hipify.diagnostics import Diagnostic
from hipify.report.alignment import align
from hipify.report.origins import at_source

lines = st.lists(
    st.sampled_from(["", "}", "a;", "b;", "cudaFree(p);", "hipFree(p);", "c;", "d;"]), max_size=12
)


@given(lines, lines)
def test_every_line_appears_once_and_in_order(old, new):
    pairs = align(old, new)
    assert [left for left, _ in pairs if left is not None] == list(range(len(old)))
    assert [right for _, right in pairs if right is not None] == list(range(len(new)))


def test_a_changed_line_finds_its_partner_among_added_ones():
    old = ["#include <cuda_runtime.h>", "cudaError_t e;"]
    new = [
        "#define HIPBLAS_V2",
        "#include <hip/hip_runtime.h>",
        '#include "hipify_support/warp.h"',
        "hipError_t e;",
    ]
    assert align(old, new) == [(None, 0), (0, 1), (None, 2), (1, 3)]
    assert align(new, old) == [(0, None), (1, 0), (2, None), (3, 1)]


def test_a_long_prologue_before_a_file_with_no_equal_line():
    old = [f"cudaFree(p{n});" for n in range(20_000)]
    new = [f"// support {'x' * n}" for n in range(100)] + [f"hipFree(p{n});" for n in range(20_000)]
    assert align(old, new)[100:] == [(n, n + 100) for n in range(20_000)]


def test_places_go_back_to_the_source():
    old = ["int a;", "cudaFree(p); oops;"]
    new = ["#include <hip/hip_runtime.h>", "int a;", "hipFree(p); oops;"]
    places = {(1, 10): (1, 1), (2, 5): (1, 5), (3, 1): (2, 1), (3, 13): (2, 14), (9, 9): (2, 1)}
    errors = [Diagnostic("a.cu", *place, "error", "verify-failed", "") for place in places]
    assert [(found.line, found.column) for found in at_source(errors, old, new)] == list(places.values())
