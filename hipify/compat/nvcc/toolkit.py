"""A folder laid out like the CUDA toolkit, whose parts lead to ROCm."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hipify.compat.nvcc import probes
from hipify.compat.nvcc.toolchain import ARCHITECTURES_VARIABLE, CUDA_VERSION_VARIABLE, Toolchain
from hipify.diagnostics import HipifyError
from hipify.flags.libraries import libraries

_MARKER = "hipify-toolkit.json"
# A prefix such as /usr holds much more than ROCm.
_ROCM_HEADERS = ("hip", "roc", "rccl", "thrust", "miopen", "hsa", "amd_", "half")
_WRAPPER = """\
/* Written by `hipify toolkit`. A host compiler is not told which platform HIP is for. */
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif
#ifdef __cplusplus /* HIP's statuses are [[nodiscard]], and CUDA's are not. */
#pragma GCC diagnostic ignored "-Wunused-result"
#endif
#pragma GCC system_header
#include "../../rocm/include/{name}"
"""


class _Entry(NamedTuple):
    """A link when it has a target, or else a file."""

    path: str
    target: str = ""
    text: str = ""


def write_toolkit(folder: Path, toolchain: Toolchain, cuda_version: str) -> None:
    """Lay the folder out, or bring an earlier one up to date. Other files are never touched."""
    entries = [
        _Entry("rocm", toolchain.prefix),
        _Entry("lib", "lib64"),
        _Entry("bin/nvcc", text=_nvcc_script(toolchain, cuda_version)),
        _Entry("env.sh", text=_environment(os.path.abspath(folder), toolchain)),
        *_headers(Path(toolchain.prefix, "include")),
        *(_Entry(f"include/{name}", text=text) for name, text in probes.headers(toolchain, cuda_version)),
        _Entry(probes.OBJECT, text=os.fsdecode(probes.untranslated_object(toolchain))),
        *_libraries(toolchain, os.path.abspath(folder), cuda_version),
    ]
    earlier = _earlier_files(folder)
    for entry in entries:
        if entry.path not in earlier and os.path.lexists(folder / entry.path):
            raise HipifyError(
                f"{folder / entry.path}: this file is in the way, and `hipify toolkit` did not write it"
            )
    # A header that is written again would make every build start over.
    same = {entry.path for entry in entries if entry.path in earlier and _is_laid_out(folder, entry)}
    for name in sorted(earlier - same):
        (folder / name).unlink(missing_ok=True)
    folder.mkdir(parents=True, exist_ok=True)
    record = {"version": 1, "files": sorted(entry.path for entry in entries)}
    (folder / _MARKER).write_text(json.dumps(record, indent=1) + "\n")
    for entry in (each for each in entries if each.path not in same):
        path = folder / entry.path
        path.parent.mkdir(parents=True, exist_ok=True)
        if entry.target:
            path.symlink_to(entry.target)
        else:
            path.write_bytes(os.fsencode(entry.text))
    shutil.copymode(folder / "bin", folder / "bin/nvcc")  # Executable for whoever may enter the folder.


def _is_laid_out(folder: Path, entry: _Entry) -> bool:
    path = folder / entry.path
    if path.is_symlink():
        return os.readlink(path) == entry.target
    return not entry.target and path.is_file() and path.read_bytes() == os.fsencode(entry.text)


def _earlier_files(folder: Path) -> set[str]:
    marker = folder / _MARKER
    if not marker.exists():
        if folder.exists() and any(folder.iterdir()):
            raise HipifyError(f"{folder}: the folder is not empty, and `hipify toolkit` did not make it")
        return set()
    try:
        record = json.loads(marker.read_bytes())
        inside = all(
            (folder / name).parent.resolve().is_relative_to(folder.resolve()) for name in record["files"]
        )
        if record["version"] == 1 and inside:
            return set(record["files"])
    except (ValueError, KeyError, TypeError):
        pass
    raise HipifyError(
        f"{marker}: the file is damaged or from a newer hipify; remove the folder and try again"
    )


def _nvcc_script(toolchain: Toolchain, cuda_version: str) -> str:
    # The headers and libraries beside the script are this ROCm's, so only the target may be overridden.
    fixed = {"ROCM_PATH": toolchain.prefix, "HIPCXX": toolchain.compiler}
    defaults = {
        ARCHITECTURES_VARIABLE: ",".join(toolchain.architectures),
        CUDA_VERSION_VARIABLE: cuda_version,
    }
    lines = [
        "#!/bin/sh",
        "# Written by `hipify toolkit`.",
        *(f"export {name}={shlex.quote(value)}" for name, value in fixed.items()),
        *(f'[ -n "${name}" ] || export {name}={shlex.quote(value)}' for name, value in defaults.items()),
        f'exec {shlex.quote(sys.executable)} -P -m hipify.compat.nvcc "$@"',
    ]
    return "\n".join(lines) + "\n"


def _environment(folder: str, toolchain: Toolchain) -> str:
    """For a build that expects CUDA in the system's folders, or in a spelt-out one that is not there."""
    libraries = [*toolchain.library_dirs, *map(os.path.dirname, filter(None, [toolchain.openmp()]))]
    searched = {
        "PATH": f"{folder}/bin",
        "CPATH": f"{folder}/include",
        "LIBRARY_PATH": f"{folder}/lib64",
        "PKG_CONFIG_PATH": f"{folder}/lib64/pkgconfig",
    }
    if toolchain.prefix != "/usr":
        searched |= dict.fromkeys(("LD_RUN_PATH", "LD_LIBRARY_PATH"), ":".join(dict.fromkeys(libraries)))
    lines = [
        "# Written by `hipify toolkit`.",
        *(f"export {name}={shlex.quote(folder)}" for name in ("CUDA_HOME", "CUDA_PATH")),
        *(f'export {name}={shlex.quote(first)}"${{{name}:+:${name}}}"' for name, first in searched.items()),
    ]
    return "\n".join(lines) + "\n"


def _headers(include: Path) -> Iterator[_Entry]:
    for top in sorted(path for path in include.iterdir() if path.name.startswith(_ROCM_HEADERS)):
        if not (top.is_dir() and top.name.startswith(("hip", "rccl", "miopen"))):
            yield _Entry(f"include/{top.name}", f"../rocm/include/{top.name}")
            continue
        for path in sorted(top.iterdir()):
            name = f"{top.name}/{path.name}"
            if path.suffix in (".h", ".hpp"):
                yield _Entry(f"include/{name}", text=_WRAPPER.format(name=name))
            else:
                yield _Entry(f"include/{name}", f"../../rocm/include/{name}")


def _libraries(toolchain: Toolchain, folder: str, cuda_version: str) -> Iterator[_Entry]:
    for name, hip, is_alias, is_unneeded, _ in libraries().values():
        real = toolchain.find_library(hip)
        if is_unneeded:
            yield _Entry(f"lib64/lib{name}.a", text="!<arch>\n")
        elif real:
            script = probes.linker_script(name, real, folder, toolchain)
            # ROCm's libraries are shared, whichever form was asked for.
            for path in [f"lib{name}.a"] if "_static" in name else [f"lib{name}.so", f"stubs/lib{name}.so"]:
                yield _Entry(f"lib64/{path}", text=script)
            for module in [] if "_static" in name else [name, f"{name}-{cuda_version}"]:
                yield _Entry(f"lib64/pkgconfig/{module}.pc", text=probes.pkg_config(name, cuda_version))
        if real and not is_alias:
            yield _Entry(f"lib64/lib{hip}.so", real)
