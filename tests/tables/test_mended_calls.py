"""These corpus programs need their wrappers: with ROCm's own calls they do not do what they did in CUDA."""

import subprocess

import pytest

from hipify.report.roundtrip import translated, write_files
from tests.corpus import named, output_of
from tests.emulator.running import EMULATE

UNMENDED = {
    "host/device-settings": ("cudaDeviceSetLimit",),
    "host/last-error": ("cudaGetLastError", "cudaPeekAtLastError"),
    "host/pageable-copies": ("cudaMemcpy2DAsync", "cudaMemcpy3DAsync"),
}


@pytest.mark.parametrize("name", UNMENDED)
def test_a_plain_rename_fails(name, rocm_6_4, tmp_path):
    case = named(name)
    plain = tuple((cuda, cuda.replace("cuda", "hip")) for cuda in UNMENDED[name])
    write_files(tmp_path, translated(case.folder / "cuda", case.settings._replace(names=plain)).files)
    output_of([rocm_6_4.hipcc, "-O1", "-w", "main.cu", "-Xlinker", "--allow-shlib-undefined"], tmp_path)
    done = subprocess.run(
        [EMULATE, "./a.out"], cwd=tmp_path, env=rocm_6_4.env, capture_output=True, text=True
    )
    assert "Assertion" in done.stderr or (done.returncode == 0 and done.stdout != case.recording)
