"""Find the project's copies of libraries, which are not translated.

ROCm's take the place of CUB, Thrust and libcu++. Others work with HIP as they are.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator

from hipify.diagnostics import Diagnostic
from hipify.project import paths
from hipify.tables.diagnostics import diagnostic

# A folder that holds both files is that library's.
_SIGNS = {
    "cub": ("cub.cuh", "util_type.cuh"),
    "thrust": ("version.h", "device_vector.h"),
    "cuda": ("std/type_traits", "std/version"),
}
_PORTABLE_SIGNS = {
    "Eigen": ("Core", "src/Core/arch/HIP/hcc/math_constants.h"),
    "fmt": ("format.h", "format-inl.h"),
    "glm": ("glm.hpp", "ext/_matrix_vectorize.hpp"),
    "pybind11": ("pybind11.h", "pytypes.h"),
}
_REPOSITORIES = ("cub", "thrust", "cccl", "libcudacxx", "eigen", "fmt", "glm", "pybind")


def vendored_folders(files: Collection[str]) -> dict[str, str]:
    """The folder of each library's headers, and that of the whole copy, with its tests and CMake files."""
    return _find(files, _SIGNS)


def portable_copies(files: Collection[str]) -> Collection[str]:
    return _find(files, _PORTABLE_SIGNS).values()


def is_library(folder: str, exists: Callable[[str], bool]) -> bool:
    """It holds the headers of a library of either kind."""
    signs = (_SIGNS | _PORTABLE_SIGNS).get(paths.name_of(folder))
    return signs is not None and all(exists(f"{folder}/{sign}") for sign in signs)


def _find(files: Collection[str], signs: dict[str, tuple[str, str]]) -> dict[str, str]:
    found = {}
    for name, (first, second) in signs.items():
        ending = f"/{name}/{first}"
        for file in (file for file in files if file.endswith(ending) or file == ending[1:]):
            folder = file.removesuffix(f"/{first}")
            if f"{folder}/{second}" in files:
                found[folder] = _whole_copy(folder)
    return found


def _whole_copy(folder: str) -> str:
    copy = folder
    for above in paths.ancestors(folder):
        name = paths.name_of(above).lower()
        if name.partition("-")[0].rstrip("0123456789._") in _REPOSITORIES:
            copy = above
        elif name != "include":
            break
    return copy


def reports(folders: dict[str, str], has_cmake: bool) -> Iterator[Diagnostic]:
    for folder in sorted(folders):
        sign = f"{folder}/{_SIGNS[paths.name_of(folder)][0]}"
        # rocThrust's headers have the same names, so an include folder can hide them.
        if paths.name_of(folder) == "thrust" and not has_cmake:
            message = "this copy of Thrust would hide rocThrust: take it off the build's include path"
            yield diagnostic(sign, 1, 1, "vendored-library-in-path", message)
        else:
            yield diagnostic(
                sign, 1, 1, "vendored-library", f"{folder} is copied as it is, and is no longer used"
            )
