"""Overloads on a runtime type and on the driver's form of it would be one function in HIP, defined twice.

Before:
    void check(cudaError_t status);
    void check(CUresult status);
After: void check_driver(hipError_t status);
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from hipify.cpp.functions import Function
from hipify.cpp.leads import names_leading_to
from hipify.cpp.model import Model
from hipify.cpp.nodes import bare_name, declared_name, field, name_parts, text_of, walk
from hipify.cpp.syntax import Call
from hipify.cpp.types import Types, only
from hipify.edits import Span
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, reverse, survey
from hipify.rewrite.preferring import is_preferred, prefer
from hipify.tables.files import read_rows

_SUFFIX = b"_driver"
_DRIVER, _RUNTIME = "driver", "runtime"

_Signature = tuple[object, ...]


class TakesDriverType(Fact, frozen=True):
    function: str


class AliasesDriverType(Fact, frozen=True):
    """So any function may take one."""


class Specializes(Fact, frozen=True):
    template: str
    side: str


@cache
def _collapsed() -> dict[bytes, tuple[bytes, str]]:
    """For each spelling, the driver's name of the type and the API that this spelling is from."""
    return {
        each.encode(): (driver.partition(",")[0].encode(), side)
        for driver, runtime in read_rows("language/collapsed_types.tsv", 2)
        for side, spellings in ((_DRIVER, driver), (_RUNTIME, runtime))
        for each in spellings.split(",")
    }


@cache
def _of_the_driver() -> frozenset[bytes]:
    return frozenset(word for word, (_, side) in _collapsed().items() if side == _DRIVER)


def _spelling(types: Types) -> bytes:
    found = only(types)
    return found.name + b"*" * len(found.layers) if found else b""


def _in_hip(model: Model, function: Function) -> tuple[_Signature, dict[int, str]]:
    """What identifies the function in HIP, and the side of each parameter that tells its overloads apart."""
    types = [_spelling(each) for each in model.parameter_types(function)]
    sides = {index: _collapsed()[each][1] for index, each in enumerate(types) if each in _collapsed()}
    telling = {
        index: side for index, side in sides.items() if _collapsed()[types[index]][0] != b"CUdeviceptr"
    }
    scope = function.declaration.scope[-1:] if function.declaration else ()
    return (scope, function.name, *(_collapsed().get(each, [each])[0] for each in types)), telling or sides


def _functions(model: Model, places: list[int]) -> Iterator[Function]:
    """Those that have one of these places among their parameters."""
    lists = (node for at in places for node in model.syntax.enclosing(at) if node.type == "parameter_list")
    for declarator in dict.fromkeys(lists):
        name = declared_name(declarator.parent)
        found = name and model.file.declaration_at(name_parts(name)[-1].start_byte)
        if found and found.kind == "function":
            yield model.function_of(found)


def _specializations(model: Model) -> Iterator[tuple[int, Specializes]]:
    for declaration in model.syntax.with_token(b"template", "template_declaration"):
        if text_of(field(declaration, "parameters")).strip(b"<> \n"):
            continue
        declared = declaration.named_children[-1]
        name = field(declared, "name") or declared_name(field(declared, "declarator"))
        for part in name_parts(name) if name else ():
            for argument in walk(field(part, "arguments") or part):
                found = argument.type == "type_descriptor" and _collapsed().get(
                    _spelling(model.types_written(argument))
                )
                if found:
                    template = b"%s<%s>" % (text_of(bare_name(part)), found[0])
                    yield argument.start_byte, Specializes(template.decode("latin-1"), found[1])


def _is_aliased(model: Model, offset: int) -> bool:
    """The type at `offset` is all that a typedef, an alias or a macro stands for."""
    source = model.source
    is_body = (body := source.macro_body(offset)) and source.code[slice(*body)].strip() == source.word_at(
        offset
    )
    return (
        bool(is_body)
        or b"typedef" in source.tokens_before(offset, 2)
        or source.tokens_before(offset, 3)[::2] == [b"using", b"="]
    )


@survey(*_collapsed())
def find_overloads(model: Model) -> Iterator[Fact]:
    if places := [at for _, at in model.source.find_all(_of_the_driver())]:
        if any(_is_aliased(model, at) for at in places):
            yield AliasesDriverType()
        takers = (each for each in _functions(model, places) if _DRIVER in _in_hip(model, each)[1].values())
        yield from (
            TakesDriverType(each.declaration.name.decode("latin-1")) for each in takers if each.declaration
        )
    if any(
        model.source.token_after(model.source.next_offset(at + 8) + 1) == b">"
        for at in model.source.find(b"template")
    ):
        yield from (fact for _, fact in _specializations(model))


