"""The settings."""

from typing import Literal, NamedTuple

Version = tuple[int, int]


class Settings(NamedTuple):
    """Everything that a user can set which changes the output or the diagnostics. Give fields by keyword."""

    rocm: Version = (6, 4)
    """The oldest ROCm release that the output must build on."""
    cuda_version: Version = (12, 8)
    """What tests of the toolkit's version read."""
    cuda_arch: int = 700
    """What `__CUDA_ARCH__` reads in device code."""
    gpu_architectures: tuple[str, ...] = ("gfx90a",)
    """What translated CMake builds for when its user names no architecture."""
    rename: bool = False
    atomics: Literal["safe", "fast"] = "safe"
    warp: Literal["32", "native"] = "32"
    launches: Literal["chevrons", "ggl"] = "chevrons"
    roc: bool = False
    miopen: bool = False
    line_directives: bool = False
    """Start each translated source with `#line`, so that a compiler's errors name the original."""
    include_dirs: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    names: tuple[tuple[str, str], ...] = ()
    """The user's (CUDA, HIP) pairs of identifiers. They win over the tables."""
    headers: tuple[tuple[str, str], ...] = ()
    """The user's (CUDA, HIP) pairs of included paths."""
    ignore: tuple[str, ...] = ()
    """Diagnostic codes that are not reported."""
    skip_rules: tuple[str, ...] = ()
