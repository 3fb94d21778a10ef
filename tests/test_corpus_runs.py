"""Each translated program prints, in the emulator, what its original printed on an NVIDIA GPU."""

from tests.corpus import RUNNING, for_each, output_of
from tests.emulator import running

# Where lanes matter, each release takes one more GPU: another with 64 lanes, or one with 32.
OTHER_GPU = {"6.4": "gfx1100", "7.2": "gfx942"}
# The host's bfloat16 conversions call into this, and Debian 12's libgcc is too old to have them.
RUNTIME_LIBRARY = ["--rtlib=compiler-rt", "--unwindlib=libgcc"]
WHOLE_PROGRAMS = [case for case in RUNNING if case.name.startswith("programs/")]


def lanes_matter(case):
    return any(path.name.startswith(("warp", "locks")) for path in case.support)


@for_each([case for case in RUNNING if case not in WHOLE_PROGRAMS])
def test_golden_prints_what_cuda_printed(case, toolchain, tmp_path):
    gpus = ["gfx90a", OTHER_GPU[toolchain.release]] if lanes_matter(case) else ["gfx90a"]
    compare(case, toolchain, gpus, tmp_path)


@for_each(WHOLE_PROGRAMS)
def test_whole_program_prints_what_cuda_printed(case, request, tmp_path):
    """They are slow to build, so the releases take turns."""
    is_newer = case.settings.rocm >= (7, 0) or WHOLE_PROGRAMS.index(case) % 2
    compare(case, request.getfixturevalue("rocm_7_2" if is_newer else "rocm_6_4"), ["gfx90a"], tmp_path)


def compare(case, toolchain, gpus, scratch):
    golden = case.write_golden(scratch)
    flags = ["-O3", "-w", *(f"--offload-arch={gpu}" for gpu in gpus), *case.flags]
    flags += RUNTIME_LIBRARY
    output_of([toolchain.hipcc, *flags, *case.sources(golden), "-o", "program"], golden, toolchain.env)
    for gpu in gpus:
        # Fresh memory is poisoned, so that a zero in the output was written by the program.
        printed = running.output_of(toolchain, golden / "program", gpu=gpu, poison=1)
        assert printed.decode() == case.recording, gpu
