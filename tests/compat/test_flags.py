import re
import shlex
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hipify.flags import apply_changes, cuda_library, hip_library, reverse_flags, translate_flags
from hipify.flags.libraries import libraries
from hipify.flags.parse import parse
from hipify.flags.table import rows, spellings
from hipify.tables.diagnostics import catalogue

FAST = (
    "-fgpu-flush-denormals-to-zero -fgpu-approx-transcendentals -fno-hip-fp32-correctly-rounded-divide-sqrt"
)
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def forward(args):
    return apply_changes(args, translate_flags(args))


def backward(args):
    return apply_changes(args, reverse_flags(args))


TRANSLATIONS = [
    ("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1", "-DHIP_API_PER_THREAD_DEFAULT_STREAM=1"),
    ("-D __CUDA_NO_HALF_OPERATORS__", "-D__HIP_NO_HALF_OPERATORS__"),
    ("-lineinfo -lib2 -ldl", "-Xarch_device -gline-tables-only -lib2 -ldl"),
    ("-use_fast_math", FAST),
    ("-gencode arch=compute_70,code=[sm_70,compute_70] -arch=sm_70 -t0 --threads 4 -ccbin g++ a.cu", "a.cu"),
    ("-Xcompiler -Wall,-DX -Xcompiler=-fPIC --compiler-options '-O2 -g'", "-Wall -DX -fPIC -O2 -g"),
    (r"-Xcompiler '-Wl\,-rpath\,/x'", "-Wl,-rpath,/x"),
    ("-Xcompiler '\"-Wl,-z,now\"'", "-Wl,-z,now"),
    ("-Xcompiler -ffast-math", "-Xarch_host -ffast-math"),
    ("-ffast-math -Xcompiler=-mfpmath=sse,-mavx2", "-Xarch_host -ffast-math -Xarch_host -mfpmath=sse -mavx2"),
    ("--compiler-options \"'-fPIC'\"", "-fPIC"),
    ("-G -g", "-Xarch_device -g -g"),
    ("-DSTREAM=cudaStream_t -DBACKEND=cuda", "-DSTREAM=hipStream_t -DBACKEND=cuda"),
    ("-Xcompiler -Werror -Xcompiler -Wall", "-Werror -Wall"),
    ("-Xlinker -rpath,/x -Xlinker=-lcublas", "-Wl,-rpath,/x -Wl,-lhipblas"),
    ("-x cu -std c++17", "-x hip -std=c++17"),
    (
        "-rdc true --fmad=false --default-stream per-thread",
        "-fgpu-rdc -Xarch_device -ffp-contract=off -fgpu-default-stream=per-thread",
    ),
    ("-lcublas -l nccl --library cufft,m -lcudadevrt", "-lhipblas -lrccl -lhipfft -lm"),
    ("-DA,B=1 -Ia,b --include-path=c -isystem=d", "-DA -DB=1 -Ia -Ib -Ic -isystem d"),
    ("-Xptxas -v", "-Rpass-analysis=kernel-resource-usage"),
]


@pytest.mark.parametrize(("cuda", "hip"), TRANSLATIONS)
def test_translation(cuda, hip):
    assert forward(shlex.split(cuda)) == hip.split()
    assert not any(change.code for change in translate_flags(shlex.split(cuda)))


@pytest.mark.parametrize(("cuda", "hip"), TRANSLATIONS)
def test_the_reverse_translates_to_the_same(cuda, hip):
    assert forward(backward(hip.split())) == hip.split()


@pytest.mark.parametrize("line", ["-ftz=false -w --use_fast_math", "-w --use_fast_math -ftz=false"])
def test_a_precise_flag_wins_over_fast_math_in_any_order(line):
    once = forward(line.split())
    assert once == f"-w {FAST} -fno-gpu-flush-denormals-to-zero".split() == forward(backward(once))


