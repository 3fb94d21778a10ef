"""Make tests of the compiler, the toolkit's version and the GPU take the branch that CUDA would.

Before:
    #if __CUDA_ARCH__ >= 600
    #endif
After: #if HIPIFY_CUDA_ARCH >= 600
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.branches import HIP_COMPILER_MACROS, chain_words
from hipify.cpp.conditionals import Branch
from hipify.cpp.model import Model
from hipify.facts import Fact, ReadsStatedValues
from hipify.rewrite import Phase, Unit, forward, reverse, survey
from hipify.tables.files import read_rows
from hipify.tables.macros import Macro, macro_table, stated_macros, stated_names

# A header's version macro is often tested just to learn whether the header was included.
_ANY_HIP_HEADER = b"HIP_VERSION"
_QUERIES = [
    row[0].encode()
    for api in ("runtime", "driver")
    for row in read_rows(f"api/emulated_{api}.tsv", 7)
    if row[5] == "device_properties.h"
]
_NVCC_PRAGMAS = (b"nv_", b"diag_", b"hd_")


def _tested_by(unit: Unit, offset: int) -> Branch | None:
    """The branch whose condition holds `offset`."""
    branch = unit.source.conditionals.branch_at(offset)
    return branch if branch and offset < branch.start else None


@survey(*(macro.cuda for macro in macro_table() if macro.reads.isalpha()), *_QUERIES)
def reads_stated_values(model: Model) -> Iterator[Fact]:
    yield ReadsStatedValues()


@forward(*stated_names(), phase=Phase.CLAIM)
def state_values(unit: Unit) -> None:
    for macro in stated_macros(unit.settings):
        # A definition that only some builds read is a stand-in, and is renamed with the uses.
        declared = unit.own.declarations(macro.cuda) if macro.cuda in unit.source.words else []
        is_stand_in = all(each.kind == "macro" and each.is_conditional for each in declared)
        for offset in unit.source.find(macro.cuda):
            if unit.is_open(offset) if is_stand_in else unit.is_cudas(offset):
                _translate(unit, offset, macro)


def _translate(unit: Unit, offset: int, macro: Macro) -> None:
    branch = _tested_by(unit, offset)
    if branch and (unit.branches.knows_hip(branch) or _guards_only_pragmas(unit, branch, macro)):
        unit.claim(offset)
        if unit.branches.detects_each_compiler and HIP_COMPILER_MACROS.isdisjoint(chain_words(branch)):
            unit.report(offset, "vendor-test-kept", f"{macro.cuda.decode()} stays undefined under HIP")
        return
    unit.count(macro.cuda.decode(), macro.hip.decode(), "runtime")
    is_presence = unit.source.is_tested_for_presence(offset)
    if is_presence and macro.defined_by == "header":
        unit.rename(offset, _ANY_HIP_HEADER)
        return
    unit.rename(offset, macro.hip)
    if macro.hip.startswith(b"HIPIFY_"):
        unit.require("versions.h")
    if (
        not is_presence
        and macro.reads.isalpha()
        and unit.source.token_before(offset) not in (b"define", b"undef")
    ):
        setting = "--cuda-arch" if macro.reads == "arch" else "--cuda-version"
        message = f"{macro.cuda.decode()} has no meaning on AMD and now reads {macro.value(unit.settings)}"
        tell = unit.suspect if branch and _leads_to_an_error(unit, branch) else unit.report
        tell(offset, "stated-version", f"{message}; {setting} sets it")


def _leads_to_an_error(unit: Unit, branch: Branch) -> bool:
    chain = range(branch.chain[0].start, branch.chain[-1].end)
    errors = (
        each.start for each in unit.source.directives if each.keyword == b"error" and each.start in chain
    )
    return any(unit.preprocessor.is_compiled_for(offset, device=True) for offset in errors)


def _guards_only_pragmas(unit: Unit, branch: Branch, macro: Macro) -> bool:
    if macro.cuda != b"__NVCC__" or unit.source.body[branch.start : branch.end].strip():
        return False
    inside = [each for each in unit.source.directives if branch.start <= each.start < branch.end]
    has_pragma = any(unit.source.pragma_at(each.start).startswith(_NVCC_PRAGMAS) for each in inside)
    return has_pragma and not any(each.keyword in (b"define", b"include") for each in inside)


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
        if (
            branch
            and branch.condition.count(_ANY_HIP_HEADER) == 1
            and unit.source.is_tested_for_presence(offset)
        ):
            unit.rename(offset, b"CUDA_VERSION" if is_drivers else b"CUDART_VERSION")
