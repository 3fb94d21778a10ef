"""Generated sources keep the round-trip laws, and bytes outside the edits never change."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.helpers import translate

NAMES = {
    b"cudaMalloc": b"hipMalloc",
    b"cudaStream_t": b"hipStream_t",
    b"cuModuleLoad": b"hipModuleLoad",
    b"cufftPlan1d": b"hipfftPlan1d",
}
HEADS = [
    b"// Licence\n",
    b"\n",
    b"#pragma once\n",
    b"#include <cuda_runtime.h>\n",
    b'#include "cuda_runtime.h"\n',
    b"#include <cuda.h>\n",
    b"#include <vector>\n",
    b'#include "mine.h"\n',
    b"#include <cublas_v2.h>\n",
    b"#include <cooperative_groups/reduce.h>\n",
]
STATEMENTS = [
    b"cudaError_t cudaError = cudaFree(p);",
    b"CUresult r = cuModuleLoad(&m, s);",
    b"k<int, 2><<<1, n >> 1>>>(p);",
    b"k << <1, 2>> >(p);",
    b"x = __shfl_down_sync(0xffffffff, x, warpSize / 2);",
    b"x = __popc(__ballot_sync(m, x));",
    b"atomicAdd(p, 1.0f);",
    b"atomicAdd_block(p, min(x, 2));",
    b"float4 v{1.0f};",
    b'asm("mov.u32 %0, %%laneid;" : "=r"(x));',
    b"cudaFuncSetCacheConfig(k, cudaFuncCachePreferL1);",
    b'puts("cudaFree"); /* cudaFree */',
    b"\n#if __CUDA_ARCH__ >= 700\ncudaFree(p);\n#endif\n",
    b"\n#if defined(CUDA_VERSION) && CUDA_VERSION > 9000\n#endif\n",
    b"\n#define CALL(x) cuda##x\nCALL(Free)(p);",
]
functions = st.builds(
    lambda head, body: head + b" f() {\n  " + b"\n  ".join(body) + b"\n}\n",
    st.sampled_from([b"void", b"__global__ void", b"template <class T> __host__ __device__ T"]),
    st.lists(st.sampled_from(STATEMENTS), max_size=4),
)
sources = st.builds(
    lambda heads, rest, ending: b"".join(heads + rest).replace(b"\n", ending),
    st.lists(st.sampled_from(HEADS), max_size=4, unique=True),
    st.lists(functions, max_size=2),
    st.sampled_from([b"\n", b"\r\n"]),
)


@settings(max_examples=400)
@given(sources, st.sampled_from(["a.cu", "a.cpp"]), st.sampled_from(["chevrons", "ggl"]))
def test_laws(source, path, launches):
    def forward(data):
        translation = translate(data, path, launches=launches)
        assert "internal-error" not in {diagnostic.code for diagnostic in translation.diagnostics}
        return translation.data

    once = forward(source)
    assert forward(once) == once
    assert forward(translate(once, path, reverse=True).data) == once


filler = st.binary(max_size=12).map(lambda data: re.sub(rb'[\0\r\n\\*"\x81-\x9f]', b"", data))
pieces = st.one_of(
    st.sampled_from(sorted(NAMES)).map(lambda name: (name + b"();", NAMES[name] + b"();")),
    st.tuples(
        st.sampled_from([b"/*%s*/", b'"%s"', b"//%s\n", b'R"(%s)"']), filler, st.sampled_from(sorted(NAMES))
    ).map(lambda parts: (parts[0] % (parts[1] + b" " + parts[2]),) * 2),
    st.sampled_from([b"\t", b"\r\n", b"\n", b"\\\n", b"1'0;", b"my_cudaMalloc;"]).map(
        lambda text: (text, text)
    ),
)


@given(st.lists(pieces, max_size=12))
def test_only_names_change(parts):
    cuda, hip = (b" ".join(part[side] for part in parts) for side in (0, 1))
    assert translate(cuda).data == hip


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(b" ".join(HEADS + STATEMENTS).split(b" ") + list(map(str.encode, "{}()<>\"'#\\\n")))
    )
)
def test_broken_code_fails_no_rule(tokens):
    for reverse in (False, True):
        translation = translate(b" ".join(tokens), "a.cu", reverse=reverse)
        assert [d for d in translation.diagnostics if d.code == "internal-error"] == []
