"""Find what libclang needs on this machine: ROCm, CUDA's headers, and a clang with its own headers."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

_LIBRARY_PATTERNS = ("lib/libclang.so*", "lib/libclang-[0-9]*.so*", "lib/libclang.dylib", "bin/libclang.dll")


class Clang(NamedTuple):
    """An installed clang. The libclang wheel has no `stddef.h`, so it borrows this one's."""

    resource_dir: Path
    library: Path | None


def find_rocm() -> Path | None:
    """The ROCm prefix that has HIP's headers. A variable that is set is the only place tried."""
    prefixes = _named_by("ROCM_PATH", "HIP_PATH") or [*_prefix_of("hipcc"), Path("/opt/rocm"), Path("/usr")]
    return next((prefix for prefix in prefixes if (prefix / "include/hip/hip_runtime.h").is_file()), None)


def find_cuda_headers(include_dirs: Iterable[str]) -> Path | None:
    """The folder with `cuda_runtime.h`: one of `include_dirs`, or else the toolkit's."""
    prefixes = _named_by("CUDA_PATH", "CUDA_HOME") or [*_prefix_of("nvcc"), Path("/usr/local/cuda")]
    folders = [*map(Path, include_dirs), *(prefix / "include" for prefix in prefixes)]
    return next((folder.resolve() for folder in folders if (folder / "driver_types.h").is_file()), None)


@cache
def find_clang() -> Clang | None:
    """ROCm's own clang if there is one, since ROCm's headers are written for it."""
    for compiler in _clang_candidates():
        resource_dir = _printed_path(compiler, "-print-resource-dir")
        if resource_dir and (resource_dir / "include/stddef.h").is_file():
            prefix = resource_dir.parent.parent.parent
            libraries = (path for pattern in _LIBRARY_PATTERNS for path in sorted(prefix.glob(pattern)))
            return Clang(resource_dir, next((path for path in libraries if path.is_file()), None))
    return None


@cache
def builtin_header_flags() -> tuple[str, ...]:
    """Where `stddef.h` and its kin are. GCC's will do for reading types."""
    if clang := find_clang():
        return ("-resource-dir", str(clang.resource_dir))
    folder = _printed_path("gcc", "-print-file-name=include")
    return ("-idirafter", str(folder)) if folder else ()


def _clang_candidates() -> Iterator[str]:
    if rocm := find_rocm():
        yield from (str(rocm / folder / "clang++") for folder in ("llvm/bin", "lib/llvm/bin", "bin"))
    yield from filter(None, (os.environ.get("HIPCXX"), "amdclang++", "clang++"))


def _named_by(*variables: str) -> list[Path]:
    return [Path(os.environ[name]) for name in variables if os.environ.get(name)]


def _prefix_of(program: str) -> list[Path]:
    found = shutil.which(program)
    return [Path(found).resolve().parent.parent] if found else []


def _printed_path(program: str, flag: str) -> Path | None:
    try:
        printed = subprocess.run([program, flag], capture_output=True, check=True, timeout=60).stdout
    except (OSError, subprocess.SubprocessError):
        return None
    return Path(os.fsdecode(printed.strip())) if printed.strip() else None
