"""Run the commands for one nvcc command line. Arguments stay lists: no shell reads them."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from hipify.compat.nvcc import files
from hipify.compat.nvcc.plan import Job, Step, plan
from hipify.compat.nvcc.request import Request, language_of, read_request
from hipify.compat.nvcc.toolchain import cuda_version, find_toolchain
from hipify.diagnostics import HipifyError
from hipify.settings import Settings

_HELP = """\
Usage: hipify nvcc [NVCC OPTIONS] FILE...

  Take nvcc's command line and run the HIP compiler. The sources must be translated already.

  --dryrun           Print the commands and run none. Also --dry-run.
  -v, --verbose      Print the commands and run them.
  --offload-arch=X   Build for X. Other flags of clang are passed on too.

Environment:
  ROCM_PATH, HIPCXX          ROCm, and its clang++
  HIPIFY_GPU_ARCHITECTURES   the targets, such as gfx90a,gfx942
  HIPIFY_CUDA_VERSION        the release that --version reports
  NVCC_PREPEND_FLAGS, NVCC_APPEND_FLAGS   as in nvcc"""


def main(args: Sequence[str]) -> int:
    """The exit status is that of the step that failed, or 2 when the command line is at fault."""
    try:
        return _carry_out(read_request(list(files.expand_options_files(_with_environment(args)))))
    except HipifyError as error:
        _say(f"error: {error}")
    except OSError as error:
        _say(f"error: {error.filename}: {error.strerror}")
    except KeyboardInterrupt:
        return 130
    return 2


def _with_environment(args: Sequence[str]) -> list[str]:
    before, after = (
        files.split_words(os.environ.get(name, ""), name)
        for name in ("NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS")
    )
    return ["--dryrun" if arg == "--dry-run" else arg for arg in (*before, *args, *after)]


def _carry_out(request: Request) -> int:
    if answer := _answer(request.phase):
        print(answer)
        return 0
    for report in dict.fromkeys(request.reports):
        _say(report)
    languages = {path: _language(path, request) for path in request.inputs}
    binaries = [path for path in request.inputs if not languages[path]]
    relocatable = (
        files.relocatable_architectures(binaries, request.link_flags) if request.phase != "compile" else []
    )
    with tempfile.TemporaryDirectory(prefix="hipify-nvcc-") as scratch:
        steps = plan(Job(request, find_toolchain(), languages, relocatable, scratch))
        _protect_inputs(steps, request.inputs)
        for step in steps:
            if status := _run(step, request):
                return status
    return 0


def _answer(phase: str) -> str:
    """Makefiles parse these, so they have nvcc's shape."""
    if phase == "version":
        version = cuda_version()
        release = f"Cuda compilation tools, release {version}, V{version}.0"
        return f"nvcc: hipify's stand-in, which builds for AMD GPUs\n{release}"
    capability = Settings().cuda_arch // 10
    answers = {"help": _HELP, "list-gpu-code": f"sm_{capability}", "list-gpu-arch": f"compute_{capability}"}
    return answers.get(phase, "")


def _language(path: str, request: Request) -> str:
    language = language_of(path, request)
    return (
        "hip" if language == "c++" and not request.value("x") and files.needs_hip_compiler(path) else language
    )


def _protect_inputs(steps: list[Step], inputs: list[str]) -> None:
    sources = set(map(os.path.realpath, inputs))
    for step in steps:
        if step.output and os.path.realpath(step.output) in sources:
            raise HipifyError(f"{step.output}: the output would overwrite an input")


def _run(step: Step, request: Request) -> int:
    cleaning = "clean-targets" in request.given
    if "dryrun" in request.given or "verbose" in request.given:
        print(
            "#$",
            shlex.join(("rm", "-f", step.output) if cleaning else step.args),
            file=sys.stderr,
            flush=True,
        )
    if "dryrun" in request.given:
        return 0
    # ar would add to an old archive.
    if (cleaning or request.phase == "lib") and os.path.isfile(step.output):
        os.unlink(step.output)
    if cleaning:
        return 0
    done = subprocess.run(step.args, stdout=subprocess.PIPE if step.adds_to else None, check=False)
    status = done.returncode
    if step.adds_to and not status:
        listing = Path(step.adds_to)
        listing.write_bytes(
            files.joined_dependencies(listing.read_bytes(), done.stdout, "-MP" in request.flags)
        )
    if step.archive and not status:
        Path(step.output).write_bytes(files.last_member(Path(step.archive).read_bytes()))
    return status if status >= 0 else 128 - status


def _say(message: str) -> None:
    print(f"hipify nvcc: {message}", file=sys.stderr, flush=True)
