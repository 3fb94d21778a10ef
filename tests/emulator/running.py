"""Builds programs with a ROCm release, and runs them in the emulator."""

import subprocess
from pathlib import Path

EMULATE = Path(__file__).parents[2] / "scripts/emulate"
GPUS = ("gfx90a", "gfx942", "gfx1100")


def build(toolchain, source, program, gpus, *flags):
    targets = [f"--offload-arch={gpu}" for gpu in gpus]
    command = [toolchain.hipcc, "-std=c++17", "-w", *targets, *flags, source, "-o", program]
    subprocess.run([*command, "-Wl,--allow-shlib-undefined"], env=toolchain.env, check=True)
    return program


def emulate(toolchain, *command, given=b"", **settings):
    """Settings are named without their prefix: `gpu="gfx942"`."""
    variables = {f"HIPIFY_EMULATOR_{name.upper()}": str(value) for name, value in settings.items()}
    return subprocess.run(
        [EMULATE, *command], input=given, capture_output=True, env=toolchain.env | variables
    )


def output_of(toolchain, *command, **options):
    done = emulate(toolchain, *command, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout
