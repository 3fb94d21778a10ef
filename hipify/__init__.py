"""Turn a CUDA project, sources and CMake, into one that builds for AMD GPUs."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hipify.api import (
        Diagnostic,
        FileReport,
        HipifyError,
        Settings,
        SourceReport,
        TreeReport,
        load_settings,
        translate_source,
        translate_tree,
    )

__version__ = "0.1.0"
__all__ = [
    "Diagnostic",
    "FileReport",
    "HipifyError",
    "Settings",
    "SourceReport",
    "TreeReport",
    "load_settings",
    "translate_source",
    "translate_tree",
]


def __getattr__(name: str) -> object:
    """Load the API on first use, so that the command line does not pay for it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from hipify import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


# PyTorch's build puts its own `hipify` package on `sys.path`, and its modules have to stay importable.
# `pkgutil.extend_path` would do, but importing it costs a tenth of a run on one file.
__path__ += [
    os.path.join(folder, __name__)
    for folder in sys.path
    if os.path.isfile(os.path.join(folder, __name__, "hipify_python.py"))
]
