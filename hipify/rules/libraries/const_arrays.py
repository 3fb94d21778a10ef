"""Some ROCm functions only read an array of pointers, but do not declare it const as CUDA's do.

Before: void f(nvrtcProgram p, const char* const* o) { nvrtcCompileProgram(p, 1, o); }
After: (p, 1, (const char**)(o))
"""

from __future__ import annotations

from collections.abc import Iterator

from hipify.edits import Span
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import keep_only, wrapped_in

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
            if index < len(call.arguments):
                yield call.arguments[index], cast


@forward(*_CASTS)
def cast_const_away(unit: Unit) -> None:
    for cuda in _CASTS:
        for argument, cast in _arguments(unit, cuda, cuda):
            if not _already_fits(unit, argument, cast):
                unit.wrap(*argument, cast + b"(", b")")


def _already_fits(unit: Unit, argument: Span, cast: bytes) -> bool:
    text = unit.code[slice(*argument)]
    if text in _NULL or text.replace(b" ", b"").startswith(cast.replace(b" ", b"")):
        return True
    node = unit.syntax.node(*argument) if cast == _TEXTS else None
    named = unit.model.lookup(argument.start) if node and node.type == "identifier" else []
    found = unit.model.type_of(node) if named else None
    if not found or (found.name, len(found.layers), found.is_const) != (b"char", 2, True):
        return False
    written = unit.model.text(unit.model.file.node_of(named[0])) if named[0].path == unit.source.path else b""
    return (
        written.count(b"const") == 1 and b"constexpr" not in written
    )  # The pointers are not const themselves.


@reverse(*map(_hip_name, _CASTS))
def drop_casts(unit: Unit) -> None:
    for cuda in _CASTS:
        for argument, cast in _arguments(unit, _hip_name(cuda), cuda):
            if (inside := wrapped_in(unit, argument, cast + b"(")) and not _already_fits(unit, inside, cast):
                keep_only(unit, argument, inside)
