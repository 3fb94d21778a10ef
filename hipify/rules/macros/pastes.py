"""Translate the names that macros build with `##`, such as `cuda##name` and `cublas##T##gemm`.

The macro's literal prefix is translated once. Each invocation is then checked against the tables,
and an argument is changed where the HIP name differs by more than that prefix.

Before:
    #define GEMM(T) cublas##T##gemm
    auto f = GEMM(S);
After: hipblas##T##gemm

Before:
    #define CALL(call) check(cuda##call)
    void release(void* p) { CALL(FreeHost(p)); CALL(SetDevice(0)); }
After: check(hip##call) void release(void* p) { CALL(HostFree(p)); CALL(SetDevice(0)); }

Before:
    #define CALL(call) check(cuda##call)
    void ask(cudaDeviceProp* p) { CALL(GetDeviceProperties(p, 0)); }
After: device_properties.h
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fnmatch import filter as matching
from functools import lru_cache

from hipify.cpp.file import File
from hipify.cpp.macros import Paste, pastes_in
from hipify.cpp.model import Model
from hipify.edits import Span
from hipify.facts import Fact
from hipify.rewrite import Phase, Unit, forward, reverse, survey
from hipify.tables.names import NameTable

_VENDOR_PREFIXES = ("cu", "CU", "nv", "NV", "hip", "HIP", "roc", "miopen", "make_", "__nv", "__hip")


class PastesName(Fact, frozen=True):
    macro: str
    pieces: tuple[str | int, ...]


def _may_build_a_vendor_name(paste: Paste) -> bool:
    first = paste.pieces[0]
    if isinstance(first, str):
        return first.startswith(_VENDOR_PREFIXES)
    return all(isinstance(piece, int) for piece in paste.pieces)


def _invocations(file: File, paste: Paste) -> Iterator[tuple[list[str], list[Span]]]:
    """The pieces as each invocation spells them, and its arguments."""
    for offset in filter(file.source.is_code, file.source.find(paste.macro.encode())):
        if call := file.syntax.call(offset):
            spans, last = list(call.arguments), paste.pieces[-1]
            # Only its first word is pasted: `CALL(Malloc(&p, size))`.
            if (
                isinstance(last, int)
                and last < len(spans)
                and (word := file.source.word_at(spans[last].start))
            ):
                spans[last] = Span(spans[last].start, spans[last].start + len(word))
            arguments = [file.source.code[start:end].decode(errors="replace") for start, end in spans]
            if spelled := paste.spelled(arguments):
                yield spelled, spans


def _names_built(file: File, paste: Paste) -> list[str]:
    return ["".join(spelled) for spelled, _ in _invocations(file, paste)]


@survey(b"define")
def pasting_macros(model: Model) -> Iterator[Fact]:
    return (PastesName(*paste[:2]) for paste in pastes_in(model.source) if _may_build_a_vendor_name(paste))


def _target(names: NameTable, is_reverse: bool, name: str) -> str | None:
    """None when the name is not the vendor's; empty when it has no counterpart."""
    if is_reverse:
        rows = names.by_hip.get(name.encode())
        return rows[0].cuda if rows else None
    row = names.get(name.encode())
    return row.hip if row else None


@lru_cache(maxsize=256)
def _translated(names: NameTable, is_reverse: bool, pieces: tuple[str | int, ...]) -> tuple[str | int, ...]:
    """The pieces with the first one as most of the names that fit them have it."""
    first = pieces[0]
    if isinstance(first, int):
        return pieces
    pattern = "".join("*" if isinstance(piece, int) else piece for piece in pieces).encode()
    votes: Counter[str] = Counter()
    for key in matching(names.by_hip if is_reverse else names.words, pattern):
        rest = key.decode().removeprefix(first)
        target = _target(names, is_reverse, key.decode())
        if target and target.endswith(rest):
            votes[target[: len(target) - len(rest)]] += 1
    if is_reverse and len(votes) > 1:
        votes.pop("cu" + first.removeprefix("hip"), None)  # The runtime's spelling goes before the driver's.
    return (votes.most_common(1)[0][0], *pieces[1:]) if votes else pieces


