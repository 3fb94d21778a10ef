"""Calls in a form that HIP lacks: C++ overloads, default arguments, and the signatures of CUDA 12 and 13.

Before: void f(cudaEvent_t* e) { cudaEventCreate(e, 0); }
After: hipify::hipEventCreate(e, 0);
"""

from __future__ import annotations

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from hipify.cpp.nodes import field, text_of
from hipify.cpp.syntax import Call
from hipify.cpp.type_names import declarator_of
from hipify.edits import Span
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import delete, redirect, undo_redirects
from hipify.tables.files import read_rows

_NULL = frozenset({b"NULL", b"nullptr", b"0"})


class _Form(NamedTuple):
    """A row of mappings/language/call_forms.tsv. Arguments count from 0 here."""

    hip: bytes
    counts: tuple[int, ...]
    support: str
    null: int | None
    plain: tuple[int, str] | None


@cache
def _forms() -> dict[bytes, _Form]:
    """By each spelling that the runtime or the driver may have for it."""
    forms = {}
    for hip, counts, support, null, plain in read_rows("language/call_forms.tsv", 5):
        index, _, what = plain.partition(" ")
        form = _Form(
            hip.encode(),
            tuple(map(int, counts.split(","))),
            support,
            int(null) - 1 if null else None,
            (int(index) - 1, what) if plain else None,
        )
        for prefix in (b"cu", b"cuda"):
            forms.update({prefix + form.hip[3:] + version: form for version in (b"", b"_v2", b"_v3", b"_v4")})
    return forms | {b"cuMemHostGetDevicePointer": forms[b"cudaHostGetDevicePointer"]}


@forward(*_forms())
def adapt_calls(unit: Unit) -> None:
    for word, offset in unit.uses_of(_forms().keys()):
        form, row, call = _forms()[word], unit.names.get(word), unit.syntax.call(offset)
        if not call or not row or row.hip.encode() != form.hip or _has_unknown_count(unit, call):
            continue
        unit.count(row.cuda, row.hip, row.library)
        if len(call.arguments) not in form.counts or _is_plain(unit, call, form):
            unit.rename(offset, form.hip)
        elif (extra := _extra_argument(call, form)) and not _says_nothing(unit, extra):
            unit.report(
                extra.start, "call-form-unsupported", f"{row.hip} has no parameter for this: pass NULL"
            )
            unit.rename(offset, form.hip)
        elif unit.is_c:
            _adapt_for_c(unit, call, form)
        else:
            unit.report(offset, "call-form", f"HIP's own {row.hip} does not take these arguments")
            redirect(unit, offset, form.hip, form.support)


@cache
def _endings() -> frozenset[bytes]:
    """What a macro may be given to build a call from: the whole name, or the name less its prefix."""
    return frozenset({*_forms(), *(form.hip[3:] for form in _forms().values())})


@forward(*_endings())
def overload_for_macros(unit: Unit) -> None:
    """`TRY(EventCreate, &e, 0)` and `TRY(cudaEventCreate, &e, 0)` leave no call to redirect."""
    for _, offset in unit.source.find_all(_endings()) if not unit.is_c else ():
        call = unit.syntax.call(offset)
        if unit.branches.is_hip_only(offset) or not unit.source.is_code(offset):
            continue
        if (call and unit.is_cudas(offset) and _has_unknown_count(unit, call)) or (
            not call and _macro_calls_a_form(unit, offset)
        ):
            unit.require("global_calls.h")


def _macro_calls_a_form(unit: Unit, argument: int) -> bool:
    nodes = unit.syntax.enclosing(argument)
    call = next((each for each in nodes if each.type == "call_expression"), None)
    expansions = unit.preprocessor.expansions(text_of(call), argument) if call else []
    return any(name in _forms() and after == b"(" for each in expansions for name, after in pairwise(each))


def _has_unknown_count(unit: Unit, call: Call) -> bool:
    return any(pack in unit.code[call.opening : call.closing] for pack in (b"__VA_ARGS__", b"..."))


def _extra_argument(call: Call, form: _Form) -> Span | None:
    return call.arguments[form.null] if form.null and len(call.arguments) == form.counts[-1] else None


def _says_nothing(unit: Unit, argument: Span) -> bool:
    """It is null, or the address of context options that are cleared and never set."""
    text = unit.code[slice(*argument)]
    name = text[1:].strip()
    if text[:1] != b"&" or unit.is_c or name not in unit.source.words:
        return text in _NULL
    found = [each for each in unit.model.lookup(unit.source.next_offset(argument.start + 1)) if each.local]
    values = [field(declarator_of(unit.model.file.node_of(each), each), "value") for each in found]
    is_cleared = values and all(b"".join(text_of(value).split()) == b"{}" for value in values)
    is_set = any(unit.source.token_after(offset + len(name)) == b"." for offset in unit.source.find(name))
    return bool(is_cleared) and not is_set


def _is_plain(unit: Unit, call: Call, form: _Form) -> bool:
    if form.plain is None:
        return False
    span, wanted = call.arguments[form.plain[0]], form.plain[1]
    found = unit.model.type_of(span)
    if wanted == "int":
        is_location = (found and b"emLocation" in found.name) or len(call.arguments) > 4
        is_int = unit.code.endswith(b"DeviceId", *span) or (
            found and (found.is_integer or found.is_named(b"CUdevice"))
        )
        return bool(is_int) or (unit.is_c and not is_location)
    if unit.is_c or found is None:
        return unit.is_c  # C converts pointers with a warning at most.
    if wanted == "void**":
        return (found.name, len(found.layers)) in ((b"void", 2), (b"CUdeviceptr", 1)) and not found.is_const
    return found.is_pointer and not found.is_const and not found.is_dependent


def _adapt_for_c(unit: Unit, call: Call, form: _Form) -> None:
    hip = form.hip
    if form.null and _extra_argument(call, form) and len(form.counts) == 1:
        delete(unit, call.arguments[form.null].start, call.arguments[form.null + 1].start)
    elif hip == b"hipGraphInstantiate":
        hip += b"WithFlags"
    else:
        message = f"{hip.decode()} does not take these arguments, and C has no overloads to supply"
        unit.report(call.name.start, "call-form-unsupported", message)
    unit.rename(call.name.start, hip)


@forward(b"cudaMallocHost")
def supply_flags_in_c(unit: Unit) -> None:
    """hipHostMalloc's flags have a default only in C++."""
    for call in unit.calls(b"cudaMallocHost") if unit.is_c else ():
        if len(call.arguments) == 2:
            unit.rename(call.name.start, b"hipHostAlloc")
            unit.insert(call.closing, b", 0")
            unit.count("cudaMallocHost", "hipHostAlloc", "runtime")


@reverse()
def restore_calls(unit: Unit) -> None:
    forms = {form.hip: form for form in _forms().values()}
    undo_redirects(unit, set(forms))
    for hip, offset in unit.source.find_all(forms.keys()) if unit.is_c else ():
        form, call = forms[hip], unit.syntax.call(offset)
        if call and form.null and (len(call.arguments) + 1,) == form.counts:
            unit.insert(call.arguments[form.null].start, b"NULL, ")
