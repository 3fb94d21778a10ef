"""The settings and mappings with which PyTorch's code is translated."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from hipify.compat.torch.naming import get_hip_file_path
from hipify.project.settings_file import find_settings_file, load_settings
from hipify.settings import Settings
from hipify.tables.files import read_rows, read_toml, table_names
from hipify.tables.macros import stated_names


@cache
def _profile() -> dict[str, Any]:
    return read_toml("profiles/pytorch.toml")


def stated_settings(folders: Iterable[str], include_dirs: tuple[str, ...], keep_launches: bool) -> Settings:
    """From the first of `folders` that has a settings file. `warp` is empty unless that sets it."""
    defaults: dict[str, Any] = {"warp": "", "launches": "chevrons" if keep_launches else "ggl"}
    built_for = getattr(sys.modules.get("torch.utils.cpp_extension"), "ROCM_VERSION", None)
    if built_for:
        defaults["rocm"] = max(tuple(built_for), Settings().rocm)
    config = next(filter(None, map(find_settings_file, folders)), None)
    if config is None:
        return Settings(**defaults, include_dirs=include_dirs)
    return load_settings(config=config, defaults=defaults, include_dirs=include_dirs)


def with_profile(settings: Settings, *, keeps_32_lanes: bool) -> Settings:
    """The project's own settings win. `USE_CUDA` counts as defined, since it becomes `USE_ROCM`."""
    names = _profile()["names"] | ({} if keeps_32_lanes else _profile()["device-queries"])
    return _with_names(settings, names)._replace(define=("USE_ROCM", "USE_CUDA", *settings.define))


def as_port(settings: Settings) -> Settings:
    """As with PyTorch's translator, `__CUDACC__` is the only one of CUDA's own macros that is defined."""
    libraries = _library_versions()
    macros = [name.decode() for name in sorted(stated_names() - {b"__CUDACC__"})]
    settings = _with_names(settings, {name: name for name in libraries} | _profile()["port"])
    return settings._replace(undefine=(*settings.undefine, *macros, *libraries))


def _with_names(settings: Settings, names: Mapping[str, str]) -> Settings:
    return settings._replace(names=tuple({**names, **dict(settings.names)}.items()))


@cache
def _library_versions() -> list[str]:
    rows = (row for table in table_names("api") if "emulated_" in table for row in read_rows(table, 7))
    return [row[0] for row in rows if row[5] == "library_versions.h"]


def renamed_include(name: str, is_extension: bool) -> str | None:
    """What one of PyTorch's own headers is called in its ROCm build."""
    renamed, kept = (tuple(_profile()[key]) for key in ("renamed-includes", "kept-includes"))
    if not name.startswith(renamed) or name.startswith(kept):
        return None
    return get_hip_file_path(name, is_extension or not name.startswith(("ATen", "THC")))
