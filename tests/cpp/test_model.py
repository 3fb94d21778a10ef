"""What the model answers. `@(...)` marks the expression that is asked about, and `@` alone a place."""

import pytest

from hipify import Settings
from hipify.cpp.brackets import closing
from hipify.cpp.functions import Space
from hipify.cpp.model import Model
from hipify.cpp.source import Source
from hipify.edits import Span
from hipify.project.plan import make_plan


def read(text, settings=None, graph=None):
    offset = text.index("@")
    source = Source(text.replace("@", "").encode(), "a.cu")
    end = closing(source.code, offset) if text[offset + 1] == "(" else None
    return Model(source, settings or Settings(), graph=graph), Span(offset + 1, end) if end else offset


def spelled(types):
    stars = {"pointer": "*", "array": "[]", "function": "()"}
    return " | ".join(
        sorted(each.name.decode() + "".join(stars[layer.kind] for layer in each.layers) for each in types)
    )


TYPES = {
    "void f(const float4* __restrict__ p) { @(p[1].x); }": "float",
    "struct V { V(); void f(V o) { @(o); } }; V::V() {}": "V",
    "void f() { typedef float4 V; V v; @(v); }": "float4",
    "using A = cuComplex; using B = A*; B b[2]; void f() { @(*b[0]); }": "float2",
    "float v; void f() { { int v; } @(v); }": "float",
    "float v; void f() { for (int v;;) {} if (long v = 1) @(v); }": "long",
    "void g(int v); float v; void f() { @(v); }": "float",
    "void f() { int *a = 0, b, c; @(b); }": "int",
    "void f(int count) { g(2 * count); @(count); }": "int",
    "void f(double2 a) { auto b = a; const auto& c = b; decltype(c) d; @(d); }": "double2",
    "void f(std::vector<int2> all) { for (auto& each : all) @(each); }": "int2",
    "void f(std::vector<CUdeviceptr> all) { auto p = all.back() + 4; @(p); }": "CUdeviceptr",
    "struct B { long m; }; struct D : B { void f() { @(m); } };": "long",
    "struct B { long m; void f(); }; struct D : public B { void g(); }; void D::g() { @(this->m); }": "long",
    "typedef struct { union { int3 i; float f; }; } S; void f(S* s) { @(s->i); }": "int3",
    "typedef struct S S; struct S { char c; }; void f(S s) { @(s.c); }": "char",
    "namespace a { typedef short T; } typedef int T; namespace a { void f(T t) { @(t); } }": "short",
    "namespace a::b { using T = short; } namespace c = a::b; using namespace c; T t = @(t);": "short",
    "namespace a { using T = short; } void f() { using a::T; T t; @(t); }": "short",
    "namespace a { int v; } float v; namespace a { void f() { @(::v); } }": "float",
    "template <class T> struct C; template <> struct C<double> { typedef double2 type; };"
    "template <> struct C<float> { typedef float2 type; }; void f(C<double>::type z) { @(z); }": "double2",
    "template <class T, int N = 2> struct V { T v; }; template <class T> struct V<T*, 4> { T w; };"
    "void f(V<int> a, V<char*, 4> b) { @(a.v * b.w); }": "int",
    "template <class T> using P = T*; void f(P<uint8_t> p) { @(p); }": "unsigned char*",
    "template <class T> T load(const T* p); void f(float3* q) { @(load(q)); }": "float3",
    "int g(int); double g(double); void f() { @(g(1.0)); }": "double",
    "auto g() -> long; void f() { @(g() + 1u); }": "long",
    "void f() { @(threadIdx.x + blockIdx.x * 2); }": "unsigned int",
    "void f(void* p) { @(reinterpret_cast<half*>(p) + 1); }": "__half*",
    "void f(void* p) { @((long unsigned int)p); }": "unsigned long",
    "void f() { @(make_cuComplex(1, 2)); }": "float2",
    "void f(int a) { dim3 grid(a); @(grid); }": "dim3",
    "#define REAL4 float4\nvoid f(REAL4 v) { @(v); }": "float4",
    "#define VEC(t, n) t##n\nvoid f() { VEC(int, 2) v; @(v); }": "int2",
    "#define AT(i) data[i]\nvoid f(short* data) { @(AT(3)); }": "short",
    "#define F(x) { float2 z; @(z); }\n": "float2",
    "short s;\n#define SUM @(s + 1L) + 2\n": "long",
    "float x;\n#define F(x) @(x)\n": "",
    "#ifdef W\ntypedef double T;\n#else\ntypedef float T;\n#endif\nvoid f(T t) { @(t); }": "double | float",
    "#if 0\ntypedef double T;\n#else\ntypedef float T;\n#endif\nvoid f(T t) { @(t); }": "float",
    "#ifdef A\nvoid f(int v) {\n#else\nvoid f(long v) {\n#endif\n@(v); }": "int | long",
    "#ifdef A\nvoid f(int v) { v++;\n#else\nvoid f(long v) { @(v);\n#endif\n }": "long",
    "#define HD __host__ __device__ inline\nHD float f(int v) { return @(v); }": "int",
    "LIB_API LIB_INLINE Other f(int v) { return @(v); }": "int",
    "struct __align__(8) S { int m; }; __global__ void __launch_bounds__(8) k(S s) { @(s.m); }": "int",
    "void f(int2* p) { std::decay_t<decltype(*p)> v; @(v); }": "int2",
    "void f(std::conditional_t<A, int, long> v) { @(v); }": "",
    "#ifndef __CUDACC__\nstruct float2 { int x; };\n#endif\nvoid f(float2 v) { @(v.x); }": "float",
    "void f() { @(unknown); }": "",
    "typedef A B; typedef B A; void f(A a) { @(a); }": "",
    "void f(float4 v) {" + "g(v);" * 500 + "@(v); }": "float4",
}


