import codecs
import subprocess

import pytest

import hipify
from hipify.facts import WrittenFor
from hipify.include_graph import NO_PROJECT
from tests.core.helpers import output, reports, translate

CUDA = '// {0}\nconst char* s = "{0}"; int f() {{ return cudaFree(0); }}\n'


@pytest.mark.parametrize(
    ("codec", "mark", "words"),
    [
        ("utf-8", codecs.BOM_UTF8, "größe"),
        ("utf-16-le", codecs.BOM_UTF16_LE, "größe"),
        ("utf-16-be", codecs.BOM_UTF16_BE, "表"),
        ("utf-16-le", b"", "größe"),
        ("utf-32-le", codecs.BOM_UTF32_LE, "größe"),
        ("latin-1", b"", "größe"),
        ("cp932", b"", "テスト表"),  # Its last byte is a backslash.
        ("cp932", b"", "可能"),
        ("cp932", b"", '数\\"'),
        ("utf-8", b"", '日本語は\\"表…\\"'),
        ("utf-8", b"", '—\\"'),
        ("latin-1", b"", 'é\\"'),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_files_come_out_as_they_were_saved(codec, mark, words, ending):
    def saved(text):
        return mark + text.replace("\n", ending).encode(codec)

    clean = CUDA.format(words)
    assert "hipFree" in output(clean, "a.cu")
    assert translate(saved(clean), "a.cu").data == saved(output(clean, "a.cu"))


def test_an_include_as_windows_accepts_it():
    assert output("#include <CUDA_Runtime.h>\n#include <cub\\cub.cuh>\n") == (
        "#include <hip/hip_runtime.h>\n#include <hipcub/hipcub.hpp>\n"
    )


def test_the_users_rows_win():
    text = "#include <gpu/a.h>\nint a = cudaFree(0) + my::cudaThing();"
    names = (("cudaFree", "poolFree"), ("my::cudaThing", "my::hipThing"))
    assert output(text, names=names, headers=(("gpu/", "amd/"),)) == (
        "#include <amd/a.h>\nint a = poolFree(0) + my::hipThing();"
    )


UNSUPPORTED = "cudaGraphConditionalHandle h;"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (UNSUPPORTED, [(1, "error", "unsupported-name")]),
        (UNSUPPORTED + " // hipify: ignore", []),
        ("/* hipify: ignore[a, unsupported-name] */\n" + UNSUPPORTED, []),
        (UNSUPPORTED + " // hipify: ignore[other]", [(1, "error", "unsupported-name")]),
        (UNSUPPORTED + "\n\n// hipify: ignore-file[unsupported-name]", []),
        (f"#if 0\n{UNSUPPORTED}\n#endif", [(2, "note", "unsupported-name")]),
        (f"#ifdef OTHER\n{UNSUPPORTED}\n#endif", [(2, "error", "unsupported-name")]),
        (f"#ifndef __HIP_PLATFORM_AMD__\n{UNSUPPORTED}\n#endif", [(2, "note", "unsupported-name")]),
    ],
)
def test_what_is_reported(text, expected):
    assert reports(text) == expected


def test_a_pasted_name_that_cannot_be_right_is_reported():
    text = "#define RT(x) cuda##x\nvoid f() { RT(Free)(0);\n RT(OurOwn)(); }"
    assert reports(text) == [(3, "error", "pasted-name")]


def test_reverse_reports_what_only_hip_has():
    assert reports("int f() { return __builtin_amdgcn_wavefrontsize(); }", reverse=True) == [
        (1, "error", "hip-only-name")
    ]


def test_code_written_for_hip_stays():
    text = "#include <hip/hip_runtime.h>\n__global__ void k(int* v) { *v = __shfl_down(*v, warpSize / 2); }\n"
    assert output(text, "a.cu") == text


def test_a_back_end_for_cuda_is_translated_beside_one_for_hip():
    beside = {"context": {"graph": NO_PROJECT, "facts": frozenset({WrittenFor("hip")})}}
    test = "#if CUDART_VERSION >= 11000\n#endif\n"
    assert output(test, "a.h", **beside) == test
    assert "HIPIFY_CUDART_VERSION >=" in output(f"#include <cusparse.h>\n{test}", "a.h", **beside)


