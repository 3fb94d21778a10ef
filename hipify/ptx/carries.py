"""What the PTX among some C++ tokens does with the carry flag."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from hipify.ptx import table


class CarryUse(NamedTuple):
    reads_earlier: bool
    """It reads the carry before it sets one."""
    sets: bool


def carry_use(tokens: Iterable[bytes]) -> CarryUse:
    text = b" ".join(token for token in tokens if token.endswith(b'"')).decode("latin-1")
    names = re.findall(r"[a-z]\w*(?:\.\w+)+", re.sub(r"\\.", " ", text))
    forms = (found[0] for found in map(table.find_form, names) if found)
    carrying = [form.flags for form in forms if {"carry-in", "carry-out"} & {*form.flags}]
    return CarryUse(
        bool(carrying) and "carry-in" in carrying[0], any("carry-out" in flags for flags in carrying)
    )
