"""Parse translated sources against ROCm's headers, for the host and for the GPU, and collect the errors."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from hipify.diagnostics import Diagnostic, HipifyError
from hipify.semantic import libclang
from hipify.semantic.installed import builtin_header_flags, find_clang, find_rocm
from hipify.tables.diagnostics import diagnostic


class Output(NamedTuple):
    """A translation unit in the output tree."""

    path: str
    flags: Sequence[str]
    has_device_code: bool


def find_errors(
    outputs: Sequence[Output], project_files: Mapping[str, str], architecture: str, jobs: int
) -> list[Diagnostic]:
    """`project_files` gives, for the real path of each file in the output, the path to report it under."""
    rocm = find_rocm()
    if rocm is None:
        raise HipifyError(
            "cannot find ROCm's hip/hip_runtime.h: set ROCM_PATH to the folder of a ROCm install"
        )
    if find_clang() is None:
        raise HipifyError(f"cannot find ROCm's clang under {rocm}, whose headers HIP needs: set HIPCXX to it")
    libclang.library()  # Loaded once, before the threads need it.

    def check(output: Output) -> list[Diagnostic]:
        for language in _passes(output, architecture):
            flags = [*language, *output.flags, *_rocm_flags(rocm)]
            if found := list(_errors(os.path.realpath(output.path), flags, project_files)):
                return found  # The other pass would repeat most of them.
        return []

    with ThreadPoolExecutor(jobs) as pool:
        return sorted({error for found in pool.map(check, outputs) for error in found})


def _passes(output: Output, architecture: str) -> list[list[str]]:
    if output.has_device_code:
        hip = ["-xhip", "-std=gnu++17", "-nogpulib", f"--offload-arch={architecture}"]
        return [[*hip, "--cuda-device-only"], [*hip, "--cuda-host-only"]]
    return [["-xc"] if output.path.endswith(".c") else ["-xc++", "-std=gnu++17"]]


def _rocm_flags(rocm: Path) -> list[str]:
    headers = (f"--rocm-path={rocm}", f"-idirafter{rocm / 'include'}", *builtin_header_flags())
    return [*headers, "-D__HIP_PLATFORM_AMD__=1"]


def _errors(path: str, flags: list[str], project_files: Mapping[str, str]) -> Iterator[Diagnostic]:
    start = libclang.Place(path, 1, 1, 0)
    unit = libclang.parse(path, flags, {})
    errors = (
        list(libclang.errors(unit)) if unit else [libclang.ClangError("it rejected the flags", start, ())]
    )
    # One missing header causes errors all through the file, which would hide the cause.
    for error in [error for error in errors if error.missing_header] or errors:
        place = next((place for place in (error.place, *error.context) if place.path in project_files), start)
        message = error.message
        if error.place.path and error.place != place:
            message += f" (in {os.path.basename(error.place.path)}, line {error.place.line})"
        code = "verify-header-missing" if error.missing_header else "verify-failed"
        yield diagnostic(project_files[place.path], place.line, place.column, code, message)
