"""Which shifts, casts and calls the rules for values touch, and which they leave as plain HIP."""

import pytest

import hipify


def translated(body, head=""):
    kernel = f"__global__ void k(unsigned x, int n, float f, unsigned* p) {{ {body} }}"
    return hipify.translate_source(f"{head}\n{kernel}\n").code


@pytest.mark.parametrize(
    ("body", "is_clamped"),
    [
        ("*p = (1u << n) - 1;", True),
        ("*p = ~0u >> n;", True),
        ("*p = x << (32 - n);", True),
        ("x >>= 32 - n;", True),
        ("const int rest = 32 - n; *p = x >> rest;", True),
        ("*p = x << __clz(x);", True),
        ("*p = x >> threadIdx.x;", True),
        ("int lane = n % 32; lane++; *p = (1u << lane) - 1;", True),
        ("*p = x << n ^ x >> (32 - n);", True),
        ("*p = x << n | x >> (32 - n);", False),
        ("*p = x << n;", False),
        ("struct { unsigned low : 5; } s; s.low >>= 32 - n;", False),
        ("*p = x >> (31 - n);", False),
        ("*p = 1ull << (32 - n);", False),
        ("*p = (1u << (n & 31)) - 1;", False),
        ("int lane = threadIdx.x % warpSize; *p = (1u << lane) - 1;", False),
        ("*p = 1u << threadIdx.x / 32;", False),
    ],
)
def test_a_count_is_clamped_where_it_can_reach_the_width(body, is_clamped):
    assert ("HIPIFY_SHIFT_COUNT" in translated(body)) == is_clamped


def test_a_macro_that_a_condition_uses_calls_nothing():
    head = "#define LOW(n) ((1u << (n)) - 1)\n#if LOW(3) > 2\n#endif"
    assert "HIPIFY_SHIFT_COUNT" not in translated("*p = LOW(n);", head)


@pytest.mark.parametrize(
    ("body", "header", "is_included"),
    [
        ("*p = (unsigned char)f;", "HIPIFY_CONVERSION_H", True),
        ("*p = (unsigned char)fminf(f, 255);", "HIPIFY_CONVERSION_H", False),
        ("*p = (unsigned char)n + (int)f;", "HIPIFY_CONVERSION_H", False),
        ("*p = std::pow(f, 2);", "HIPIFY_DEVICE_MATH_H", True),
        ("*p = pow(f, 2.f) + pow(2.0, n);", "HIPIFY_DEVICE_MATH_H", False),
        ("float y1 = f, norm = y1; *p = norm;", "HIPIFY_DEVICE_MATH_H", False),
    ],
)
def test_a_header_comes_only_where_it_changes_a_value(body, header, is_included):
    assert (header in translated(body)) == is_included


@pytest.mark.parametrize(("static", "is_aligned"), [("__shared__ int first;", True), ("", False)])
def test_dynamic_shared_memory_is_aligned_behind_static(static, is_aligned):
    assert ("aligned(16)" in translated(f"{static} extern __shared__ char rest[];")) == is_aligned


@pytest.mark.parametrize("is_own", [True, False])
def test_a_projects_own_limits_of_half_are_not_defined_again(is_own):
    head = (
        "#include <cub/cub.cuh>\n#include <cuda_fp16.h>\nusing Reduce = cub::DeviceReduce;\n__half* data;\n"
    )
    own = "template <> struct std::numeric_limits<__half> {};" * is_own
    assert ("HIPIFY_CUB_LIMITS_H" in translated("", head + own)) != is_own