def test_inline_support_is_added_once_and_taken_out_again():
    text = "#ifdef __CUDA_ARCH__\nint a;\n#endif\n"
    inline = {"context": {"support_dir": None}}
    once = output(text, **inline)
    assert "#define HIPIFY_CUDA_ARCH " in once
    assert output(once, **inline) == once
    assert output(once, reverse=True, **inline) == text


def test_line_directives_keep_the_original_places(need, tmp_path):
    text = (
        "// Licence\n\n#ifdef __CUDA_ARCH__\n#endif\n#warning five\n"
        "#if 0\n#include <cublas_v2.h>\n#endif\n#warning nine\n"
    )
    context = {"support_dir": None, "original_path": 'src/"a".cpp'}
    (tmp_path / "out.cpp").write_text(output(text, line_directives=True, context=context))
    done = subprocess.run(
        [need("g++"), "-E", "out.cpp"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    places = [line.split(":")[:2] for line in done.stderr.splitlines() if "warning:" in line]
    assert places == [['src/"a".cpp', "5"], ['src/"a".cpp', "9"]]


def test_an_inline_header_that_replaced_an_include_turns_back_into_it():
    text = (
        "#include <cooperative_groups.h>\n#include <cooperative_groups/reduce.h>\n"
        "__global__ void k(int* v) { *v = __shfl_sync(~0u, *v, 0); }\n"
    )
    inline = {"context": {"support_dir": None}}
    assert output(output(text, "a.cu", **inline), "a.cu", reverse=True, **inline) == text


def test_a_hand_made_namespace_alias_stays():
    text = "#ifdef USE_ROCM\nnamespace cub = hipcub;\n#endif\n"
    assert output(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "#if defined(__CUDACC__) || defined(APP_USE_HIP)\nint a = cudaFree(0);\n#endif\n",
        "#if defined(__HIP_PLATFORM_AMD__) || defined(__CUDACC__)\nint a = cudaFree(0);\n#endif\n",
        "#ifdef __HIPCC__\n#define __syncwarp()\n#endif\nint a = cudaFree(0);\n",
        "#ifdef USE_ROCM\nint a = hipFree(0);\n#else\nint a = cudaFree(0);\n#endif\n",
    ],
)
def test_code_for_both_vendors_comes_back(text):
    assert "cudaFree" not in output(text)
    assert output(output(text), reverse=True) == text


def test_a_header_implied_through_another_is_added_at_once():
    once = output("#include <cublas_v2.h>\n__nv_bfloat16 a; __half b;\n")
    assert "hip_bf16.h" in once
    assert output(output(once, reverse=True)) == once


def test_cmake_with_carriage_returns_translates_like_any_other():
    def translated(text):
        return hipify.translate_source(text, path="CMakeLists.txt").code

    clean = "# A comment\nproject(a CXX CUDA)\nadd_executable(a a.cu)\n"
    assert translated(clean.replace("\n", "\r")) == translated(clean).replace("\n", "\r") != clean


def test_a_computed_cuda_target_is_an_error():
    text = "find_package(CUDAToolkit)\ntarget_link_libraries(a CUDA::${name})\n"
    found = hipify.translate_source(text, path="CMakeLists.txt").diagnostics
    assert [(d.line, d.severity, d.code) for d in found] == [(2, "error", "cmake-target-computed")]


@pytest.mark.parametrize(
    "text",
    [
        "#ifdef __cuda_cuda_h__\nint start() { return cuInit(0); }\n#endif\n",
        "#include <vector_functions.h>\nfloat2 origin = make_float2(0, 0);\n",
        "#include <cuda_profiler_api.h>\nint started = cudaProfilerStart();\n",
        "void drop(CUdeviceptr block, float* values) {\n  cuMemFree(block);\n  cudaFree(values);\n}\n",
        "void ask(cudaDeviceProp* found) {\n  cuInit(0);\n  cudaGetDeviceProperties(found, 0);\n}\n",
    ],
)
def test_reverse_chooses_the_spelling_that_compiles(text):
    assert output(text) != text
    assert output(output(text), reverse=True) == text
