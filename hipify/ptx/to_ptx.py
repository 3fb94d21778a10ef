"""Turn one of the C++ statements that `to_cpp` writes back into PTX."""

from __future__ import annotations

import re

from hipify.ptx import table
from hipify.ptx.to_cpp import UnsupportedError, modifier_name

_CALL = r"(?:if ?\((!?[\w$\[\]]+)\) ?)?_ptx::(\w+)(?:<([\w: |]*)>)? ?\( ?(.*?) ?\);"
_OPERANDS = (
    (r"^(?:_ops\.carry|hipify_carry), ?", ""),
    (r"(_ptx::\w+)_\(", r"\1("),
    (r"_ops\[(\d+)\]", r"%\1"),
    (r"_ops\.sink", "_"),
    (r"(?<![\w$])_(p?)reg_", lambda match: "%%" * len(match[1])),
    (r"_ptx::f32_bits\(0x(\w+)\)", r"0f\1"),
    (r"_ptx::f64_bits\(0x(\w+)\)", r"0d\1"),
    (r"_ptx::(sreg_\w+)\(\)", lambda match: _special_register(match[1])),
    (r"_ptx::address\(([^(),]*), ?([^(),]*)\)", r"[\1+\2]"),
    (r"_ptx::address\(([^(),]*)\)", r"[\1]"),
    (r"_ptx::none_if\(([^(),]*)\)", r"\1"),
    (r"_ptx::with_predicate\(([^(),]*), ?([^(),]*)\)", r"\1|\2"),
    (r"_ptx::(?:values|targets)\(((?>(?:[^()]|\([^()]*+\))*))\)", r"{\1}"),
)


def statement(cpp: str) -> str:
    """The result is PTX only if `to_cpp` accepts it, since the C++ may have been edited."""
    cpp = " ".join(cpp.split())
    if cpp in ("{", "}"):
        return cpp
    if match := re.fullmatch(r"_ptx::reg_(\w+) (.*);", cpp):
        return f".reg .{match[1]} {_operands(match[2].replace(' = 0', ''))};"
    match = re.fullmatch(_CALL, cpp)
    form = table.forms().get(match[2]) if match else None
    if not match or not form:
        raise UnsupportedError(f"`{cpp[:60]}` is no PTX instruction.")
    known = {modifier_name(modifier): modifier for modifier in form.modifiers}
    names = [name.strip() for name in match[3].split("|")] if match[3] else []
    if not known.keys() >= set(names):
        raise UnsupportedError(f"`{cpp[:60]}` has a modifier that the instruction lacks.")
    guard = f"@{_operands(match[1])} " if match[1] else ""
    return f"{guard}{form.spelled([known[name] for name in names])} {_operands(match[4])}".rstrip() + ";"


def _operands(cpp: str) -> str:
    for pattern, replacement in _OPERANDS:
        cpp = re.sub(pattern, replacement, cpp)
    return cpp


def _special_register(helper: str) -> str:
    return next((f"%{known.name}" for known in table.registers().values() if known.helper == helper), helper)