def test_what_needs_no_change_gets_no_entry():
    args = [
        "-O3",
        "-g",
        "-I",
        "a b",
        '-DS="x,y"',
        "-Wall",
        "-march=native",
        "${FLAGS}",
        "-o",
        "-lineinfo",
        "-std=c++${N}",
    ]
    assert translate_flags(args) == []


def test_variables_are_not_split():
    assert forward(["-Xcompiler=${A},$<IF:$<CONFIG:Debug>,-g,-O2>"]) == [
        "${A}",
        "$<IF:$<CONFIG:Debug>,-g,-O2>",
    ]


@pytest.mark.parametrize(
    ("args", "code", "kept"),
    [
        ("--no-such-flag", "nvcc-flag-unknown", True),
        ("--fmad=${ON}", "nvcc-flag-value", True),
        ("-arch", "nvcc-flag-value", True),
        ("-prec-sqrt=false", "nvcc-flag-dropped", False),
        ("-Xcompiler=-flto=auto", "nvcc-flag-dropped", False),
        ("-maxrregcount 32", "nvcc-flag-dropped", False),
        ("-Werror all-warnings", "nvcc-flag-dropped", False),
        ("-optix-ir", "nvcc-flag-unsupported", False),
        ("-lnppc", "link-library-unsupported", False),
    ],
)
def test_reports(args, code, kept):
    (change,) = translate_flags(args.split())
    assert (change.code, change.replacement) == (code, tuple(args.split()) if kept else ())
    assert code in catalogue()


def test_libraries_both_ways():
    assert hip_library("cudart_static").hip == "amdhip64"
    assert cuda_library("amdhip64") == "cudart"
    assert hip_library("m") is cuda_library("m") is cuda_library("") is None
    assert all(hip_library(cuda_library(row.hip)).hip == row.hip for row in libraries().values() if row.hip)


_WORDS = st.sampled_from(
    [*spellings(), "true", "cu", "a,b", '"', "\\", "${X", "-Xarch_device", "-", "--", ""]
)
_ARGS = st.lists(_WORDS | st.builds("{}={}".format, _WORDS, _WORDS) | st.text(max_size=6), max_size=8)


@seeded
@given(_ARGS)
def test_every_argument_belongs_to_exactly_one_option(args):
    assert [index for option in parse(args) for index in range(option.start, option.stop)] == list(
        range(len(args))
    )


@seeded
@given(_ARGS)
def test_changes_are_ordered_and_reports_are_catalogued(args):
    for changes in (translate_flags(args), reverse_flags(args)):
        edges = [edge for change in changes for edge in (change.start, change.stop)]
        assert edges == sorted(edges) and all(edge <= len(args) for edge in edges)
        assert all(change.code in catalogue() and change.message for change in changes if change.code)


@seeded
@given(st.lists(st.sampled_from([cuda for cuda, _ in TRANSLATIONS]), max_size=5))
def test_translating_twice_changes_nothing(lines):
    once = forward(shlex.split(" ".join(lines)))
    assert forward(once) == once == forward(backward(once))


def test_the_table_has_every_flag_of_nvcc(nvcc):
    text = subprocess.run([nvcc, "--help"], capture_output=True, text=True, check=True).stdout
    documented = re.findall(r"(?m)^(--[\w-]+) (.*)\((-[\w-]+)\)", text)
    assert len(documented) > 100
    for long, value, short in documented:
        assert spellings()[long].long == spellings()[short].long
        # The help leaves out that these two take a value.
        assert bool(spellings()[long].takes) == bool(value.strip() or short in ("-MF", "-qpp-config")), long


def test_clang_knows_every_flag_that_the_table_writes(rocm, tmp_path):
    flags = {
        word for row in rows().values() if "{}" not in row.hip and row.long != "x" for word in row.hip.split()
    }
    flags -= {"-Xarch_device", "--help", "--version", "-MM", "-M", "-E"}
    (tmp_path / "a.hip").touch()
    command = [rocm / "llvm/bin/clang++", "--offload-arch=gfx90a", *sorted(flags), "a.hip"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "error:" not in result.stderr and "-cc1" in result.stderr
