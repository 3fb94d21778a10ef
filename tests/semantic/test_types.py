import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from hipify.edits import Span
from hipify.encoding import decode
from hipify.project.compile_commands import load_flags
from hipify.project.plan import make_plan
from hipify.semantic.project import read_types
from hipify.settings import Settings
from tests.report.commands import write

DRIVER_POINTER = ("CUdeviceptr", "CUdeviceptr_v2", "unsigned long long")
POOL = "#include <cuda.h>\nstruct Pool { typedef CUdeviceptr Handle; Handle base(); };\n"
USES_POOL = (
    "#include <cuda.h>\n#include <pool.h>\nvoid f(Pool p) { auto at = p.base(); cuMemsetD8(at + 4, 0, 1); }\n"
)


@pytest.fixture
def type_at(tmp_path, toolkit):
    """Gives the type of the expression between two `@` in the first file."""

    def find(marked, others=(), name="a.cu", encoding="utf-8"):
        before, expression, after = marked.split("@")
        data = (before + expression + after).encode(encoding)
        write(tmp_path / "src", {name: data, **dict(others)})
        found = read_types(make_plan(tmp_path / "src", Settings()), load_flags([], None), 2)
        span = Span(len(before.encode()), len((before + expression).encode()))
        assert decode(data).text[slice(*span)] == expression.encode()
        return found.by_file.get(name, {}).get(span)

    return find


BOX = """#include <cuda.h>
template <class T, class U = int> struct Box { typedef T &Ref; Ref operator[](int); T first; };
"""


@pytest.mark.parametrize(
    ("marked", "names"),
    [
        ("#include <cuda.h>\nusing H = CUdeviceptr; void f(const H &h) { @h@; }", ("H", *DRIVER_POINTER)),
        (BOX + "void f(Box<CUdeviceptr> b) { @b[0]@; }", DRIVER_POINTER),
        (BOX + "void f(Box<CUdeviceptr> b) { @b.first@; }", DRIVER_POINTER),
        (BOX + "void f(Box<unsigned long long> b) { @b[0]@; }", ("unsigned long long",)),
        (BOX + "void f(Box<CUdeviceptr, unsigned long long> b) { @b[0]@; }", None),
        ("void f(short s) { double d = @s@; }", ("short",)),
        ("struct S { operator int(); }; void f(S s) { int i = @s@; }", ("S",)),
        ("struct S { S(float); }; void g(S); void f() { g(@1.f@); }", ("float",)),
        ("void f(const char *const p) { @p@; }", ("const char *",)),
        ("#define CHECK(x) do { if (x) return; } while (0)\nvoid f(float x) { CHECK(@x * 2@); }", ("float",)),
        ("#define STEP do { 1; } while (0)\nvoid f() { @STEP@; }", None),
        ("#define SCALE 2 * 1.5\nvoid f() { @SCALE@; }", ("double",)),
        ("template <class T> void f(T t) { @t + 1@; }", None),
        ("__global__ void k(long); // <<<\nvoid f(long n) { k<< <1,\n2>> >(@n@); }", ("long",)),
        ("void f(long n) {\n#if __CUDA_ARCH__ >= 700\n@n@;\n#endif\n}", ("long",)),
        ("#ifdef __CUDA_ARCH__\nfloat x;\n#else\ndouble x;\n#endif\nvoid f() { @x@; }", None),
        ("void broken() { nonsense(); }\nvoid f(long n) { @n@; }", ("long",)),
        ("void f() { typedef Unknown T; T t; @t@; }", None),
        ("typedef Unknown T;\nvoid f(T t) { @t@; }", None),
    ],
)
def test_the_type_of_an_expression(type_at, marked, names):
    found = type_at(marked)
    assert (found and found.names) == names


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_offsets_are_those_that_the_rules_see(type_at, encoding):
    assert type_at("// é\r\nvoid f(long n) { @n@; }", encoding=encoding, name="größe.cu").names == ("long",)


def test_a_header_has_a_type_only_where_its_includers_agree(type_at):
    includers = {f"{name}.cu": f'typedef {name} Real;\n#include "k.h"\n' for name in ("float", "double")}
    assert type_at("void f(Real x, int i) { @x@; }", includers, "k.h") is None
    assert type_at("void f(Real x, int i) { @i@; }", includers, "k.h").names == ("int",)


def test_it_knows_who_declares_a_function(type_at):
    own = "struct V {}; V max(V, V);\n"
    assert type_at(own + "void f() { @max@(1, 2); }").from_toolkit
    assert not type_at(own + "void f(V v) { @max@(v, v); }").from_toolkit


def both_ways(hipify, files, *options):
    write(".", files)
    return hipify("translate", "a.cu"), hipify("translate", "a.cu", "--semantic", *options)


