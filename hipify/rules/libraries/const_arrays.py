"""Some ROCm functions only read an array of pointers, but do not declare it const as CUDA's do."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.cpp.old_brackets import closing
from hipify.edits import Span
from hipify.rewrite import Unit, forward, reverse

_TEXTS = b"(const char**)"
_ELEMENTS = {b"S": b"float", b"D": b"double", b"C": b"hipComplex", b"Z": b"hipDoubleComplex"}
# By CUDA function, the cast that each argument needs.
_CASTS: dict[bytes, dict[int, bytes]] = {
    b"nvrtcCreateProgram": {4: _TEXTS, 5: _TEXTS},
    b"nvrtcCompileProgram": {2: _TEXTS},
    b"cublasGemmBatchedEx": {7: b"(const void**)", 10: b"(const void**)", 14: b"(void**)"},
    **{
        b"cublas%s%sBatched" % (letter, routine): {index: b"(%s* const*)" % element}
        for letter, element in _ELEMENTS.items()
        for routine, index in ((b"getri", 2), (b"getrs", 4))
    },
}
_PIVOTS = {b"cublas%sgetriBatched" % letter: {4: b"(int*)"} for letter in _ELEMENTS}
_NULL = (b"0", b"NULL", b"nullptr")


def _hip_name(cuda: bytes) -> bytes:
    return b"hip" + cuda[2:]


def _arguments(unit: Unit, word: bytes, cuda: bytes) -> Iterator[tuple[Span, bytes]]:
    for call in unit.calls(word):
        for index, cast in (_CASTS[cuda] | _PIVOTS.get(cuda, {})).items():
            if index < len(call.arguments) and unit.source.token_before(call.name.start) != b"define":
                yield call.arguments[index], cast


@forward(*_CASTS)
def cast_const_away(unit: Unit) -> None:
    for cuda in _CASTS:
        for argument, cast in _arguments(unit, cuda, cuda):
            if not _already_fits(unit, unit.code[slice(*argument)], cast):
                unit.wrap(*argument, cast + b"(", b")")


def _already_fits(unit: Unit, text: bytes, cast: bytes) -> bool:
    if text in _NULL or text.replace(b" ", b"").startswith(cast.replace(b" ", b"")):
        return True
    if re.fullmatch(rb"[\w\s*]+[\s*]\w+(\[\])?", text) and not re.fullmatch(rb"[\s*]*\w+", text):
        return True  # A parameter in a prototype.
    declared = rb"const\s+char\s*\*\s*\*?\s*%s\s*[\[=;,)]" % re.escape(text)
    return cast == _TEXTS and bool(re.search(declared, unit.code))


@reverse(*map(_hip_name, _CASTS))
def drop_casts(unit: Unit) -> None:
    for cuda in _CASTS:
        for argument, cast in _arguments(unit, _hip_name(cuda), cuda):
            opening = argument.start + len(cast)
            inside = unit.code[opening + 1 : argument.end - 1]
            is_ours = (
                unit.code.startswith(cast + b"(", argument.start)
                and closing(unit.code, opening) == argument.end - 1
            )
            if is_ours and not _already_fits(unit, inside, cast):
                unit.replace(argument.start, opening + 1, b"")
                unit.replace(argument.end - 1, argument.end, b"")
