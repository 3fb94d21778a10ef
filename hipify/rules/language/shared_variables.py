"""Declarations of shared memory that nvcc accepts and clang does not."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.rules import Unit, forward, reverse, survey
from hipify.rules.language.small_edits import delete, delete_with_space, support_calls
from hipify.rules.language.tags import tag, tag_values
from hipify.source.file import Source

_CONSTRUCTED = "device-constructor:"
_MACRO = b"HIPIFY_SHARED"
_DECLARATION = (
    rb"__shared__\s++(?P<type>[\w:\s]+?(?:<[^;=]*>)?)\s*\b(?P<name>\w++)\s*+"
    rb"(?P<sizes>(?:\[[^];]*+\]\s*+)*+)(?P<end>[;,])"
)
# A constructor that can be called with no arguments, and has initialisers or statements.
_CONSTRUCTOR = rb"\s*\((?:\s*void\s*|[^(),=]+=[^()]*|\s*)\)\s*(?:noexcept\s*)?(?::|\{\s*+[^}])"


@survey(b"__device__")
def find_constructed_types(source: Source) -> Iterator[str]:
    for match in re.finditer(rb"(?:struct|class)\s++(?:__align__\(\w+\)\s*)?(\w++)\s*+[{:]", source.body):
        for offset in source.find(match[1])[:200]:
            is_destructor = source.token_before(offset) == b"~"
            if not is_destructor and re.compile(_CONSTRUCTOR).match(source.body, offset + len(match[1])):
                block = source.brackets.block_at(offset)
                if source.token_before(offset) == b"::" or (block and block.name == match[1]):
                    yield tag(_CONSTRUCTED, match[1])


def shared_declarations(unit: Unit) -> Iterator[tuple[re.Match[bytes], bytes]]:
    """Each declaration, with the specifiers in front of `__shared__`."""
    for offset in unit.source.find(b"__shared__"):
        match = re.compile(_DECLARATION).match(unit.code, offset, offset + 400)
        if match and unit.is_open(offset):
            before = re.compile(rb"(?:\b(?:extern|static|volatile|__device__)\s+)*\Z").search(
                unit.code, max(0, offset - 40), offset
            )
            yield match, before[0] if before else b""


@forward(b"__shared__")
def repair_declarations(unit: Unit) -> None:
    constructed = {b"dim3", *tag_values(unit, _CONSTRUCTED)}
    for match, before in shared_declarations(unit):
        is_local = unit.source.brackets.function_at(match.start()) is not None
        if b"extern" in before or b"extern" in match["type"]:
            _unsize(unit, match)
        elif match["type"].partition(b"<")[0].split(b"::")[-1].strip() in constructed:
            _use_plain_storage(unit, match, can_rewrite=is_local and not before and match["end"] == b";")
    for match in re.finditer(rb"(__device__)\s+__shared__|__shared__\s+(__device__)", unit.code):
        if unit.source.brackets.function_at(match.start()) and unit.is_open(match.start()):
            delete_with_space(unit, *match.span(match.lastindex or 1))


def _unsize(unit: Unit, match: re.Match[bytes]) -> None:
    """nvcc ignores the size of a dynamic array, and clang allows none."""
    if size := re.compile(rb"\[([^]]+)\]").match(unit.code, match.start("sizes")):
        delete(unit, *size.span(1))


@forward(b"extern")
def report_dynamic_scalars(unit: Unit) -> None:
    for match in re.finditer(rb"extern\s+__shared__\s[\w\s:*]+;", unit.code):
        if unit.is_open(match.start()):
            message = (
                "in HIP, dynamic shared memory has to be an array: declare one and use its first element"
            )
            unit.error(match.start(), "shared-declaration", message)


def _use_plain_storage(unit: Unit, match: re.Match[bytes], can_rewrite: bool) -> None:
    name = match["name"].decode()
    if not can_rewrite:
        unit.error(match.start(), "shared-declaration", f"clang does not let a constructor initialise {name}")
        return
    unit.note(match.start(), "shared-constructor", f"{name} is plain storage, and its constructor is not run")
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
