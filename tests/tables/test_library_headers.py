"""The compiler proves the rows that libclang's listing does not, and the libraries' support headers."""

import subprocess

from hipify.tables.files import read_rows, table_names
from tests.support_headers import INCLUDE_FLAGS

LIBRARIES = ("cub", "cublas", "cudnn", "cufft", "curand", "cusolver", "cusparse", "nvtx", "runtime")
OWNERS = {
    "runtime": ("hipDeviceProp_t",),
    "driver": ("hipMemAllocationProp", "hipGraphInstantiateParams"),
    "cufft": ("hipXtDesc",),
}
HAS_MEMBER = (
    "template <class T> constexpr auto has_{0}(int) -> decltype(&T::{0}, true) {{ return true; }}\n"
    + ("template <class T> constexpr bool has_{0}(...) {{ return false; }}")
)


def compile_lines(hipcc, lines):
    command = [hipcc, "-xhip", "--cuda-host-only", "-fsyntax-only", "-w", *INCLUDE_FLAGS, "-"]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def proof(index, library, hip, kind):
    if kind == "member":
        owners = " || ".join(f"has_{hip}<{owner}>(0)" for owner in OWNERS[library])
        return f"{HAS_MEMBER.format(hip)}\nstatic_assert({owners});"
    if kind == "namespace":
        return f"namespace alias_{index} = {hip};"
    name = hip if "::" in hip else f"::{hip}"
    return f"namespace use_{index} {{\n#if !defined({hip.rpartition(':')[2]})\nusing {name};\n#endif\n}}"


def test_members_namespaces_and_thrust(hipcc):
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
    compile_lines(hipcc, [*lines, *(proof(i, *row) for i, row in enumerate(rows))])


def test_support_headers_declare_what_the_emulated_rows_name(hipcc):
    rows = [row for library in LIBRARIES for row in read_rows(f"api/emulated_{library}.tsv", 7) if row[5]]
    lines = [f'#include "{header}"' for header in sorted({row[5] for row in rows})]
    compile_lines(hipcc, lines + [proof(index, "", row[1], row[2]) for index, row in enumerate(rows)])
