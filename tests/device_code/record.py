"""Record what real CUDA returns for every probe. It needs nvcc and an NVIDIA GPU of sm_90 or later.

python -m tests.device_code.record
"""

import argparse
import json
import lzma
import subprocess
import tempfile
from pathlib import Path

from tests.device_code import inputs, intrinsic_probes, ptx_probes
from tests.device_code.probe import FOLDER, packed, program, unpacked

VECTORS = FOLDER / "vectors.json.xz"


def every_probe():
    return [*intrinsic_probes.probes(), *ptx_probes.probes(), *ptx_probes.warp_probes()]


def build(probes, executable):
    source = executable.with_suffix(".cu")
    source.write_text(program(probes))
    subprocess.run(["nvcc", "-arch=sm_90", "-std=c++17", f"-I{FOLDER}", source, "-o", executable], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=256, help="a multiple of 64")
    parser.add_argument("--output", type=Path, default=VECTORS)
    parser.add_argument(
        "--executable", type=Path, help="keep the program here, and build it only if it is missing"
    )
    arguments = parser.parse_args()
    probes, rows = every_probe(), inputs.rows(arguments.rows)
    with tempfile.TemporaryDirectory() as folder:
        executable = arguments.executable or Path(folder, "probes")
        if not executable.exists():
            build(probes, executable)
        output = subprocess.run([executable], input=packed(rows), stdout=subprocess.PIPE, check=True).stdout
    device = subprocess.check_output(["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"], text=True)
    compiler = subprocess.check_output(["nvcc", "--version"], text=True).splitlines()[-2]
    vectors = {"version": 1, "device": device.strip(), "compiler": compiler, "rows": rows}
    text = json.dumps({**vectors, "results": unpacked(output, probes)}, separators=(",", ":"))
    arguments.output.write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    main()