@pytest.mark.parametrize("text", TYPES, ids=range(len(TYPES)))
def test_type(text):
    model, span = read(text)
    assert spelled(model.types_of(span)) == TYPES[text]


def test_what_a_template_leaves_open_is_dependent():
    model, span = read("template <class T> void f(T* p, typename T::type q) { @(p->a + q); }")
    assert model.type_of(span).is_dependent


VALUES = {
    "#define N (4 << 2)\nconst int m = N / 3; int a[@(m * 2 - 1)];": 9,
    "enum { A = 2, B, C }; constexpr auto n = C; int a[@(n)];": 4,
    "struct S { static constexpr int n = sizeof(double2); }; int a[@(S::n)];": 16,
    "template <int N> struct S { static const int twice = 2 * N; }; int a[@(S<8>::twice)];": 16,
    "int n = 3; int a[@(n)];": None,
    "#ifdef A\n#define N 1\n#else\n#define N 2\n#endif\nint a[@(N)];": None,
    "#define N 1\n#undef N\n#define N 010\nint a[@(N)];": 8,
    "#define N N\nint a[@(N)];": None,
}


@pytest.mark.parametrize("text", VALUES, ids=range(len(VALUES)))
def test_value(text):
    model, span = read(text)
    assert model.value_of(span) == VALUES[text]


BOTH = Space.HOST | Space.DEVICE
SPACES = {
    "__global__ void k() { if (1) { @x; } }": Space.KERNEL,
    "struct S { __device__ S() : m{1} { @x; } };": Space.DEVICE,
    "#define GPU __device__ __forceinline__\n\nfloat f() { @x; }": Space.HOST,
    "__device__ int v;\nfloat f() { @x; }": Space.HOST,
    "#define both __host__ __device__\n#define FN both inline\ntemplate <class T> FN T f() { @x; }": BOTH,
    "#ifdef __CUDACC__\n__host__ __device__\n#endif\nint f() { @x; }": BOTH,
    "#define KERNEL(n) __global__ __launch_bounds__(n)\nKERNEL(64) void k() { @x; }": Space.KERNEL,
    "struct S { __device__ void f(int); }; void S::f(int) { @x; }": Space.DEVICE,
    "template <class T> __device__ T f(const T, T*); template <class U> U f(U, U a[2]) { @x; }": Space.DEVICE,
    "struct S { __device__ ~S(); S(); }; S::~S() { @x; }": Space.DEVICE,
    "struct S { __device__ int f() const; int f(); }; int S::f() { @x; }": Space.HOST,
    "void f() { run([=] __device__ (int i) { @x; }); }": Space.DEVICE,
    "__device__ void f() { auto g = [&] { @x; }; }": Space.DEVICE,
    "#define STEP @x++\n__global__ void k() { STEP; }": Space.KERNEL,
    '__device__ void g() { asm volatile("" :: "r"(v) : "cc"); asm(A ::); }\nint f() { @x; }': Space.HOST,
    "#define STEP @x++\n": None,
    "#define STEP(v) { v++; }\n__global__ void k() { STEP(@x) }": Space.KERNEL,
    "LIB_HOST_DEVICE int f() { @x; }": None,
    "struct S { friend __device__ S operator+(S, S) { @x; } };": Space.DEVICE,
}


