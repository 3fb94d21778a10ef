"""Record what real CUDA writes for every probe. It needs nvcc and an NVIDIA GPU of sm_90.

python -m tests.matrix.record
"""

import json
import lzma
import subprocess
import tempfile
from pathlib import Path

from tests.matrix import scenes
from tests.matrix.probes import PROGRAMS, source

FOLDER = Path(__file__).parent
RECORDING = FOLDER / "recorded.json.xz"


def recorded():
    return json.loads(lzma.decompress(RECORDING.read_bytes()))["results"]


def write(outputs, judge):
    results = {name: scenes.results(PROGRAMS[name], output) for name, output in outputs.items()}
    RECORDING.write_bytes(lzma.compress(json.dumps({"judge": judge, "results": results}).encode()))


def output_of(probes):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "probes.cu").write_text(source(probes))
        subprocess.run(["nvcc", "-w", "-arch=sm_90", f"-I{FOLDER}", "probes.cu"], cwd=folder, check=True)
        return subprocess.check_output([Path(folder, "a.out")], input=scenes.jobs(probes))


def main():
    gpu = subprocess.check_output(["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"], text=True)
    release = subprocess.check_output(["nvcc", "--version"], text=True).split("release ")[1].split(",")[0]
    write({name: output_of(probes) for name, probes in PROGRAMS.items()}, f"{gpu.strip()}, CUDA {release}")


if __name__ == "__main__":
    main()
