"""Programs that assert what CUDA documents pass in the emulator, and fail with ROCm's own call."""

import subprocess
from pathlib import Path

import pytest

from hipify.report.roundtrip import translated, write_files
from tests.corpus import named, output_of

EMULATE = Path(__file__).parents[2] / "scripts/emulate"
UNMENDED = {
    "host/device-settings": ("cudaDeviceSetLimit",),
    "host/last-error": ("cudaGetLastError", "cudaPeekAtLastError"),
    "host/pageable-copies": ("cudaMemcpy2DAsync", "cudaMemcpy3DAsync"),
}


def run(folder, toolchain):
    output_of([toolchain.hipcc, "-O1", "-w", "main.cu", "-Xlinker", "--allow-shlib-undefined"], folder)
    return subprocess.run([EMULATE, "./a.out"], cwd=folder, env=toolchain.env, capture_output=True, text=True)


@pytest.mark.parametrize("name", [*UNMENDED, "host/node-params"])
def test_the_translation_passes(name, toolchain, tmp_path):
    done = run(named(name).write_golden(tmp_path), toolchain)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("name", UNMENDED)
def test_a_plain_rename_fails(name, rocm_6_4, tmp_path):
    case = named(name)
    plain = tuple((cuda, cuda.replace("cuda", "hip")) for cuda in UNMENDED[name])
    write_files(tmp_path, translated(case.folder / "cuda", case.settings._replace(names=plain)).files)
    assert "Assertion" in run(tmp_path, rocm_6_4).stderr
