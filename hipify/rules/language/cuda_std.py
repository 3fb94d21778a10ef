"""The tables turn `cuda::std` into the standard library. Report the names for which that won't do.

Before: cuda::std::bitset<8> flags;
Reports: cuda-std-unsupported
"""

from __future__ import annotations

from hipify.rewrite import Unit, forward
from hipify.tables.cuda_std import supported_names


@forward(b"cuda")
def report_other_names(unit: Unit) -> None:
    source = unit.source
    for offset in source.find(b"std") if not unit.settings.libhipcxx else ():
        scope, colons = source.qualifier(offset), source.next_offset(offset + len(b"std"))
        if not scope or unit.code[slice(*scope)] != b"cuda" or source.token_after(colons) != b"::":
            continue
        word = source.token_after(colons + 2)
        name = b"cuda::std::" + word
        if (
            unit.names.get(name) is None
            and not supported_names().fullmatch(word)
            and unit.is_open(scope.start)
        ):
            written = name.decode(errors="replace")
            unit.count(written, "", "libcudacxx")
            unit.report(scope.start, "cuda-std-unsupported", f"{written} has no direct equivalent in HIP")
