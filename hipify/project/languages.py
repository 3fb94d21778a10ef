"""What a file's name says about its content."""

from __future__ import annotations

import re
from typing import Literal

from hipify.project.paths import name_of

Language = Literal["source", "header", "cmake", "script", "bare", "other"]
"""A `script` builds or packages the project, and can name its files. A `bare` name has no extension."""

DEVICE_SUFFIXES = (".cu", ".hip")

_SOURCE_SUFFIXES = frozenset({"c", "c++", "cc", "cp", "cpp", "cppm", "cu", "cxx", "hip", "ixx"})
_HEADER_SUFFIXES = frozenset(
    {"cuh", "cuhpp", "cuinl", "h", "h++", "hh", "hpp", "hxx", "icc", "inl", "ipp", "tcc", "tpp", "txx"}
)
# With the last three, a Makefile chooses one of several forms of a file.
_TEMPLATE_SUFFIXES = ("cmake", "cmakein", "template", "tmpl", "cuda", "gpu", "nvidia")
_CMAKE_NAMES = ("cmakelists.txt", "cmakepresets.json", "cmakeuserpresets.json")
_SCRIPT_SUFFIXES = frozenset({"am", "bat", "bazel", "bzl", "mak", "make", "mk", "py", "sh", "vcxproj"})
_SCRIPT_NAMES = frozenset(
    {"build", "build.rs", "gnumakefile", "makefile", "manifest", "meson.build", "pyproject.toml", "setup.cfg"}
)
_HEADER_START = (
    rb"(?m)-\*- *C\+\+ *-\*-|^[ \t]*#[ \t]*(?:pragma[ \t]+once|ifndef[ \t]+(\w+)\s+#[ \t]*define[ \t]+\1\b)"
)


def language_of(path: str) -> Language:
    name = name_of(generated_path(path)).lower()
    _, dot, suffix = name.rpartition(".")
    if name in _CMAKE_NAMES or (dot and suffix == "cmake"):
        return "cmake"
    if not dot:
        return "script" if name in _SCRIPT_NAMES else "bare"
    if suffix in _SOURCE_SUFFIXES:
        return "source"
    if suffix in _HEADER_SUFFIXES:
        return "header"
    is_script = suffix in _SCRIPT_SUFFIXES or name in _SCRIPT_NAMES or name.startswith("makefile.")
    return "script" if is_script else "other"


def generated_path(path: str) -> str:
    """What the build makes of a template such as `config.h.in` or `config.h.cmake`; else `path`."""
    if path[-3:].lower() == ".in":
        path = path[:-3]
    stem, _, suffix = path.rpartition(".")
    if suffix.lower() in _TEMPLATE_SUFFIXES:
        _, dot, inner = stem.lower().rpartition(".")
        if dot and (inner in _HEADER_SUFFIXES or inner in _SOURCE_SUFFIXES):
            return stem
    return path


def is_template(path: str) -> bool:
    return generated_path(path) != path


def starts_like_header(start: bytes) -> bool:
    """Whether the first bytes of a file with no extension are those of a C++ header."""
    return not start.startswith(b"#!") and b"\0" not in start and re.search(_HEADER_START, start) is not None
