"""Translate the source that a program hands to NVRTC in string literals, and report what cannot be seen."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.cpp.source import Source
from hipify.edits import Span
from hipify.facts import DeviceCode, FileContext, Sees
from hipify.registry import current_names, triggered
from hipify.rewrite import Phase, Unit, forward, reverse

_LITERALS = rb'(?:\s*+(?:u8)?R?" *+")++'
_VARIABLE = rb"(?:\([^()]*\)\s*)?(\w+)(?:\s*\.\s*(?:c_str|data)\s*\(\s*\))?"
_FILLED_WITH = rb"\b%s\b\s*(?:\[[^]]*\]\s*)?(?:\+?=|\.\s*append\s*\()?\s*[({]?(%s)"
_ESCAPE = rb"\\(?:\r?\n|.)"
_NVRTC_OPTION = (
    rb"--?(?:gpu-architecture|arch|use_fast_math|fmad|ftz|prec-(?:div|sqrt)|maxrregcount|rdc|dlto|lineinfo"
    rb"|relocatable-device-code|default-device|device-as-default-execution-space|generate-line-info"
    rb"|device-debug|restrict|extra-device-vectorization|ptxas-options)\b"
)


def _contents(unit: Unit, literals: Span) -> Iterator[tuple[Span, bool]]:
    """What stands between the quotes of each literal, and whether it is raw."""
    for match in re.compile(rb'(R?)"( *+)"').finditer(unit.code, *literals):
        start, end = match.span(2)
        fence = unit.text.find(b"(", start, end) + 1 - start if match[1] else 0
        yield Span(start + fence, end - fence), bool(match[1])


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
    text = unit.code[slice(*argument)]
    if re.fullmatch(_LITERALS, text):
        return [argument]
    variable = re.fullmatch(_VARIABLE, text)
    found = re.finditer(_FILLED_WITH % (variable[1], _LITERALS), unit.code) if variable else ()
    return [Span(*match.span(1)) for match in found if unit.text[slice(*match.span(1))].strip() != b'""']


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
    if needed or any(re.search(rb'["\\\r\n]', edit.text) for edit in inner.edits):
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
    starts = [0, *(match.end() for match in re.finditer(rb"\r\n?|\n", source.text))]
    for found in inner.diagnostics:
        offset = literals.start + starts[found.line - 1] + found.column - 1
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
    for quote in re.finditer(rb'" +"', unit.code):
        option = re.compile(_NVRTC_OPTION).match(unit.text, quote.start() + 1)
        if option and unit.is_open(quote.start()):
            unit.report(option.start(), "runtime-option", f"hipRTC does not take {option[0].decode()}")
