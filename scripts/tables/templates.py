"""The rows for CUB, whose names stay and only need listing where ROCm lacks them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from scripts.tables.declarations import Declarations
from scripts.tables.rows import Row

_CUB_MACRO = re.compile(r"CUB_(MAX|MIN|QUOTIENT_\w+|ROUND_\w+|RUNTIME_FUNCTION)")
_CUB_INTERNAL = re.compile(r"Agent|Dispatch|Policy|Kernel|Internal|Launcher|Impl|^(Yes|No|Left|Right)$")


def template_rows(cuda: Declarations, hip: Declarations) -> Iterator[Row]:
    for name, declared in cuda.items():
        namespace, _, last = name.rpartition("::")
        if namespace == "cub" and last[0].isupper() and not _CUB_INTERNAL.search(last):
            if f"hip{name}" not in hip:
                yield Row("cub", name, "", declared.kind)
        elif _CUB_MACRO.fullmatch(name) and f"HIP{name}" in hip:
            yield Row("cub", name, f"HIP{name}", "macro")
