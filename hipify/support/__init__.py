"""The support headers and CMake files that we ship. They are kept by topic, and users get one flat folder."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from hipify.settings import Settings

FOLDER = os.path.dirname(os.path.abspath(__file__))
_WARP_GUARD = b"#define HIPIFY_WARP_SIZE_H\n"
_SCOPE_GUARD = b"#define HIPIFY_THREAD_SCOPE_H\n"
_GUARD = re.compile(rb"(?m)^#define HIPIFY_\w+_H\n")
_SIBLING = rb'(?m)^[ \t]*#[ \t]*include "([\w.]+)".*\n'


def support_files(names: Iterable[str], settings: Settings) -> dict[str, bytes]:
    """The named files and those that they include, each after the ones that it needs.

    They count as system headers, as CUDA's did, so a project's warning flags do not apply to them.
    """
    files = _with_siblings(names, settings)
    return {
        name: _GUARD.sub(rb"\g<0>#pragma GCC system_header\n", data, count=1) for name, data in files.items()
    }


def inline_headers(names: Iterable[str], settings: Settings) -> dict[str, bytes]:
    """The same headers, cut down to their include guards, to stand one after the other in a source."""
    files = _with_siblings(names, settings)
    return {
        name: re.sub(_SIBLING, b"", data[data.index(b"#ifndef HIPIFY_") :]) for name, data in files.items()
    }


def _with_siblings(names: Iterable[str], settings: Settings) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    seen: set[str] = set()

    def add(name: str) -> None:
        if name not in seen:
            seen.add(name)
            for sibling in re.findall(_SIBLING, _read(name)):
                add(sibling.decode())
            files[name] = _with_stated_values(_read(name), settings)

    for name in sorted(names):
        add(name)
    return files


@cache
def paths_by_name() -> dict[str, Path]:
    """Where each support file is kept."""
    root = Path(FOLDER)
    return {path.name: path for path in sorted([*root.glob("*/*.h"), *root.glob("cmake/support/*")])}


@cache
def _read(name: str) -> bytes:
    return paths_by_name()[name].read_bytes()


def _with_stated_values(data: bytes, settings: Settings) -> bytes:
    if settings.warp == "native":
        data = data.replace(_WARP_GUARD, _WARP_GUARD + b"#define HIPIFY_NATIVE_WARP\n")
    if settings.libhipcxx:
        data = data.replace(_SCOPE_GUARD, _SCOPE_GUARD + b"#define HIPIFY_LIBHIPCXX\n")
    major, minor = settings.cuda_version
    stated = {b"VERSION": major * 1000 + minor * 10, b"ARCH": settings.cuda_arch}
    pattern = rb"(#define HIPIFY_STATED_(VERSION|ARCH)) \d+"
    return re.sub(pattern, lambda match: b"%s %d" % (match[1], stated[match[2]]), data)
