"""Say how the parameters of two paired functions differ."""

from __future__ import annotations

import re
from typing import NamedTuple

from scripts.tables.declarations import Declaration, Parameter

Overload = tuple[Parameter, ...]

# The `-roc` tables keep HIP's data types, which these libraries do not take.
_OWN_DATA_TYPE = re.compile(r"roc(blas|sparse)_(datatype|\w+_complex|half|bfloat16)\b")
# Integers in CUDA, pointers in HIP.
_INTEGER_HANDLE = re.compile(r"\b(cufftHandle|CUdeviceptr|\w+Object(_t)?|CUmemGenericAllocationHandle)\b")


class Difference(NamedTuple):
    flags: frozenset[str] = frozenset()
    note: str = ""


_BREAKS = frozenset(["differs", "breaks"])


def difference(source: Declaration, target: Declaration) -> Difference:
    """Nothing when a call that suits `source` means the same to `target`."""
    if not source.overloads or not target.overloads:
        return Difference()
    ours = source.overloads[0]
    alike = [theirs for theirs in target.overloads if len(theirs) == len(ours)]
    if not alike:
        return Difference(_BREAKS, _counts(ours, target))
    changed = min((_changed(ours, theirs) for theirs in alike), key=len)
    return Difference(_BREAKS, f"In {target.name}, {'; '.join(changed[:3])}.") if changed else Difference()


def _counts(ours: Overload, target: Declaration) -> str:
    theirs = target.overloads[0]
    names = ", ".join(parameter.spelling.replace("*", " ").split()[-1] for parameter in theirs)
    return f"{target.name} takes {len(theirs)} parameters, not {len(ours)}: ({names})."


def _changed(ours: Overload, theirs: Overload) -> list[str]:
    return [
        f"parameter {number} is `{new.spelling}`, not `{old.spelling}`"
        for number, (old, new) in enumerate(zip(ours, theirs, strict=True), 1)
        if not _accepts(new, old)
    ]


def _accepts(new: Parameter, old: Parameter) -> bool:
    """Numbers convert and handles are opaque; what a pointer points to has to be the same."""
    if _OWN_DATA_TYPE.search(new.spelling):
        return False
    if not new.shape or new.shape == old.shape:
        return True
    shapes = {new.shape, old.shape}
    if _INTEGER_HANDLE.search(old.spelling):
        return True
    if any("object" in shape for shape in shapes):
        return all("*" in shape or shape == "object" for shape in shapes)
    if any("*" in shape for shape in shapes):
        return False
    return old.shape == "enum" or shapes == {"float", "double"} or all("int" in shape for shape in shapes)