@forward()
def separate_overloads(unit: Unit) -> None:
    names = {fact.function.encode("latin-1") for fact in unit.facts if isinstance(fact, TakesDriverType)}
    if AliasesDriverType() in unit.facts:
        names |= names_leading_to(unit.model, _of_the_driver()) | {b"operator"}
    for name in sorted(names & unit.source.words):
        alike: dict[_Signature, list[tuple[Function, dict[int, str]]]] = {}
        for function in unit.model.functions_named(name):
            signature, sides = _in_hip(unit.model, function)
            if len(set(sides.values())) == 1:
                alike.setdefault(signature, []).append((function, sides))
        collapsed = [
            group for group in alike.values() if len({s for _, sides in group for s in sides.values()}) == 2
        ]
        for function, sides in (
            pair for group in collapsed for pair in group if pair[0].file is unit.model.file
        ):
            _separate(unit, function, _DRIVER in sides.values())
        if collapsed and _can_be_renamed(collapsed[-1][0][0]):
            _route_calls(unit, name, *collapsed[-1][0])


@forward(b"template")
def report_specializations(unit: Unit) -> None:
    is_possible = any(isinstance(fact, Specializes) and fact.side == _DRIVER for fact in unit.facts)
    for offset, fact in _specializations(unit.model) if is_possible else ():
        if fact.side == _DRIVER and Specializes(fact.template, _RUNTIME) in unit.facts:
            message = "in HIP this repeats the specialization for the runtime's type"
            unit.report(offset, "specialization-collapsed", message)


def _can_be_renamed(function: Function) -> bool:
    """It is no constructor and no operator."""
    own = function.declaration
    return own is not None and own.name != b"operator" and own.scope[-1:] != (own.name,)


def _separate(unit: Unit, function: Function, is_drivers: bool) -> None:
    if function.declaration is None or not unit.is_open(offset := function.declaration.offset):
        return
    if is_drivers and _can_be_renamed(function):
        unit.rename(offset, function.name + _SUFFIX)
        unit.report(
            offset, "overload-collapsed", f"renamed this overload to {(function.name + _SUFFIX).decode()}"
        )
    elif is_drivers:
        message = "HIP calls the overload on the runtime's type in place of this one"
        unit.report(offset, "overload-unreachable", message)
    elif not _can_be_renamed(function):
        prefer(unit, function)


def _route_calls(unit: Unit, name: bytes, function: Function, sides: dict[int, str]) -> None:
    for offset in filter(unit.source.is_code, filter(unit.is_open, unit.source.find(name))):
        call: Call | None = None if unit.model.file.declaration_at(offset) else unit.syntax.call(offset)
        if call and min(sides) < len(call.arguments) <= len(function.parameters):
            side = _side_of(unit, call.arguments[min(sides)])
            if side == _DRIVER:
                unit.rename(offset, name + _SUFFIX)
            elif side is None:
                message = (
                    f"this calls the runtime's {name.decode()}, even if the argument has the driver's type"
                )
                unit.report(offset, "overload-unreachable", message)


def _side_of(unit: Unit, argument: Span) -> str | None:
    call, word = unit.syntax.call(argument.start), unit.source.word_at(argument.start)
    row = (
        unit.names.get(word)
        if (call and call.span == argument) or len(word) == argument.end - argument.start
        else None
    )
    if row and row.library in (_RUNTIME, _DRIVER):
        return row.library
    spelling = _spelling(unit.model.types_of(argument))
    return (
        _collapsed()[spelling][1]
        if spelling in _collapsed()
        else _RUNTIME
        if spelling in (b"int", b"bool")
        else None
    )


@reverse(b"hipError_t")
def restore_statuses(unit: Unit) -> None:
    """A renamed overload keeps its suffix, which is all that tells its calls apart."""
    if not any(word.endswith(_SUFFIX) or word == b"HIPIFY_PREFERRED" for word in unit.source.words):
        return
    functions = list(_functions(unit.model, unit.source.find(b"hipError_t")))
    preferred = {_in_hip(unit.model, each)[0] for each in functions if is_preferred(each)}
    for function in functions:
        is_drivers = function.name.endswith(_SUFFIX) or _in_hip(unit.model, function)[0] in preferred
        for written in (field(parameter, "type") for parameter in function.parameters) if is_drivers else ():
            if written and text_of(written) == b"hipError_t" and unit.is_free(written.start_byte):
                unit.rename(written.start_byte, b"cudaError_t" if is_preferred(function) else b"CUresult")
