"""The tables turn `cuda::std` into the standard library. Report the names for which that won't do."""

from __future__ import annotations

import re
from functools import cache

from hipify.rewrite import Unit, forward
from hipify.tables.files import read_rows


@cache
def _supported() -> re.Pattern[bytes]:
    patterns = (name for _, names in read_rows("language/cuda_std.tsv", 2) for name in names.split())
    return re.compile("|".join(patterns).encode())


@forward(b"cuda")
def report_other_names(unit: Unit) -> None:
    for match in re.finditer(rb"cuda\s*::\s*std\s*::\s*(\w+)", unit.code):
        has_row = unit.names.get(b"cuda::std::" + match[1]) is not None
        if not has_row and not _supported().fullmatch(match[1]) and unit.is_open(match.start()):
            name = f"cuda::std::{match[1].decode()}"
            unit.count(name, "", "libcudacxx")
            unit.report(match.start(), "cuda-std-unsupported", f"{name} has no direct equivalent in HIP")
