"""Translate the source that a program hands to NVRTC in string literals, and report what cannot be seen.

Before: void f() { nvrtcCreateProgram(&p, "cudaError_t status;", "k.cu", 0, NULL, NULL); }
After: "hipError_t status;"
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.cpp.nodes import Node, child, field, span_of, text_of
from hipify.cpp.source import Source
from hipify.edits import Span
from hipify.facts import DeviceCode, FileContext, Sees
from hipify.registry import current_names, triggered
from hipify.rewrite import Phase, Unit, forward, reverse

_LITERALS = ("string_literal", "raw_string_literal", "concatenated_string")
_ESCAPE = rb"\\(?:\r?\n|.)"
_NVRTC_OPTION = (
    rb"--?(?:gpu-architecture|arch|use_fast_math|fmad|ftz|prec-(?:div|sqrt)|maxrregcount|rdc|dlto|lineinfo"
    rb"|relocatable-device-code|default-device|device-as-default-execution-space|generate-line-info"
    rb"|device-debug|restrict|extra-device-vectorization|ptxas-options)\b"
)


def _contents(unit: Unit, literals: Span) -> Iterator[tuple[Span, bool]]:
    """What stands between the quotes of each literal, and whether it is raw."""
    for start, end in unit.source.strings(*literals):
        is_raw = unit.code.endswith(b'R"', 0, start)
        fence = unit.text.find(b"(", start, end) + 1 - start if is_raw else 0
        yield Span(start + fence, end - fence), is_raw


def _as_source(unit: Unit, literals: Span) -> bytes:
    """The text of adjacent literals at its own offsets, with spaces for quotes and backslashes."""
    text = bytearray(b" " * (literals.end - literals.start))
    for (start, end), is_raw in _contents(unit, literals):
        inside = unit.text[start:end]
        text[start - literals.start : end - literals.start] = (
            inside if is_raw else re.sub(_ESCAPE, _unescaped, inside)
        )
    return bytes(text)


def _unescaped(escape: re.Match[bytes]) -> bytes:
    if escape[0].endswith(b"\n"):
        return b" " * len(escape[0])
    return {b"\\n": b" \n", b'\\"': b' "', b"\\'": b" '", b"\\\\": b"\\ "}.get(escape[0], b"  ")


def _literals_behind(unit: Unit, argument: Span) -> list[Span]:
    """The argument's own, or those that this file gives the variable that it names."""
    node = unit.syntax.node(*argument)
    while node and node.type in ("cast_expression", "call_expression", "field_expression"):
        node = field(node, "value") or field(node, "argument") or child(node, "field_expression")
    values = [node]
    if node and (macros := unit.preprocessor.definitions(text_of(node), node.start_byte)):
        values = [
            unit.syntax.node(*unit.source.trimmed(*each.span))
            for each in macros
            if each.path == unit.source.path
        ]
    elif node and node.type == "identifier":
        declared = unit.model.lookup(node.start_byte)
        uses = (at for at in unit.source.find(text_of(node)) if unit.model.lookup(at) == declared)
        values = [_value_given(unit, at) for at in uses]
    found = [span_of(each) for each in values if each and each.type in _LITERALS]
    return [span for span in found if unit.text[slice(*span)] != b'""']


def _value_given(unit: Unit, offset: int) -> Node | None:
    """What the variable at `offset` is initialised with, assigned or appended."""
    for node in unit.syntax.enclosing(offset)[:4]:
        is_appended = text_of(field(node, "function", "field")) == b"append"
        value = field(node, "arguments") if is_appended else field(node, "value") or field(node, "right")
        if value and value.start_byte > offset and node.type != "binary_expression":
            return value if value.type in _LITERALS else child(value, *_LITERALS)
    return None


def _translate_literals(unit: Unit, literals: Span) -> None:
    """The rules run on the text as on a file. No support header can be found at run time."""
    source = Source(_as_source(unit, literals), "runtime.cu")
    facts = frozenset({Sees("runtime"), DeviceCode()})
    context = FileContext(
        source.path, reverse=unit.context.reverse, facts=facts, support_dir="", fragment=True
    )
    inner = Unit(source, context, unit.settings)
    for rule in triggered(context.reverse, source.words):
        if rule.phase != Phase.PROLOGUE and rule.name not in current_names(unit.settings.skip_rules):
            rule.run(inner)
    needed = sorted(inner.support | {need.name for need in inner.needs})
    if needed or any(byte in b'"\\\r\n' for edit in inner.edits for byte in edit.text):
        start = literals.start + min((edit.start for edit in inner.edits), default=0)
        lacking = ", ".join(needed) or "more than new names"
        unit.report(start, "runtime-source", f"this source for hipRTC needs {lacking}, and was left as it is")
        return
    if not unit.is_free(literals.end - 1):
        return
    unit.edits += [
        edit._replace(start=edit.start + literals.start, end=edit.end + literals.start)
        for edit in inner.edits
    ]
    unit.claim(*literals)
    for found in inner.diagnostics:
        offset = literals.start + source.offset_of(found.line, found.column)
        unit.report_as(offset, found.severity, found.code, found.message)


def _translate_programs(unit: Unit, create: bytes) -> None:
    done: set[Span] = set()
    for call in unit.calls(create):
        if len(call.arguments) != 6:
            continue
        found = _literals_behind(unit, call.arguments[1])
        for literals in sorted(set(found) - done):
            _translate_literals(unit, literals)
        done.update(found)
        if not found and not unit.context.reverse:
            message = "this source is not in the file's literals: see that it is translated too"
            unit.suspect(call.arguments[1].start, "runtime-source", message)


@forward(b"nvrtcCreateProgram")
def translate_programs(unit: Unit) -> None:
    _translate_programs(unit, b"nvrtcCreateProgram")


@reverse(b"hiprtcCreateProgram")
def restore_programs(unit: Unit) -> None:
    _translate_programs(unit, b"hiprtcCreateProgram")


@forward(b"nvrtcCompileProgram")
def report_options(unit: Unit) -> None:
    for inside in unit.source.strings():
        option = re.compile(_NVRTC_OPTION).match(unit.text, *inside)
        if option and unit.is_open(inside.start - 1):
            unit.report(option.start(), "runtime-option", f"hipRTC does not take {option[0].decode()}")
