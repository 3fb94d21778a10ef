"""hipify_torch's JSON files."""

from __future__ import annotations

import json
import re
from typing import Any, NamedTuple

from hipify.diagnostics import HipifyError
from hipify.project import disk

DEFAULT_MAP = "custom_hipify_mappings.json"
_HEADER = r"<?([\w./+-]+\.(?:h|hpp|cuh))>?"


class CustomMap(NamedTuple):
    substrings: dict[str, str]
    headers: dict[str, str]


def read_object(path: str) -> dict[str, Any]:
    with disk.explained("read", path):
        data = disk.read_source(path)
    try:
        table = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise HipifyError(f"{path}: not valid JSON: {error}") from None
    if not isinstance(table, dict):
        raise HipifyError(f"{path}: a JSON object is expected")
    return table


def read_custom_map(path: str) -> CustomMap:
    """Keys are substrings. Rows that lead to ROCm's headers go to the engine instead.

    Put into the text beforehand, they would make a file look as if it had been written for HIP.
    """
    pairs = read_object(path).get("custom_map")
    if not isinstance(pairs, dict) or not all(isinstance(value, str) for value in pairs.values()):
        raise HipifyError(f'{path}: "custom_map" has to be an object whose values are strings')
    found = CustomMap({}, {})
    for old, new in pairs.items():
        cuda, hip = re.fullmatch(_HEADER, old), re.fullmatch(_HEADER, new)
        if cuda and hip and re.match(r"(?:hip|roc|rccl|miopen)\w*/", hip[1]):
            found.headers[cuda[1]] = hip[1]
        else:
            found.substrings[old] = new
    return found