@pytest.mark.parametrize("text", SPACES, ids=range(len(SPACES)))
def test_execution_space(text):
    model, offset = read(text)
    assert model.space_at(offset) == SPACES[text]


FROM_CUB = {
    "cub::@WarpScan<int> a;": True,
    "namespace p = ::cub; p::@WarpScan<int> a;": True,
    "namespace p { using namespace cub; } p::@WarpScan<int>::TempStorage a;": True,
    "#define P cub\nP::@WarpScan<int> a;": True,
    "void f() { using namespace cub; @WarpScan<int> a; }": True,
    "using cub::WarpScan; @WarpScan<int> a;": True,
    "void g() { using namespace cub; } void f() { @WarpScan<int> a; }": False,
    "using namespace cub; namespace p { template <class> struct WarpScan {}; @WarpScan<int> a; }": False,
    "other::@WarpScan<int> a;": False,
}


@pytest.mark.parametrize("text", FROM_CUB, ids=range(len(FROM_CUB)))
def test_namespace(text):
    model, offset = read(text)
    assert (b"cub" in model.namespaces_of(offset)) == FROM_CUB[text]


COMPILED = {
    "#if __CUDA_ARCH__ >= 800\n@x\n#endif": False,
    "#ifdef __CUDA_ARCH__\n@x\n#endif": None,
    "#ifdef __CUDACC__\n@x\n#endif": True,
    "#ifdef OTHER\n@x\n#endif": None,
    "#ifdef OFF\n@x\n#endif": False,
    "#if LEVEL > 2 ? ON : 0\n@x\n#endif": True,
    "#ifndef LEVEL\n#define LEVEL 1\n#endif\n#if LEVEL == 1\n@x\n#endif": False,
    "#ifndef OTHER\n#define OTHER 1\n#endif\n#if OTHER\n@x\n#endif": None,
    "#define NEW(v) (CUDART_VERSION >= v * 1000)\n#if NEW(13)\n@x\n#endif": False,
    "#if defined(OTHER)\n#elif ON\n#else\n@x\n#endif": False,
}


@pytest.mark.parametrize("text", COMPILED, ids=range(len(COMPILED)))
def test_branch(text):
    model, offset = read(text, Settings(define=("ON", "LEVEL=3"), undefine=("OFF",)))
    assert model.preprocessor.is_compiled(offset) == COMPILED[text]


def test_calls_lead_to_functions_and_back():
    model, offset = read("int g(int); int g(int, int); void f() { g(1, 2); } int h() { return @g(3); }")
    call = model.syntax.node(offset).parent
    (callee,) = model.callees(call)
    assert len(callee.parameters) == 1
    assert model.callers(callee) == [call]


def in_project(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text.replace("@", ""))
    graph = next(task.context.graph for task in make_plan(tmp_path, Settings()).tasks)
    return read(files["a.cu"], graph=graph)


def test_headers_are_seen_through(tmp_path):
    files = {
        "config.h": "#pragma once\n#define WIDE 1\n#define API __device__\n",
        "types.h": '#include "config.h"\nnamespace app {\n#if WIDE\nusing V = double2;\n#else\n'
        "using V = float2;\n#endif\n}\nusing namespace app;",
        "body.h": "struct Body { V position; };",
        "unused.h": "struct Body { int position; };",
        "a.cu": '#include "types.h"\n#include "body.h"\nAPI void f(Body b) { @(b.position); }',
    }
    model, span = in_project(tmp_path, files)
    assert spelled(model.types_of(span)) == "double2"
    assert model.space_at(span.start) == Space.DEVICE


def test_a_header_that_the_build_skips_says_nothing(tmp_path):
    files = {
        "old.h": "typedef int T;",
        "new.h": "typedef long T;",
        "a.cu": '#if CUDART_VERSION < 9000\n#include "old.h"\n#else\n#include "new.h"\n#endif\nT t = @(t);',
    }
    model, span = in_project(tmp_path, files)
    assert spelled(model.types_of(span)) == "long"


def test_a_name_can_be_looked_up_from_its_leading_colons():
    model, offset = read("int g(int); void f() { @::g(1); }")
    assert [each.name for each in model.lookup(offset)] == [b"g"]
