"""Translate the names that macros build with `##`, such as `cuda##name` and `cublas##T##gemm`.

The macro's literal prefix is translated once. Each invocation is then checked against the tables,
and an argument is changed where the HIP name differs by more than that prefix.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from hipify.cpp.macro_definitions import Paste, find_pastes
from hipify.cpp.source import Source
from hipify.edits import Span
from hipify.rewrite import Phase, Unit, forward, old_survey, reverse
from hipify.tables.names import NameTable

_VENDOR_PREFIXES = ("cu", "CU", "nv", "NV", "hip", "HIP", "roc", "miopen", "make_", "__nv", "__hip")
_TAG = "paste:"


def _may_build_a_vendor_name(paste: Paste) -> bool:
    first = paste.pieces[0]
    if isinstance(first, str):
        return first.startswith(_VENDOR_PREFIXES)
    return all(isinstance(piece, int) for piece in paste.pieces)


def _invocations(source: Source, paste: Paste) -> Iterator[tuple[list[str], list[Span]]]:
    """The pieces as each invocation spells them, and its arguments."""
    for offset in source.find(paste.macro.encode()):
        call = source.syntax.call(offset)
        if call and source.token_before(offset) != b"define":
            arguments = [source.code[start:end].decode(errors="replace") for start, end in call.arguments]
            if spelled := paste.spelled(arguments):
                yield spelled, list(call.arguments)


@old_survey(b"define")
def pasting_macros(source: Source) -> Iterator[str]:
    for paste in filter(_may_build_a_vendor_name, find_pastes(source)):
        pieces = (f"${piece}" if isinstance(piece, int) else piece for piece in paste.pieces)
        yield _TAG + " ".join([paste.macro, *pieces])


def _from_tag(tag: str) -> Paste:
    macro, *pieces = tag.removeprefix(_TAG).split()
    return Paste(macro, tuple(int(piece[1:]) if piece[0] == "$" else piece for piece in pieces))


@lru_cache(maxsize=64)
def _pastes_in_view(tags: frozenset[str]) -> list[Paste]:
    return [_from_tag(tag) for tag in sorted(tag for tag in tags if tag.startswith(_TAG))]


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
    pattern = re.compile("".join(r"\w*" if isinstance(piece, int) else piece for piece in pieces).encode())
    votes: Counter[str] = Counter()
    for key in filter(pattern.fullmatch, names.by_hip if is_reverse else names.words):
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
    for paste in find_pastes(unit.source):
        for offset, piece in zip(paste.offsets, paste.pieces, strict=True):
            if isinstance(piece, str) and offset != paste.offsets[0]:
                unit.claim(offset)
        built = ["".join(spelled) for spelled, _ in _invocations(unit.source, paste)]
        if built and all(_target(unit.names, is_reverse, name) is None for name in built):
            own.add(paste[:2])
        elif _may_build_a_vendor_name(paste) and unit.is_free(paste.offsets[0]):
            first = _translated(unit.names, is_reverse, paste.pieces)[0]
            if isinstance(first, str):
                unit.rename(paste.offsets[0], first.encode())
    for paste in _pastes_in_view(unit.tags):
        if paste[:2] not in own:
            for spelled, arguments in _invocations(unit.source, paste):
                _check_invocation(unit, paste, spelled, arguments)


def _check_invocation(unit: Unit, paste: Paste, spelled: list[str], arguments: list[Span]) -> None:
    name = "".join(spelled)
    if not name.isidentifier() or not arguments or _passes_on_a_parameter(unit, arguments, paste):
        return
    target = _target(unit.names, unit.context.reverse, name)
    first = _translated(unit.names, unit.context.reverse, paste.pieces)[0]
    result = [first if isinstance(first, str) else spelled[0], *spelled[1:]]
    wanted = name if target is None else target
    if target is None and result == spelled:
        return
    if target == "":
        unit.report(
            arguments[0].start, "unsupported-name", f"{name}, which {paste.macro} builds, is not in ROCm"
        )
    elif "".join(result) != wanted and not _adjust_argument(unit, paste, result, arguments, wanted):
        message = f"{paste.macro} now builds {''.join(result)} here, and should build {wanted}"
        unit.report(arguments[0].start, "pasted-name", message)
    for piece in paste.pieces:
        if isinstance(piece, int):
            unit.claim(*arguments[piece])


def _passes_on_a_parameter(unit: Unit, arguments: list[Span], paste: Paste) -> bool:
    """In another macro's body, an argument may be that macro's parameter and not the final text."""
    directive = unit.source.directive_at(arguments[0].start)
    body = unit.old_syntax.macro_body(arguments[0].start)
    if not directive or not body:
        return False
    parameters = re.findall(rb"\w+", unit.code[directive.rest : body.start])[1:]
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
