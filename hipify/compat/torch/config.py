"""hipify_torch's `--config-json`."""

from __future__ import annotations

import os
from typing import Any

from hipify.compat.torch.custom_map import read_object
from hipify.diagnostics import HipifyError

_FOLDERS = ("project_directory", "output_directory")
_KINDS: dict[str, type] = {
    **dict.fromkeys((*_FOLDERS, "custom_map_json"), str),
    **dict.fromkeys(("includes", "ignores", "header_include_dirs", "extra_files"), list),
    "hipify_extra_files_only": bool,
}
_DESCRIPTIONS = {str: "a string", list: "a list of strings", bool: "true or false"}


def read_config(path: str) -> dict[str, Any]:
    """Arguments for `hipify`. Keys that hipify_torch does not know are ignored, as it ignores them."""
    values = {key: value for key, value in read_object(path).items() if key in _KINDS and value is not None}
    for key, value in values.items():
        items = value if isinstance(value, list) else ()
        if not isinstance(value, _KINDS[key]) or not all(isinstance(item, str) for item in items):
            raise HipifyError(f'{path}: "{key}" has to be {_DESCRIPTIONS[_KINDS[key]]}')
    if "project_directory" not in values:
        raise HipifyError(f'{path}: "project_directory" is missing')
    folder = os.path.dirname(os.path.abspath(path))
    values |= {key: os.path.normpath(os.path.join(folder, values[key])) for key in _FOLDERS if key in values}
    if custom := values.pop("custom_map_json", ""):
        values["custom_map_list"] = custom if os.path.exists(custom) else os.path.join(folder, custom)
    return values