def _translate_pastes(unit: Unit) -> None:
    is_reverse = unit.context.reverse
    own: set[tuple[str, tuple[str | int, ...]]] = set()
    for paste in pastes_in(unit.source):
        for offset, piece in zip(paste.offsets, paste.pieces, strict=True):
            if isinstance(piece, str) and offset != paste.offsets[0]:
                unit.claim(offset)
        if not _may_build_a_vendor_name(paste) or isinstance(paste.pieces[0], int):
            continue
        built = [
            name for file in (unit.model.file, *unit.model.includers()) for name in _names_built(file, paste)
        ]
        foreign = [name for name in built if _target(unit.names, is_reverse, name) is None]
        first = _translated(unit.names, is_reverse, paste.pieces)[0]
        if built and foreign == built:
            own.add(paste[:2])
        elif isinstance(first, str) and unit.is_free(paste.offsets[0]):
            unit.rename(paste.offsets[0], first.encode())
            for name in (
                sorted(set(foreign) - set(_names_built(unit.model.file, paste)))
                if first != paste.pieces[0]
                else ()
            ):
                message = f"another file builds {name} with {paste.macro}, which now builds other names"
                unit.report(paste.offsets[0], "pasted-name", message)
    in_view = (Paste(fact.macro, fact.pieces) for fact in unit.facts if isinstance(fact, PastesName))
    for paste in sorted((each for each in in_view if each.macro.encode() in unit.source.words), key=repr):
        if paste[:2] not in own:
            for spelled, arguments in _invocations(unit.model.file, paste):
                _check_invocation(unit, paste, spelled, arguments)


def _check_invocation(unit: Unit, paste: Paste, spelled: list[str], arguments: list[Span]) -> None:
    name = "".join(spelled)
    if not name.isidentifier() or not arguments or _passes_on_a_parameter(unit, arguments, paste):
        return
    target = _target(unit.names, unit.context.reverse, name)
    first = _translated(unit.names, unit.context.reverse, paste.pieces)[0]
    result = [first if isinstance(first, str) else spelled[0], *spelled[1:]]
    wanted = name if target is None else target
    if target is None and (result == spelled or paste.macro.encode() not in unit.source.macro_directives):
        return  # The file that defines the macro knows all that it builds.
    if target == "":
        unit.report(
            arguments[0].start, "unsupported-name", f"{name}, which {paste.macro} builds, is not in ROCm"
        )
    elif "".join(result) != wanted and not _adjust_argument(unit, paste, result, arguments, wanted):
        message = f"{paste.macro} now builds {''.join(result)} here, and should build {wanted}"
        unit.report(arguments[0].start, "pasted-name", message)
    elif target and not unit.context.reverse and (row := unit.names.get(name.encode())) and row.support:
        unit.require(row.support)
    for piece in paste.pieces:
        if isinstance(piece, int):
            unit.claim(*arguments[piece])


def _passes_on_a_parameter(unit: Unit, arguments: list[Span], paste: Paste) -> bool:
    """In another macro's body, an argument may be that macro's parameter and not the final text."""
    around = unit.preprocessor.macro_at(arguments[0].start)
    parameters = (around and around.parameters) or ()
    return any(isinstance(p, int) and unit.code[slice(*arguments[p])] in parameters for p in paste.pieces)


def _adjust_argument(unit: Unit, paste: Paste, result: list[str], arguments: list[Span], wanted: str) -> bool:
    for index, piece in enumerate(paste.pieces):
        before, after = "".join(result[:index]), "".join(result[index + 1 :])
        fits = wanted.startswith(before) and wanted.endswith(after) and len(before + after) < len(wanted)
        if isinstance(piece, int) and fits:
            # Where another paste of the same macro has used the argument, it cannot serve both.
            is_free = unit.is_free(arguments[piece].start)
            if is_free:
                unit.replace(*arguments[piece], wanted[len(before) : len(wanted) - len(after)].encode())
            return is_free
    return False


translate_pastes = forward(phase=Phase.CLAIM)(_translate_pastes)
restore_pastes = reverse(phase=Phase.CLAIM)(_translate_pastes)
