"""The names of `cuda::std` for which the standard library can stand in."""

from __future__ import annotations

import re
from functools import cache

from hipify.tables.files import read_rows


@cache
def supported_names() -> re.Pattern[bytes]:
    patterns = (name for _, names in read_rows("language/cuda_std.tsv", 2) for name in names.split())
    return re.compile("|".join(patterns).encode())
