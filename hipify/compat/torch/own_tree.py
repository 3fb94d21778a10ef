"""PyTorch's own sources. They are a finished port, which is written for the table that lies beside them.

Their branches for ROCm expect exactly its renames, in strings too, and make up for the rest. So no rule
runs but those for launches, and nothing is reported: CMake keeps the remaining CUDA from the build.
"""

from __future__ import annotations

import os
import re
from collections.abc import Mapping

from hipify import engine
from hipify.compat.file_set import is_code
from hipify.compat.plain_text import replace_all
from hipify.compat.runtime_line import RUNTIME_LINE
from hipify.compat.torch.launches import with_torchs_launches
from hipify.compat.torch.profile import renamed_include
from hipify.compat.torch.table import Table, installed_table, table_of_tree
from hipify.encoding import decode
from hipify.facts import FileContext, Translation
from hipify.include_graph import NO_PROJECT
from hipify.project import paths
from hipify.registry import all_rules
from hipify.settings import Settings

_INCLUDE = re.compile(rb'(#[ \t]*include[ \t]*[<"])((?:ATen|THC)[^>"\n]+)')
_CHEVRONS = re.compile(rb"<<\s*<")
_NEEDS_RUNTIME = (b"hipLaunchKernelGGL", b"__global__", b"__shared__", b"__syncthreads")
_RUNTIME = re.compile(rb'#include [<"]hip/hip_runtime(?:_api)?\.h')


def own_table(root: str) -> Table | None:
    """The table that the tree is written for, if it is PyTorch's. Its headers alone come without one."""
    has_headers = all(os.path.isdir(os.path.join(root, folder)) for folder in ("aten/src/ATen", "c10"))
    table = table_of_tree(root) or (installed_table() if has_headers else None)
    return table if table and table.is_whole else None


class OwnTree:
    def __init__(self, root: str, table: Table, settings: Settings) -> None:
        self._root, self._table = root, table
        self._custom = dict(settings.names) | dict(settings.headers)
        others = {rule.name for rule in all_rules() if not rule.name.startswith("launches.")}
        self._settings = settings._replace(warp="native", skip_rules=(*settings.skip_rules, *others))

    def translate(self, path: str, data: bytes, spellings: Mapping[str, str]) -> Translation:
        relative = paths.from_root(path, self._root)
        if is_code(path) and _CHEVRONS.search(data):
            launched = engine.translate(data, FileContext(relative, graph=NO_PROJECT), self._settings)
            data = with_torchs_launches(data, launched.data)
        decoded = decode(data)
        text = self._table.for_file(relative).apply(replace_all(decoded.text, self._custom, whole_words=True))
        text = _INCLUDE.sub(_renamed_include, text)
        if path.endswith((".cu", ".cuh")) and "PowKernel" not in relative:
            text = self._table.math.apply(text)
        if is_code(path) and any(word in text for word in _NEEDS_RUNTIME) and not _RUNTIME.search(text):
            text = RUNTIME_LINE + (b"\r\n" if b"\r\n" in text else b"\n") + text
        return Translation(decoded.encode(text))


def _renamed_include(match: re.Match[bytes]) -> bytes:
    name = os.fsdecode(match[2])
    return match[1] + os.fsencode(renamed_include(name, False) or name)
