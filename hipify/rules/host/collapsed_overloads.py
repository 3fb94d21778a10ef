"""Overloads on a runtime type and on the driver's twin of it would be one function in HIP, defined twice."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from hipify.cpp.old_brackets import statement_start
from hipify.cpp.source import Source
from hipify.cpp.syntax import Call
from hipify.edits import Span
from hipify.rewrite import Unit, forward, old_survey, reverse
from hipify.rules.language.preferred import is_preferred, prefer
from hipify.rules.language.signatures import Signature, signature_at
from hipify.rules.language.tags import tag, tagged
from hipify.rules.language.variables import type_names, variable_at
from hipify.tables.files import read_rows

_TAG = "twin-overload"
_SUFFIX = b"_driver"
_DRIVER, _RUNTIME = b"driver", b"runtime"
_FUNCTION = rb"\b(operator\s*[^\s(\w]+|\w++)\s*\((?:[^();{}]|\([^();{}]*\))*\Z"
_PARAMETER = rb"[\s*&]*+(?:const\b[\s&]*+)?\w*+\s*+(?:[,=]|\)\s*+[{;:a-zA-Z-])"
_SPECIALIZATION = rb"template\s*<\s*>[^;{}(]*?(\w+)\s*<\s*(\w+)\s*>"


@cache
def _twins() -> dict[bytes, tuple[bytes, bytes]]:
    """For each spelling, the driver's name of the type and the side that this spelling is on."""
    twins = {}
    for driver, runtime in read_rows("language/collapsed_types.tsv", 2):
        for side, spellings in ((_DRIVER, driver), (_RUNTIME, runtime)):
            twins.update(
                {each.encode(): (driver.partition(",")[0].encode(), side) for each in spellings.split(",")}
            )
    return twins


def _declared_with(source: Source, offset: int) -> Signature | None:
    """The function that has the type at `offset` among its parameters."""
    if source.token_before(offset) not in (b"(", b",", b"const", b"enum"):
        return None
    start = statement_start(source.code, offset, max(0, offset - 300))
    if source.token_after(start) == b"typedef" or source.brackets.function_at(offset):
        return None
    name = re.compile(_FUNCTION).search(source.code, start, offset)
    return signature_at(source, Span(*name.span(1))) if name else None


def _declarations(source: Source) -> list[tuple[Signature, bytes, bytes]]:
    """The functions with a parameter of a twin type, each with what it collapses to, and its side."""
    if _declarations not in source.memo:
        source.memo[_declarations] = list(_find_declarations(source))
    return list(source.memo[_declarations])


def _find_declarations(source: Source) -> Iterator[tuple[Signature, bytes, bytes]]:
    # An overload on void* matters only beside one on CUdeviceptr, which is nearly always in the same file.
    words = {*_twins(), *([b"void"] if b"CUdeviceptr" in source.words else [])}
    offsets = (
        at for word, at in source.find_all(words) if re.compile(_PARAMETER).match(source.code, at + len(word))
    )
    found = dict.fromkeys(_declared_with(source, offset) for offset in sorted(offsets))
    for signature in filter(None, found):
        twins = [twin for each in signature.types if (twin := _twins().get(each))]
        sides = {side for name, side in twins if name != b"CUdeviceptr"} or {side for _, side in twins}
        types = b",".join(_twins().get(each, [each])[0] for each in signature.types)
        key = b"%s::%s(%s)" % (signature.owner, source.code[slice(*signature.name)], types)
        if len(sides) == 1:
            yield signature, b"".join(key.split()), sides.pop()


def _specializations(source: Source) -> Iterator[tuple[int, bytes, bytes]]:
    for match in re.finditer(_SPECIALIZATION, source.code) if b"template" in source.words else ():
        if twin := _twins().get(match[2]):
            yield match.start(2), b"%s<%s>" % (match[1], twin[0]), twin[1]


@old_survey(*_twins())
def find_twins(source: Source) -> Iterator[str]:
    yield from (tag(_TAG, key, side) for _, key, side in _declarations(source))
    yield from (tag(_TAG, key, side) for _, key, side in _specializations(source))


