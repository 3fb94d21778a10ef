"""Which adds `--atomics=fast` rewrites, and the instructions that ROCm's compiler makes of them."""

import re
import subprocess

import pytest

from hipify import engine
from hipify.facts import FileContext
from hipify.settings import Settings
from tests.support_headers import INCLUDE_FLAGS

DISCARDED = [
    "ADD;",
    "(void)ADD;",
    "if (v > 0) ADD;",
    "if (v > 0) v = 1; else ADD;",
    "for (int i = 0; i < 4; ++i) ADD;",
    "do ADD; while (v < 0);",
    "switch (int(v)) { case 1: ADD; }",
    "run([&] { ADD; });",
    "v = ({ ADD; 1; });",
    "\n#define M(p, v) { ADD; }\n",
    "\n#define M(p, v) if (v) ADD;\n",
    "\n#if ONE\nADD;\n#endif\n",
]
USED = [
    "v = ADD;",
    "float old = ADD;",
    "return ADD;",
    "return (float)ADD;",
    "if (ADD) v = 1;",
    "while (ADD < 3);",
    "for (; ADD; ) {}",
    "for (int i = 0; ADD; ++i) {}",
    "v = v > 0 ? 1 : ADD;",
    "v = v > 0 ? ADD : 1;",
    "v = (v++, ADD);",
    "v = 2 * ADD;",
    "use(ADD);",
    "float both[] = {ADD, ADD};",
    "auto f = [&] { return ADD; };",
    "v = ({ ADD; });",
    "v = ({ v = 1; ADD; });",
    "v = /* ; */ ADD;",
    "v =\n#if ONE\nADD;\n#else\n1;\n#endif\n",
    "ASSIGN_TO(v) ADD;",
    "RETURN ADD;",
    "\n#define M(p, v) ADD\n",
    "\n#define M(p, v) ADD;\n",
    "\n#define M(p, v) ({ ADD; })\n",
    "\n#define M(p, v) v = 1; ADD\n",
]
KERNELS = """
extern "C" __global__ void add_float(float* p, const float* v) { atomicAdd(p + threadIdx.x, v[threadIdx.x]); }
extern "C" __global__ void add_double(double* p, double v) { atomicAdd(p + threadIdx.x, v); }
extern "C" __global__ void use_float(float* p, float* v) { v[threadIdx.x] = atomicAdd(p + threadIdx.x, *v); }
"""


def translate(text, **settings):
    return engine.translate(text.encode(), FileContext("a.cu", support_dir="."), Settings(**settings))


def in_function(statement):
    return "__device__ float f(float* p, float v) { " + statement.replace("ADD", "atomicAdd(p, v)") + " }\n"


@pytest.mark.parametrize("statement", DISCARDED)
def test_discarded_add_is_rewritten_on_request_and_pointed_out_otherwise(statement):
    assert b"hipify::atomic_add_no_return(p, v)" in translate(in_function(statement), atomics="fast").data
    plain = translate(in_function(statement))
    assert b"atomicAdd(p, v)" in plain.data
    assert "fast-atomic-possible" in [each.code for each in plain.diagnostics]


@pytest.mark.parametrize("statement", USED)
def test_add_whose_value_may_be_used_is_never_rewritten(statement):
    assert b"no_return" not in translate(in_function(statement), atomics="fast").data
    assert "fast-atomic-possible" not in [each.code for each in translate(in_function(statement)).diagnostics]


def test_add_that_may_mean_the_projects_overload_is_left_alone():
    own = "__device__ void atomicAdd(Sum* p, Sum v) { p->add(v); }\n"
    call = "template <class T> __device__ void f(T* p, T v) { atomicAdd(p, v); }\n"
    assert b"no_return" in translate(call, atomics="fast").data
    assert b"no_return" not in translate(own + call, atomics="fast").data


def forms_in_isa(hipcc, architecture, atomics, folder):
    """For each kernel: `loop`, or `hardware` when it has an add that returns nothing."""
    (folder / "a.cu").write_bytes(translate(KERNELS, atomics=atomics).data)
    flags = ["-O2", "-S", "--cuda-device-only", f"--offload-arch={architecture}", *INCLUDE_FLAGS]
    isa = subprocess.check_output([hipcc, *flags, folder / "a.cu", "-o", "-"], text=True)
    bodies = dict(re.findall(r"(?ms)^(\w+):.*?$(.*?)^\.Lfunc_end", isa))
    found = {}
    for kernel in ("add_float", "add_double", "use_float"):
        body = bodies[kernel] + "".join(text for name, text in bodies.items() if f"{name}@" in bodies[kernel])
        if "cmpswap" in body:
            found[kernel] = "loop"
        elif add := re.search(r"global_atomic_add_f(?:32|64) .*", body):
            found[kernel] = "returning" if re.search(r"\b(glc|sc0)\b", add[0]) else "hardware"
    return found


@pytest.mark.parametrize(
    ("architecture", "atomics", "expected"),
    [
        ("gfx908", "fast", ("hardware", "loop", "loop")),
        ("gfx90a", "fast", ("hardware", "hardware", "loop")),
        ("gfx942", "fast", ("hardware", "hardware", "returning")),
        ("gfx90a", "safe", ("loop", "loop", "loop")),
    ],
)
def test_isa_has_the_non_returning_add(architecture, atomics, expected, hipcc, tmp_path):
    found = forms_in_isa(hipcc, architecture, atomics, tmp_path)
    assert (found["add_float"], found["add_double"], found["use_float"]) == expected


def test_isa_keeps_rounded_operations_apart_under_fast_math(hipcc, tmp_path):
    kernel = "__global__ void f(float* v) { v[0] = __fadd_rn(__fmul_rn(v[1], v[2]), v[3]); }"
    (tmp_path / "a.cu").write_bytes(translate(kernel).data)
    flags = ["-O2", "-ffast-math", "-ffp-contract=fast", "-S", "--cuda-device-only", *INCLUDE_FLAGS]
    isa = subprocess.check_output([hipcc, *flags, tmp_path / "a.cu", "-o", "-"], text=True)
    assert re.findall(r"v_(mul|add|fma|mad)c?_f32", isa) == ["mul", "add"]
