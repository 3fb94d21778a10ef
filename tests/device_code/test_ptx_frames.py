"""What rewritten PTX costs a kernel's stack frame, by the ISA that ROCm's compiler emits."""

import re
import subprocess

import pytest

from hipify import engine
from hipify.facts import FileContext
from hipify.settings import Settings
from tests.support_headers import INCLUDE_FLAGS

STATEMENTS = 100
BYTES_EACH = 64  # So that two thousand statements fit in the largest frame, of 128 KB.
STATEMENT = 'asm("lop3.b32 %0, %1, %2, %3, 0x96;" : "=r"(a) : "r"(a), "r"(b), "r"(c));\n'
KERNEL = "__global__ void k(unsigned* out, unsigned a, unsigned b, unsigned c) {\n%s*out = a;\n}\n"


@pytest.mark.parametrize(("level", "most_bytes"), [("-O0", BYTES_EACH * STATEMENTS), ("-O2", 0)])
def test_statements_keep_the_frame_small(hipcc, tmp_path, level, most_bytes):
    source = (KERNEL % (STATEMENT * STATEMENTS)).encode()
    output = engine.translate(source, FileContext("k.cu", support_dir="."), Settings()).data
    (tmp_path / "k.hip").write_bytes(output)
    flags = [level, "-S", "--cuda-device-only", *INCLUDE_FLAGS, "-o", "-"]
    done = subprocess.run([hipcc, *flags, tmp_path / "k.hip"], capture_output=True, text=True, check=True)
    (frame,) = re.findall(r"\.private_segment_fixed_size: (\d+)", done.stdout)
    assert int(frame) <= most_bytes
