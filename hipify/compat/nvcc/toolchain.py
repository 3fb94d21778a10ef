"""The ROCm installation and the target, as the environment names them."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from hipify.diagnostics import HipifyError
from hipify.semantic.installed import find_rocm
from hipify.settings import Settings

ARCHITECTURES_VARIABLE = "HIPIFY_GPU_ARCHITECTURES"
CUDA_VERSION_VARIABLE = "HIPIFY_CUDA_VERSION"


class Toolchain(NamedTuple):
    prefix: str
    compiler: str
    library_dirs: tuple[str, ...]
    architectures: tuple[str, ...]
    major: int

    def find_library(self, name: str) -> str | None:
        return next(filter(os.path.exists, (f"{folder}/lib{name}.so" for folder in self.library_dirs)), None)

    def implied_libraries(self, flags: Iterable[str]) -> list[str]:
        """NVTX needed no library, and with `--roc` the sources call what stands behind a linked one."""
        behind = (f"roc{flag[5:]}" for flag in flags if flag.startswith("-lhip"))
        return list(filter(None, map(self.find_library, ("roctx64", *behind))))

    def openmp(self) -> str | None:
        """clang's runtime, which serves GCC's objects too."""
        beside_clang = (f"{self.prefix}/{folder}/lib/libomp.so" for folder in ("llvm", "lib/llvm"))
        return next(filter(os.path.exists, beside_clang), None) or self.find_library("omp")

    def builtins(self) -> list[str]:
        """clang's code for the host converts to bfloat16 by a call, which libgcc lacks before GCC 13."""
        command = [self.compiler, "--rtlib=compiler-rt", "-print-libgcc-file-name"]
        named = os.fsdecode(subprocess.run(command, capture_output=True, check=False).stdout).strip()
        return [named] if os.path.isfile(named) else []


def find_toolchain() -> Toolchain:
    found = find_rocm()
    if found is None:
        raise HipifyError(
            "ROCm was not found: set ROCM_PATH to the folder that holds include/hip/hip_runtime.h"
        )
    prefix = os.path.abspath(found)
    candidates = [f"{prefix}/{folder}/clang++" for folder in ("llvm/bin", "lib/llvm/bin", "bin")]
    if named := os.environ.get("HIPCXX"):
        candidates = [named]
    compiler = next(filter(None, map(shutil.which, candidates)), None)
    if compiler is None:
        raise HipifyError(f"{candidates[0]}: no such compiler; set HIPCXX to ROCm's clang++")
    folders = (f"{prefix}/{name}" for name in ("lib", "lib64", f"lib/{os.uname().machine}-linux-gnu"))
    listed = os.environ.get(ARCHITECTURES_VARIABLE, "").replace(",", " ").replace(";", " ").split()
    architectures = tuple(listed) or Settings().gpu_architectures
    return Toolchain(prefix, compiler, tuple(filter(os.path.isdir, folders)), architectures, _major(prefix))


def _major(prefix: str) -> int:
    header = Path(prefix, "include/hip/hip_version.h")
    found = re.search(rb"HIP_VERSION_MAJOR (\d+)", header.read_bytes()) if header.exists() else None
    return int(found[1]) if found else 0


def cuda_version() -> str:
    """The release that Makefiles are told of."""
    version = os.environ.get(CUDA_VERSION_VARIABLE) or ".".join(map(str, Settings().cuda_version))
    if not re.fullmatch(r"\d+\.\d+", version):
        raise HipifyError(f"{CUDA_VERSION_VARIABLE}: `{version}` is not a version such as 12.8")
    return version
