"""What ROCm declares and does not do is never reached without a word."""

import re
import subprocess

import pytest

from hipify import translate_source
from hipify.settings import Settings
from hipify.support import paths_by_name
from hipify.tables.names import name_table
from scripts.tables.rows import read_input

REFUSED = re.compile("|".join(pattern for pattern, _ in read_input("refused.tsv", 2)))
RETURNS_A_FAILURE = r"<(hip\w+)(?:@@\w+)?>:\n(?:.*endbr64\n)?.*mov +\$0x[1-9a-f]\w*,%eax\n.*\tret"


def test_a_row_that_leads_to_one_is_a_warning():
    rows = [row for row in name_table(Settings()).rows() if REFUSED.fullmatch(row.hip)]
    assert len(rows) > 50
    found = translate_source("".join(f"auto x = {row.cuda};\n" for row in rows)).diagnostics
    warned = {each.line for each in found if each.code == "signature-differs"}
    assert [row.cuda for line, row in enumerate(rows, 1) if line not in warned] == []


def test_no_support_header_uses_one():
    code = "".join(re.sub("//.*", "", path.read_text()) for path in paths_by_name().values())
    assert sorted(filter(REFUSED.fullmatch, set(re.findall(r"\w+", code)))) == []


def test_every_function_of_hipsolver_that_only_fails_is_listed(toolchain, need):
    library = next(toolchain.prefix.glob("lib/*/libhipsolver.so"))
    listing = subprocess.check_output([need("objdump"), "-d", "--no-show-raw-insn", library], text=True)
    stubs = re.findall(RETURNS_A_FAILURE, listing)
    assert stubs and [name for name in stubs if not REFUSED.fullmatch(name)] == []


@pytest.mark.parametrize(("rocm", "is_plain"), [((6, 4), False), ((7, 0), True)])
def test_only_rocm_6_is_told_to_keep_errors(rocm, is_plain):
    code = translate_source("auto error = cudaGetLastError();\n", settings=Settings(rocm=rocm)).code
    assert code.endswith("auto error = hipGetLastError();\n")
    assert ("DEBUG_HIP_7_PREVIEW" not in code) == is_plain


def test_reverse_still_knows_the_targets_that_are_no_longer_chosen():
    hip = "hipCtxSynchronize(); hipMemcpy2DAsync; hipMemsetParams p; f(HIPBLAS_COMPUTE_32F_FAST_TF32);\n"
    cuda = "cuCtxSynchronize(); cudaMemcpy2DAsync; cudaMemsetParams p; f(CUBLAS_COMPUTE_32F_FAST_TF32);\n"
    assert translate_source(hip, reverse=True).code == cuda


def test_reverse_leaves_hips_own_branch_alone():
    code = "#ifdef __HIP_PLATFORM_AMD__\nauto error = hipGetLastError();\n#endif\n"
    assert translate_source(code, reverse=True).code == code


def test_a_table_of_function_pointers_follows_a_mended_name():
    code = "#include <cuda.h>\nstruct A { SLOT(cuCtxSynchronize) };\nint f(A* a) { a->cuCtxSynchronize(); }"
    assert translate_source(code).code.count("hipDeviceSynchronize") == 2
