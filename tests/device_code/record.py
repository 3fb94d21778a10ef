"""Record what real CUDA returns for every probe. It needs nvcc and an NVIDIA GPU of sm_90 or later.

python -m tests.device_code.record
"""

import json
import lzma
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.device_code import inputs, intrinsic_probes, library_probes, ptx_probes, small_float_probes
from tests.device_code.probe import FOLDER, Probe, packed, program, unpacked


class Suite(NamedTuple):
    """Probes that are built into one program, and recorded into one file."""

    path: Path
    probes: list[Probe]
    rows: list[list[int]]
    headers: tuple[str, ...] = ()

    def recorded(self):
        stored = json.loads(lzma.decompress(self.path.read_bytes()))
        assert stored["version"] == 1
        return stored

    def write(self, results, device, compiler):
        vectors = {
            "version": 1,
            "device": device,
            "compiler": compiler,
            "rows": self.rows,
            "results": results,
        }
        self.path.write_bytes(lzma.compress(json.dumps(vectors, separators=(",", ":")).encode()))


HELPERS = Suite(
    FOLDER / "vectors.json.xz",
    [*intrinsic_probes.probes(), *ptx_probes.probes(), *ptx_probes.warp_probes()],
    inputs.rows(256),
)
LIBRARY = Suite(
    FOLDER / "library_vectors.json.xz",
    list(library_probes.probes()),
    inputs.special_rows() + inputs.rows(192),
    library_probes.HEADERS,
)
NARROW = Suite(
    FOLDER / "narrow_vectors.json.xz",
    list(library_probes.narrow_probes()),
    LIBRARY.rows,
    ("cuda_fp4.h", "cuda_fp6.h"),
)
SMALL_FLOATS = Suite(
    FOLDER / "small_float_vectors.json.xz",
    list(small_float_probes.probes()),
    LIBRARY.rows,
    small_float_probes.HEADERS,
)
SUITES = (HELPERS, LIBRARY, NARROW, SMALL_FLOATS)


def results_of(suite):
    with tempfile.TemporaryDirectory() as folder:
        source, executable = Path(folder, "probes.cu"), Path(folder, "probes")
        source.write_text(program(suite.probes, suite.headers))
        flags = ["-arch=sm_90", "-std=c++17", "--expt-relaxed-constexpr", f"-I{FOLDER}"]
        subprocess.run(["nvcc", *flags, source, "-o", executable], check=True)
        return unpacked(subprocess.check_output([executable], input=packed(suite.rows)), suite.probes)


def main():
    device = subprocess.check_output(["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"], text=True)
    compiler = subprocess.check_output(["nvcc", "--version"], text=True).splitlines()[-2]
    for suite in SUITES:
        suite.write(results_of(suite), device.strip(), compiler)


if __name__ == "__main__":
    main()
