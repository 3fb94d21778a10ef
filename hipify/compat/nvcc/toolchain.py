"""The ROCm installation and the target, as the environment names them."""

from __future__ import annotations

import os
import re
import shutil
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
    listed = re.findall(r"[^,;\s]+", os.environ.get(ARCHITECTURES_VARIABLE, ""))
    architectures = tuple(listed) or Settings().gpu_architectures
    return Toolchain(prefix, compiler, tuple(filter(os.path.isdir, folders)), architectures)


def cuda_version() -> str:
    """The release that Makefiles are told of."""
    version = os.environ.get(CUDA_VERSION_VARIABLE) or ".".join(map(str, Settings().cuda_version))
    if not re.fullmatch(r"\d+\.\d+", version):
        raise HipifyError(f"{CUDA_VERSION_VARIABLE}: `{version}` is not a version such as 12.8")
    return version
