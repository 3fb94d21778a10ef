"""The host maths of the support headers, run on the CPU, against what nvcc's host maths printed.

To record again: nvcc host_math.cu -o record && ./record > host_math.txt
"""

import math
import subprocess
from pathlib import Path

from tests.support_headers import INCLUDE_FLAGS

HERE = Path(__file__).parent


def test_host_math_equals_nvcc(hipcc, need, tmp_path):
    compiled, program = tmp_path / "host_math.o", tmp_path / "host_math"
    flags = ["-O0", "-w", "--cuda-host-only", *INCLUDE_FLAGS]
    subprocess.run([hipcc, *flags, "-c", HERE / "host_math.cu", "-o", compiled], check=True)
    subprocess.run([need("g++"), compiled, "-o", program], check=True)
    printed = subprocess.run([program], check=True, capture_output=True, text=True).stdout

    recorded = (HERE / "host_math.txt").read_text().splitlines()
    for ours, theirs in zip(printed.splitlines(), recorded, strict=True):
        *call, size, value = ours.split()
        *recorded_call, recorded_size, recorded_value = theirs.split()
        assert (call, size) == (recorded_call, recorded_size)
        tolerance = 1e-13 if size == "8" else 3e-7
        both_nan = "nan" in value and "nan" in recorded_value
        assert both_nan or math.isclose(float(value), float(recorded_value), rel_tol=tolerance), (
            ours,
            theirs,
        )
