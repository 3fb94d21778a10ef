"""Whatever hipify-perl or PyTorch's hipify maps to something that ROCm declares, the tables map too."""

import os
import re
import runpy
import subprocess
from pathlib import Path

import pytest

from hipify.settings import Settings
from hipify.tables.names import name_table
from tests.conftest import missing

# The peers' targets exist but mean something else, or no CUDA ever had the name.
REFUSED = (
    r"CUDNN_(CONVOLUTION|CONVOLUTION_BWD_DATA_ALGO_COUNT|\w+_PAD)|cudnnPaddingMode_t"
    r"|CUDA_POINTER_ATTRIBUTE_P2P_TOKENS|CU_LAUNCH_ATTRIBUTE_MAX|curand_[A-Z_0-9]+|nvml\w+"
)


def uncovered(pairs, declared):
    table = name_table(Settings())
    real = {cuda for cuda, hip in pairs if hip != cuda and hip in declared and cuda.isidentifier()}
    assert len(real) > 200
    rows = {cuda: table.get(cuda.encode()) for cuda in real if not re.fullmatch(REFUSED, cuda)}
    return sorted(cuda for cuda, row in rows.items() if not (row and row.hip))


@pytest.mark.parametrize(("option", "prefix"), [("-experimental", ""), ("-miopen", "cudnn")])
def test_hipify_perl(option, prefix, toolchain, declared, tmp_path):
    script = toolchain.prefix / "bin/hipify-perl"
    known = set(re.findall(r'subst\("(\w+)"', script.read_text()))
    names = sorted(name for name in known if name.lower().startswith(prefix))
    (tmp_path / "names.h").write_text("".join(f"@{name};\n" for name in names))
    command = [script, option, "-quiet-warnings", tmp_path / "names.h"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert uncovered(zip(names, re.findall("@(.*);", output), strict=True), declared) == []


def test_pytorch(declared):
    path = Path(os.environ.get("TORCH_UTILS", "")) / "hipify/cuda_to_hip_mappings.py"
    if not path.is_file():
        missing("no PyTorch here: run scripts/install-toolchain, or set TORCH_UTILS")
    tables = runpy.run_path(str(path))["CUDA_TO_HIP_MAPPINGS"]
    assert uncovered([pair for table in tables for pair in table.items()], declared) == []
