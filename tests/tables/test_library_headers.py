"""The compiler proves the rows that libclang's listing does not, and the libraries' support headers."""

import subprocess

from hipify import translate_source
from hipify.settings import Settings
from hipify.tables.files import read_rows, table_names
from tests.support_headers import INCLUDE_FLAGS

LIBRARIES = ("cub", "cublas", "cudnn", "cufft", "curand", "cusolver", "cusparse", "driver", "nvtx", "runtime")
OWNERS = {
    "runtime": ("hipDeviceProp_t",),
    "driver": ("hipMemAllocationProp", "hipGraphInstantiateParams"),
    "cufft": ("hipXtDesc",),
}
HAS_MEMBER = (
    "template <class T> constexpr auto has_{0}(int) -> decltype(&T::{0}, true) {{ return true; }}\n"
    + ("template <class T> constexpr bool has_{0}(...) {{ return false; }}")
)


def compile_lines(toolchain, lines):
    command = [toolchain.hipcc, "-xhip", "--cuda-host-only", "-fsyntax-only", "-w", *INCLUDE_FLAGS, "-"]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def proof(index, library, hip, kind):
    if kind == "member":
        owners = " || ".join(f"has_{hip}<{owner}>(0)" for owner in OWNERS[library])
        return f"{HAS_MEMBER.format(hip)}\nstatic_assert({owners});"
    if kind == "namespace":
        return f"namespace alias_{index} = {hip};"
    owner = hip.rpartition("::")[0]
    if owner.rpartition(":")[2][:1].isupper():
        return f"struct use_{index} : {owner} {{ using {hip}; }};"
    name = hip if "::" in hip else f"::{hip}"
    return f"namespace use_{index} {{\n#if !defined({hip.rpartition(':')[2]})\nusing {name};\n#endif\n}}"


def test_members_namespaces_and_thrust(toolchain):
    headers = "hip/hip_cooperative_groups.h hipfft/hipfftXt.h hipcub/util_type.hpp thrust/system/hip/error.h"
    lines = [f"#include <{name}>" for name in [*headers.split(), "thrust/system/hip/execution_policy.h"]]
    rows = [
        (table[4:-4], hip, kind)
        for table in table_names("api")
        if "emulated_" not in table
        for _, hip, kind, *_ in read_rows(table, 7)
        if hip and (kind in ("member", "namespace") or "thrust" in hip.lower())
    ]
    assert len(rows) > 10
    compile_lines(toolchain, [*lines, *(proof(i, *row) for i, row in enumerate(rows))])


def test_support_headers_declare_what_the_emulated_rows_name(toolchain):
    rows = [row for library in LIBRARIES for row in read_rows(f"api/emulated_{library}.tsv", 7) if row[5]]
    rows = [row for row in rows if row[3] <= toolchain.release and row[2] != "member"]
    lines = [f'#include "{header}"' for header in sorted({row[5] for row in rows})]
    compile_lines(toolchain, lines + [proof(index, "", row[1], row[2]) for index, row in enumerate(rows)])


def test_fp4_and_fp6_build_together_for_rocm_7_2(rocm_7_2):
    source = """#include <cuda_fp4.h>
#include <cuda_fp6.h>
__nv_fp6_e2m3 wider(__nv_fp4_e2m1 x) { return __nv_fp6_e2m3(float(x)); }
__nv_fp4_storage_t nearest(float x) { return __nv_cvt_float_to_fp4(x, __NV_E2M1, cudaRoundNearest); }
__nv_fp4_storage_t chopped(float x) { return __nv_cvt_float_to_fp4(x, __NV_E2M1, cudaRoundZero); }
"""
    result = translate_source(source, settings=Settings(rocm=(7, 2)))
    assert [(found.line, found.code) for found in result.diagnostics] == [(5, "signature-differs")]
    compile_lines(rocm_7_2, [result.code])
    back = translate_source("#include <hip/hip_fp6.h>\n", path="a.h", reverse=True)
    assert back.code == "#include <cuda_fp6.h>\n"
