"""Write the probes' expected results where there is no NVIDIA GPU to record them on.

    python tests/warps/reference/make_expected.py /usr/local/cuda/include

CUDA's own cooperative groups and CUB run on the CPU, with ptx_model.h in place of their inline PTX.
"""

import lzma
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ASM = r"\basm\s*(?:volatile\s*)?\("
OPERAND = r'\s*"=?r"\s*\((\w+)\)\s*'
PATCHES = [
    (ASM + r'"mov\.u32 %0, %%(?:" ")?(lane\w+)(?:" ")?;" :' + OPERAND + r"\)", r"\2 = ptx_\1()"),
    (
        ASM + r'"shfl\.sync\.(up|down)\.b32[^"]*"\s*:' + OPERAND + ":" + ",".join([OPERAND] * 4) + r"\)",
        r"\2 = ptx_shfl(Mode::\1, \3, \4, \5, \6)",
    ),
    (
        ASM + r"[^:]*vote\.ballot\.sync[^:]*:" + OPERAND + ":" + OPERAND + "," + OPERAND + r"\)",
        r"\1 = __ballot_sync(~0u, \2 & \3) ^ (\2 & \3 ? 0 : ~0u)",
    ),
    (r"\binvoke_one_impl<details::elect.*?::value>", "invoke_one_impl<false>"),
    (ASM + r'"[^:]*envreg[^:]*:' + OPERAND + r"\)", r"\1 = 0"),  # The launch is not a cooperative one.
    # No probe reaches the other PTX.
    (ASM + r'\s*"[^"]*(?:cp\.async|exit;|bfe\.|sh[lr]\.b32|\{\\n)(?s:.*?)\);', "abort();"),
    # Tiles of several warps: the memory that newer GPUs reserve, and a chance for other warps to run.
    (r"\bptr = user_scratch", "ptr = reserved_shared_memory"),
    (r"while\s*\((?=\(?ld_acquire_cta)", "while (__builtin_amdgcn_s_sleep(1), "),
]


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def main(cuda_include):
    text = output(
        "g++", "-std=c++17", "-E", "-P", f"-I{cuda_include}", f"-I{cuda_include}/cccl", HERE / "main.cpp"
    )
    for pattern, replacement in PATCHES:
        text = re.sub(pattern, replacement, text)
    simulation = HERE.parent / "simulation"
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "reference.ii"), Path(folder, "reference")
        source.write_text(text)
        options = ["-std=c++17", "-O0", "-w", "-U_FORTIFY_SOURCE", f"-I{simulation}"]
        output("g++", *options, source, simulation / "wavefronts.cpp", "-o", program)
        results = output(program)
    (HERE.parent / "probes/expected.txt.xz").write_bytes(lzma.compress(results.encode(), preset=9))


if __name__ == "__main__":
    main(sys.argv[1])
