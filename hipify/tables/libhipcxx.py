"""Which of libcu++'s headers and names are left to ROCm's libhipcxx, under the setting of that name."""

from __future__ import annotations

from functools import cache

from hipify.tables.files import read_rows


@cache
def _prefixes() -> dict[str, bool]:
    return {prefix: answer == "yes" for prefix, answer in read_rows("libhipcxx.tsv", 2)}


def is_in_libhipcxx(name: str) -> bool:
    return _prefixes().get(max(filter(name.startswith, _prefixes()), key=len, default=""), False)