@forward()
def separate_overloads(unit: Unit) -> None:
    found = tagged(unit, _TAG)
    collapsed = {key for key, side in found if side == _DRIVER} & {
        key for key, side in found if side == _RUNTIME
    }
    names = {key.partition(b"(")[0].rpartition(b"::")[2].partition(b"<")[0] for key in collapsed}
    if unit.source.words.isdisjoint(b"operator" if name.startswith(b"operator") else name for name in names):
        return
    for offset, key, side in _specializations(unit.source):
        if key in collapsed and side == _DRIVER:
            unit.report(
                offset,
                "specialization-collapsed",
                "in HIP this repeats the specialization for the runtime's type",
            )
    declared = set()
    for signature, key, side in _declarations(unit.source):
        declared.add(signature.name.start)
        if key in collapsed and unit.is_open(signature.name.start):
            _separate(unit, signature, side, _renamable(key))
    for name, (position, count) in {
        n: _position(key) for key in sorted(collapsed) if (n := _renamable(key))
    }.items():
        for offset in unit.source.find(name):
            call = unit.syntax.call(offset) if offset not in declared and unit.is_open(offset) else None
            if call and position < len(call.arguments) <= count and not signature_at(unit.source, call.name):
                _route(unit, call, call.arguments[position])


def _renamable(key: bytes) -> bytes | None:
    """The function's name, unless it is a constructor or an operator."""
    owner, _, name = key.partition(b"(")[0].partition(b"::")
    return name if name != owner and name.replace(b"_", b"").isalnum() else None


def _position(key: bytes) -> tuple[int, int]:
    """Which parameter tells the overloads apart, and how many there are."""
    types = key.partition(b"(")[2][:-1].split(b",")
    twins = [index for index, each in enumerate(types) if each in _twins()]
    return min(twins, key=lambda index: types[index] == b"CUdeviceptr"), len(types)


def _separate(unit: Unit, signature: Signature, side: bytes, name: bytes | None) -> None:
    offset = signature.name.start
    if name and side == _DRIVER:
        unit.rename(offset, name + _SUFFIX)
        unit.report(offset, "overload-collapsed", f"renamed this overload to {(name + _SUFFIX).decode()}")
    elif side == _DRIVER:
        unit.report(
            offset,
            "overload-unreachable",
            "HIP calls the overload on the runtime's type in place of this one",
        )
    elif not name:
        prefer(unit, signature)


def _route(unit: Unit, call: Call, argument: Span) -> None:
    name = unit.code[slice(*call.name)]
    side = _side_of(unit, argument)
    if side == _DRIVER:
        unit.rename(call.name.start, name + _SUFFIX)
    elif side is None:
        message = f"this calls the runtime's {name.decode()}, even if the argument has the driver's type"
        unit.report(call.name.start, "overload-unreachable", message)


def _side_of(unit: Unit, argument: Span) -> bytes | None:
    call = unit.syntax.call(argument.start)
    is_call = call is not None and call.span == argument
    word = unit.source.word_at(argument.start)
    row = unit.names.get(word) if is_call or len(word) == argument.end - argument.start else None
    if row and row.library in ("runtime", "driver"):
        return row.library.encode()
    names = type_names(unit, argument)
    if call and is_call and not names and (function := variable_at(unit.source, argument.start)):
        names = (function.type,)
    twins = [_twins()[name] for name in (each.replace(b" *", b"*") for each in names) if name in _twins()]
    return twins[0][1] if twins else _RUNTIME if names and names[-1] in (b"int", b"bool") else None


@reverse(b"hipError_t")
def restore_statuses(unit: Unit) -> None:
    """A renamed overload keeps its suffix, which is all that tells its calls apart."""
    source = unit.source
    found = [(offset, _declared_with(source, offset)) for offset in source.find(b"hipError_t")]
    functions = [(offset, signature) for offset, signature in found if signature and unit.is_free(offset)]
    preferred = {_identity(source, each) for _, each in functions if is_preferred(source, each)}
    for offset, signature in functions:
        if is_preferred(source, signature):
            unit.rename(offset, b"cudaError_t")
        elif _identity(source, signature) in preferred or source.word_at(signature.name.start).endswith(
            _SUFFIX
        ):
            unit.rename(offset, b"CUresult")


def _identity(source: Source, signature: Signature) -> tuple[bytes, ...]:
    return signature.owner, source.code[slice(*signature.name)], *signature.types
