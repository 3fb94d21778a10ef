"""Declarations of shared memory that nvcc accepts and clang does not."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.cpp.source import Source
from hipify.rewrite import Unit, forward, old_survey, reverse
from hipify.rewrite.small_edits import delete, delete_with_space, support_calls
from hipify.rules.language.tags import tag, tagged
from hipify.rules.language.vector_types import class_blocks

_CONSTRUCTED = "device-constructor"
_MACRO = b"HIPIFY_SHARED"
_DECLARATION = (
    rb"__shared__\s++(?P<type>[\w:\s]{1,100}?(?:<[^;=]{0,200}>)?)\s*\b(?P<name>\w++)\s*+"
    rb"(?P<sizes>(?:\[[^];]*+\]\s*+)*+)(?P<end>[;,])"
)
# A constructor that can be called with no arguments, and has initialisers or statements.
_CONSTRUCTOR = rb"\s*\((?:\s*void\s*|[^(),=]+=[^()]*|\s*)\)\s*(?:noexcept\s*)?(?::|\{\s*+[^}])"


@old_survey(b"__device__")
def find_constructed_types(source: Source) -> Iterator[str]:
    for block in class_blocks(source):
        for offset in source.find(block.name)[:200]:
            if re.compile(_CONSTRUCTOR).match(source.body, offset + len(block.name)):
                before = source.token_before(offset)
                if before == b"::" or (before != b"~" and source.brackets.block_at(offset) is block):
                    yield tag(_CONSTRUCTED, block.name)


def shared_declarations(unit: Unit) -> list[re.Match[bytes]]:
    source = unit.source
    if shared_declarations not in source.memo:
        source.memo[shared_declarations] = list(re.finditer(_DECLARATION, source.code))
    return [match for match in source.memo[shared_declarations] if unit.is_open(match.start())]


@forward(b"__shared__")
def repair_declarations(unit: Unit) -> None:
    constructed = {b"dim3", *(words[0] for words in tagged(unit, _CONSTRUCTED))}
    for match in shared_declarations(unit):
        before = unit.source.token_before(match.start())
        if before == b"extern" or b"extern" in match["type"]:
            _unsize(unit, match)
        elif match["type"].partition(b"<")[0].split(b"::")[-1].strip() in constructed:
            is_local = unit.source.brackets.function_at(match.start()) is not None
            _use_plain_storage(unit, match, is_local and before in b";{}" and match["end"] == b";")


@forward(b"__shared__")
def drop_device_qualifier(unit: Unit) -> None:
    """clang allows none on a local variable."""
    for match in re.finditer(rb"__(?:device__\s+__shared__|shared__\s+__device__)", unit.code):
        if unit.source.brackets.function_at(match.start()) and unit.is_open(match.start()):
            offset = unit.code.index(b"__device__", match.start())
            delete_with_space(unit, offset, offset + len(b"__device__"))


def _unsize(unit: Unit, match: re.Match[bytes]) -> None:
    """nvcc ignores the size of a dynamic array, and clang allows none."""
    if size := re.compile(rb"\[([^]]+)\]").match(unit.code, match.start("sizes")):
        delete(unit, *size.span(1))


@forward(b"__shared__")
def report_dynamic_scalars(unit: Unit) -> None:
    for match in re.finditer(rb"extern\s+__shared__\s[\w\s:*]+;", unit.code):
        if unit.is_open(match.start()):
            message = (
                "in HIP, dynamic shared memory has to be an array: declare one and use its first element"
            )
            unit.report(match.start(), "shared-declaration", message)


def _use_plain_storage(unit: Unit, match: re.Match[bytes], can_rewrite: bool) -> None:
    name = match["name"].decode()
    if not can_rewrite:
        unit.report(
            match.start(), "shared-declaration", f"clang does not let a constructor initialise {name}"
        )
        return
    unit.report(
        match.start(), "shared-constructor", f"{name} is plain storage, and its constructor is not run"
    )
    unit.replace(match.start(), match.start("type"), b"%s(%s, " % (_MACRO, match["name"]))
    delete(unit, match.end("type"), match.start("sizes"))
    unit.insert(match.start("end"), b")")
    unit.require("shared_storage.h")


@reverse(_MACRO)
def restore_declarations(unit: Unit) -> None:
    for call in support_calls(unit, _MACRO):
        if len(call.arguments) > 1:
            name, start = unit.code[slice(*call.arguments[0])], call.arguments[1].start
            sizes = re.compile(rb"(?:\[[^]]*\]\s*)*\Z").search(unit.code, start, call.closing)
            unit.replace(call.name.start, start, b"__shared__ ")
            unit.insert(sizes.start() if sizes else call.closing, b" " + name)
            unit.replace(call.closing, call.closing + 1, b"")