def test_a_typedef_of_a_driver_pointer_is_converted(hipify, toolkit):
    plain, semantic = both_ways(hipify, {"a.cu": USES_POOL, "sdk/pool.h": POOL}, "-I", "sdk")
    assert "hipMemsetD8(at + 4" in plain.out and "[driver-pointer-unknown]" in plain.err
    assert "hipify_address(at) + 4" in semantic.out and semantic.err == ""


def test_whose_function_a_call_names_decides_its_renaming(hipify, toolkit):
    source = """struct V {};
__device__ int __dp4a(V) { return 0; }
__device__ int f() { return __dp4a(1, 2, 3) + __dp4a(V()); }
"""
    plain, semantic = both_ways(hipify, {"a.cu": source})
    assert "return __dp4a(1, 2, 3) + __dp4a(V());" in plain.out
    assert "return hipify::dp4a(1, 2, 3) + __dp4a(V());" in semantic.out


def test_missing_headers_are_named_and_the_run_goes_on(hipify, toolkit):
    plain, semantic = both_ways(hipify, {"a.cu": "#include <absent.h>\n" + USES_POOL})
    assert (semantic.status, semantic.out) == (0, plain.out)
    assert "a.cu:1:10: warning: libclang cannot find 'absent.h'" in semantic.err
    assert "a.cu:3:10: warning: libclang cannot find 'pool.h'" in semantic.err
    assert (
        "libclang" not in hipify("translate", "a.cu", "--semantic", "--ignore", "semantic-header-missing").err
    )


def test_no_toolkit_is_a_missing_header_too(hipify, toolkit, monkeypatch):
    monkeypatch.setenv("CUDA_PATH", "nowhere")
    if os.path.exists("/usr/include/cuda_runtime.h"):
        pytest.skip("CUDA's headers are on the compiler's own search path")
    _, semantic = both_ways(hipify, {"a.cu": "void f() { cudaFree(0); }\n"})
    assert (
        "hipFree" in semantic.out
        and "a.cu:1:1: warning: libclang cannot find 'cuda_runtime.h'" in semantic.err
    )


@pytest.mark.parametrize("command", [("translate", "src", "-o", "hip"), ("check", "src", "hip", "--update")])
@pytest.mark.parametrize("options", [("-I", "sdk", "-DWITH_POOL"), ("-p", "build")])
def test_the_flags_of_the_build_reach_libclang(hipify, toolkit, command, options):
    entry = {
        "directory": ".",
        "file": "../src/a.cu",
        "command": "nvcc -DWITH_POOL --options-file in.rsp -c a.cu",
    }
    files = {
        "src/a.cu": f"#ifdef WITH_POOL\n{USES_POOL}#endif\n",
        "sdk/pool.h": POOL,
        "build/in.rsp": '-I"../sdk"',
    }
    write(".", files | {"build/compile_commands.json": json.dumps([entry])})
    assert hipify(*command, "--semantic", *options).status == 0
    assert "hipify_address(at)" in Path("hip/a.cu").read_text()


def test_the_trees_own_headers_need_no_flag(hipify, toolkit):
    write("src", {"app/a.cu": USES_POOL, "include/pool.h": POOL})
    scanned = json.loads(hipify("scan", "src", "--semantic", "--format", "json").out)
    assert [found["code"] for found in scanned["diagnostics"]] == ["driver-pointer-arithmetic"]


def test_the_wheels_libclang_does_where_there_is_no_clang(tmp_path, toolkit, need):
    write(tmp_path, {"a.cu": "#include <stddef.h>\n" + USES_POOL, "sdk/pool.h": POOL})
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/gcc").symlink_to(need("gcc"))
    bare = os.environ | {"PATH": str(tmp_path / "bin"), "ROCM_PATH": "nowhere", "HIP_PATH": "", "HIPCXX": ""}
    command = [
        sys.executable,
        "-c",
        "import hipify.cli; hipify.cli.main()",
        "translate",
        "a.cu",
        "--semantic",
        "-Isdk",
    ]
    done = subprocess.run(command, cwd=tmp_path, env=bare, capture_output=True, text=True, check=True)
    assert "hipify_address(at)" in done.stdout and done.stderr == ""


def test_the_real_toolkit_parses(hipify, nvcc):
    source = """#include <vector>
#include <cuda.h>
__global__ void k(float *p) { p[threadIdx.x] = __shfl_sync(~0u, max(*p, 1.f), 0); }
void f(std::vector<CUdeviceptr> v) { cuMemsetD8(v[0] + 4, 0, 1); }
"""
    _, semantic = both_ways(hipify, {"a.cu": source})
    assert "hipify_address(v[0]) + 4" in semantic.out and "libclang" not in semantic.err
