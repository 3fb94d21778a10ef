"""Make tests of the compiler, the toolkit's version and the GPU take the branch that CUDA would."""

from __future__ import annotations

import re

from hipify.cpp.branches import HIP_COMPILER_MACROS, chain_words
from hipify.cpp.conditionals import Branch
from hipify.rewrite import Phase, Unit, forward, reverse
from hipify.tables.macros import Macro, macro_table, stated_macros, stated_names

# A header's version macro is often tested just to learn whether the header was included.
_ANY_HIP_HEADER = b"HIP_VERSION"
_NVCC_PRAGMA = rb"#\s*pragma\s+(?:nv_|diag_|hd_)"


def _tested_by(unit: Unit, offset: int) -> Branch | None:
    """The branch whose condition holds `offset`."""
    branch = unit.source.conditionals.branch_at(offset)
    return branch if branch and offset < branch.start else None


def _is_tested_for_presence(unit: Unit, offset: int) -> bool:
    return bool(re.search(rb"(?:defined\s*\(?|ifn?def)\s*\Z", unit.code[max(0, offset - 40) : offset]))


@forward(*stated_names(), phase=Phase.CLAIM)
def state_values(unit: Unit) -> None:
    for macro in stated_macros(unit.settings):
        for offset in unit.uses(macro.cuda) if macro.cuda in unit.source.words else ():
            _translate(unit, offset, macro)


def _translate(unit: Unit, offset: int, macro: Macro) -> None:
    branch = _tested_by(unit, offset)
    if branch and (unit.branches.knows_hip(branch) or _guards_only_pragmas(unit, branch, macro)):
        unit.claim(offset)
        if unit.branches.detects_each_compiler and HIP_COMPILER_MACROS.isdisjoint(chain_words(branch)):
            unit.report(offset, "vendor-test-kept", f"{macro.cuda.decode()} stays undefined under HIP")
        return
    unit.count(macro.cuda.decode(), macro.hip.decode(), "runtime")
    is_presence = _is_tested_for_presence(unit, offset)
    if is_presence and macro.defined_by == "header":
        unit.rename(offset, _ANY_HIP_HEADER)
        return
    unit.rename(offset, macro.hip)
    if macro.hip.startswith(b"HIPIFY_"):
        unit.require("versions.h")
    if not is_presence and macro.reads.isalpha():
        setting = "--cuda-arch" if macro.reads == "arch" else "--cuda-version"
        message = f"{macro.cuda.decode()} has no meaning on AMD and now reads {macro.value(unit.settings)}"
        unit.report(offset, "stated-version", f"{message}; {setting} sets it")


def _guards_only_pragmas(unit: Unit, branch: Branch, macro: Macro) -> bool:
    if macro.cuda != b"__NVCC__" or unit.source.body[branch.start : branch.end].strip():
        return False
    inside = unit.code[branch.start : branch.end]
    return bool(re.search(_NVCC_PRAGMA, inside)) and not re.search(rb"#\s*(?:define|include)", inside)


@reverse(phase=Phase.CLAIM)
def restore_macros(unit: Unit) -> None:
    for macro in macro_table():
        for offset in unit.source.find(macro.hip):
            branch = _tested_by(unit, offset)
            if not (branch and macro.hip in HIP_COMPILER_MACROS and unit.branches.stays_in_reverse(branch)):
                unit.rename(offset, macro.cuda)
    is_drivers = b"HIPIFY_CUDA_VERSION" in unit.source.words
    for offset in unit.uses(_ANY_HIP_HEADER):
        branch = _tested_by(unit, offset)
        if branch and branch.condition.count(_ANY_HIP_HEADER) == 1 and _is_tested_for_presence(unit, offset):
            unit.rename(offset, b"CUDA_VERSION" if is_drivers else b"CUDART_VERSION")
