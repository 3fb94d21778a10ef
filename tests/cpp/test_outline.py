"""What a file's words show with no parse, and the names that lead to a type."""

import pytest

from hipify import Settings
from hipify.cpp.leads import names_leading_to
from hipify.cpp.model import Model
from hipify.cpp.outline import Outline
from hipify.cpp.source import Source


def outline(text):
    return Outline(Source(text.encode(), "a.cu"))


@pytest.mark.parametrize(
    ("text", "bodies"),
    [
        ("int f(int a) const noexcept { x; }", [" x; "]),
        ("struct node* next(struct node* of) { x; }", [" x; "]),
        ("namespace a { struct S { void f() { if (a) { x; } } }; }", [" if (a) { x; } "]),
        ("struct ALIGNED(16) { int x; };", []),
        ("struct __align__(16) S : B<f(1)> { int x; };", []),
        ("#if A\nvoid f(int a) {\n#else\nvoid f() {\n#endif\nx; }", ["x;"]),
    ],
)
def test_only_the_braces_of_functions_hide_names(text, bodies):
    found = outline(text).function_bodies
    assert len(list(found)) == len(bodies)
    assert all(
        text[start:end].rstrip().endswith(body.rstrip())
        for (start, end), body in zip(found, bodies, strict=True)
    )


def test_a_file_is_indexed_by_what_other_files_can_see():
    keys = outline("#define N 4\ntypedef float4 V;\nhalf scale(int by) { double local; }").keys()
    assert {b"#N", b"V", b"=V", b"scale", b"@float4", b"@half"} <= keys
    assert not {b"by", b"local", b"@local", b"@double", b"float4"} & keys


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("typedef half H; using G = H; G g; int i;", "half H G g"),
        ("struct S { half h; int i; }; half load(int at);", "half S h load"),
        ("#define REAL half\nREAL r;\n#define FIRST r\n#define N 4\n", "half REAL r FIRST"),
        ("void f() { half local; }", "half"),
        ("auto make() { return half(); }", "half make"),
    ],
)
def test_the_names_that_lead_to_a_type(text, names):
    model = Model(Source(text.encode(), "a.cu"), Settings())
    assert names_leading_to(model, [b"half"]) == set(names.encode().split())


@pytest.mark.parametrize(
    ("text", "is_host"),
    [
        ("__global__ void k() {} void f() { @ }", True),
        ("__device__ int g(); struct S { __device__ void h(); void f() { @ } };", True),
        ("__device__ void f() { @ }", False),
        ("void f() { run([] __device__() { @ }); }", False),
        ("#define BOTH __host__ __device__\n#define API BOTH\nAPI void f() { @ }", False),
        ("UNKNOWN_API void f() { @ }", False),
        ("struct S { __device__ void f(); }; void S::f() { @ }", False),
        ("void f() {\n#define STEP @\n}", False),
    ],
)
def test_words_show_a_host_function_only_where_no_qualifier_can_reach_it(text, is_host):
    model = Model(Source(text.replace("@", "x;").encode(), "a.cu"), Settings())
    assert model.is_plainly_host(text.index("@")) == is_host
