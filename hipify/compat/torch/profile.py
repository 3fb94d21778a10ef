"""The settings and mappings with which PyTorch's code is translated."""

from __future__ import annotations

import importlib
import importlib.util
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from hipify.compat.file_set import DEFAULTS
from hipify.compat.torch.naming import get_hip_file_path
from hipify.project.settings_file import load_settings
from hipify.settings import Settings
from hipify.tables.files import read_toml


@cache
def _profile() -> dict[str, Any]:
    return read_toml("profiles/pytorch.toml")


def settings_for(project: str, include_dirs: tuple[str, ...], keep_launches: bool) -> Settings:
    """The project's own `hipify.toml` wins over the profile."""
    defaults = {**DEFAULTS, "launches": "chevrons" if keep_launches else "ggl"}
    settings = load_settings(project, defaults=defaults, include_dirs=include_dirs)
    return settings._replace(names=tuple((_profile()["names"] | dict(settings.names)).items()))


def renamed_include(name: str, is_extension: bool) -> str | None:
    """What one of PyTorch's own headers is called in its ROCm build."""
    renamed, kept = (tuple(_profile()[key]) for key in ("renamed-includes", "kept-includes"))
    if not name.startswith(renamed) or name.startswith(kept):
        return None
    return get_hip_file_path(name, is_extension or not name.startswith(("ATen", "THC")))


def names_of_older_torch() -> Mapping[str, str]:
    """Before version 2 of its translator, PyTorch's ROCm build renamed its C++ API too.

    Those names differ between releases, so they are taken from the one that is installed.
    """
    try:
        spec = importlib.util.find_spec("torch")
    except ValueError:  # A stand-in that was put into sys.modules.
        return {}
    version = Path(spec.origin).parent / "utils/hipify/version.py" if spec and spec.origin else None
    if not (
        version and version.is_file() and re.search(rb"""__version__ *= *['"]1\.""", version.read_bytes())
    ):
        return {}
    module = importlib.import_module("torch.utils.hipify.cuda_to_hip_mappings")
    rows = {**module.PYTORCH_SPECIFIC_MAPPINGS, **module.C10_MAPPINGS}
    return {cuda: row[0] for cuda, row in rows.items()}
