"""Fragments keep NVIDIA's layout wherever a program could tell it from another."""

import pytest

import hipify

HEAD = """#include <mma.h>
using namespace nvcuda;
using Sums = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;
struct Tile { float x[4]; };
"""
KERNEL = """__global__ void k(float* p, float4 v, Tile t) {
  Sums s, many[2];
  wmma::fragment<wmma::accumulator, 16, 16, 16, half> h;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
  %s
}
"""
EACH = "for (int i = 0; i < s.num_elements; ++i) "


def is_free(folder, statement="", header=""):
    (folder / "cuda").mkdir()
    (folder / "cuda/helpers.h").write_text(header)
    (folder / "cuda/main.cu").write_text(HEAD + '#include "helpers.h"\n' + KERNEL % statement)
    hipify.translate_tree(folder / "cuda", folder / "hip")
    return "wmma_any_layout.h" in (folder / "hip/main.cu").read_text()


@pytest.mark.parametrize(
    "statement",
    [
        "p[threadIdx.x] = v.x + t.x[2];",
        EACH + "s.x[i] = 2 * s.x[i] + many[1].x[i] * v.x;",
        EACH + "h.x[i] = __float2half(s.x[i]);",
        EACH + "{ float t = s.x[i]; if (t < 0) t = 0; s.x[i] = t; }",
        "for (int n = 0; n < 2; n++) for (int i = 0; i < many[n].num_elements; i++) many[n].x[i] *= p[n];",
        "for (int i = 0; i < Sums::num_elements; i += 1) s.x[i] = 0;",
        "for (int i = 0; i < 8; i++) s.x[i] = 0;",
        "for (int i = 0; i < a.num_elements; i++) a.x[i] = __hneg(a.x[i]);",
        "\n#if 0\ns.x[1] = 0;\n#endif",
    ],
)
def test_code_that_treats_all_elements_alike_frees_the_layout(statement, tmp_path):
    assert is_free(tmp_path, statement)


@pytest.mark.parametrize(
    "statement",
    [
        "s.x[0] = 1;",
        "p[0] = s.num_elements;",
        EACH + "s.x[i] *= p[i / 2 % 2];",
        EACH + "p[threadIdx.x] += s.x[i];",
        EACH + "v.x = fmaxf(v.x, s.x[i]);",
        EACH + 'printf("%f", s.x[i]);',
        EACH + "s.x[i] -= s.x[0];",
        EACH + "{ if (s.x[i] < 0) break; s.x[i] = 0; }",
        EACH + "a.x[i] = h.x[i];",
        "for (int i = 0; i < 4; i++) s.x[i] = 0;",
        "for (int i = 0; i < 8; i++) a.x[i] = 0;",
        "for (int i = 1; i < s.num_elements; i++) s.x[i] = 0;",
        "for (int i = 0; i < s.num_elements; i += 2) s.x[i] = 0;",
        "for (int i = 0; i < s.num_elements / 2; i++) s.x[i] = 0;",
        "float* all = s.x;",
        "unsigned* words = (unsigned*)&a;",
        "float4* both = reinterpret_cast<float4*>(many);",
        "Tile& first = (Tile&)s;",
        "union { Sums whole; float parts[8]; } u;",
    ],
)
def test_code_that_tells_elements_apart_keeps_nvidias(statement, tmp_path):
    assert not is_free(tmp_path, statement)


COPY = "{ for (int i = 0; i < d.num_elements; ++i) d.x[i] = c.x[i]; }"


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("template <class F> void f(F& d, F& c) " + COPY, True),
        ("template <class F, class G> void f(F& d, G& c) " + COPY, False),
        ("template <class F> float first(F& f) { return f.x[0]; }", False),
        ("template <class F> int* words(F& f) { return (int*)f.x; }", False),
        ("#define FIRST(f) f.x[0]\n", False),
    ],
)
def test_a_header_counts_too(header, expected, tmp_path):
    assert is_free(tmp_path, header=header) == expected
