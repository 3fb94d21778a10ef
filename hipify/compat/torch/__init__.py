"""A stand-in for `torch.utils.hipify.hipify_python`, and for hipify_torch's module of that name."""

from __future__ import annotations

import importlib

from hipify.compat.torch.call import hipify
from hipify.compat.torch.naming import get_hip_file_path
from hipify.compat.torch.results import CurrentState, GeneratedFileCleaner, HipifyResult

__all__ = ["CurrentState", "GeneratedFileCleaner", "HipifyResult", "get_hip_file_path", "hipify", "install"]


def install() -> None:
    """Make `torch.utils.cpp_extension` translate with this package. The rest of PyTorch's module stays."""
    vars(importlib.import_module("torch.utils.hipify.hipify_python"))["hipify"] = hipify
