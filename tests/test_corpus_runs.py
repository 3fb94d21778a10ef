"""Each translated program prints, in the emulator, what its original printed on an NVIDIA GPU."""

from tests.corpus import RUNNING, for_each, output_of
from tests.emulator import running

# Where lanes matter, each release takes one more GPU: another with 64 lanes, or one with 32.
OTHER_GPU = {"6.4": "gfx1100", "7.2": "gfx942"}
# The host's bfloat16 conversions call into this, and Debian 12's libgcc is too old to have them.
RUNTIME_LIBRARY = ["--rtlib=compiler-rt", "--unwindlib=libgcc"]


def lanes_matter(case):
    return any(path.name.startswith(("warp", "locks")) for path in case.support)


@for_each(RUNNING)
def test_golden_prints_what_cuda_printed(case, toolchain, tmp_path):
    golden = case.write_golden(tmp_path)
    gpus = ["gfx90a", OTHER_GPU[toolchain.release]] if lanes_matter(case) else ["gfx90a"]
    flags = ["-O3", "-w", *(f"--offload-arch={gpu}" for gpu in gpus), *case.flags]
    flags += RUNTIME_LIBRARY
    output_of([toolchain.hipcc, *flags, *case.sources(golden), "-o", "program"], golden, toolchain.env)
    for gpu in gpus:
        # Fresh memory is poisoned, so that a zero in the output was written by the program.
        printed = running.output_of(toolchain, golden / "program", gpu=gpu, poison=1)
        assert printed.decode() == case.recording, gpu
