"""nvcc merges the qualifiers of a function's declarations. clang wants the same ones on each."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify.cpp.source import Source
from hipify.edits import Span
from hipify.rewrite import Unit, forward, old_survey, reverse
from hipify.rewrite.small_edits import mark, unmark
from hipify.rules.language.signatures import Signature, signature_at
from hipify.rules.language.tags import tag, tagged

_TAG = "execution-space"
_MACROS = {
    b"__device__": b"HIPIFY_ALSO_DEVICE",
    b"__host__": b"HIPIFY_ALSO_HOST",
}
_QUALIFIED = (
    rb"(__(?:host|device)__(?:[^;{}()=]{0,300}+(?<=__)\([^;{}()]*+\))*+[^;{}()=]{0,300}+)"
    rb"\((?:[^(){};]++|\([^()]*+\))*+\)\s*+(?:const\s*+)?([;{:])"
)
_LIKE_A_DECLARATION = rb"\s*+(?:<[^;{}()<>]*+>\s*+)?\((?:[^(){};]++|\([^()]*+\))*+\)\s*+(?:const\s*+)?[;{:]"
_BEFORE_A_CALL = frozenset(b"; { } ( , = + - / ? ! . -> ) return else".split())
_MACRO_SPECIFIER = rb"\b(?!HIPIFY_ALSO)[A-Z_]*[A-Z]{2}[A-Z_]*\s+[\w:]+[\s*&]"
_DEFINITION, _PROTOTYPE = b"definition", b"prototype"


class _Marked(NamedTuple):
    """A declaration that has qualifiers. `is_shared` says that another file may declare the function too."""

    spaces: bytes
    is_shared: bool


class _Fact(NamedTuple):
    key: bytes
    kind: bytes
    spaces: bytes


def _marked(source: Source) -> dict[bytes, dict[int, _Marked]]:
    """By name and offset. One pattern finds them, because nearly all agree and need no closer look."""
    if _marked not in source.memo:
        found: dict[bytes, dict[int, _Marked]] = source.memo.setdefault(_marked, {})
        for match in re.finditer(_QUALIFIED, source.code):
            head = match[1].rstrip()
            name = source.token_before(match.end(1))
            if name[-1:].isalnum() or name.endswith(b"_"):
                is_member = head.endswith(b"::" + name)
                is_shared = (
                    match[2] == b";" or is_member or (b"__host__" in head and _is_exported(source, match))
                )
                marked = _Marked(_spaces(head), is_shared)
                found.setdefault(name, {})[match.start() + len(head) - len(name)] = marked
    return source.memo[_marked]  # type: ignore[no-any-return]


def _is_exported(source: Source, match: re.Match[bytes]) -> bool:
    line = source.code[source.code.rfind(b"\n", 0, match.start()) + 1 : match.end(1)]
    return source.suffix == ".cu" and b"inline" not in line and b"static" not in line


def _spaces(specifiers: bytes) -> bytes:
    return b",".join(
        [space for space, macro in _MACROS.items() if space in specifiers or macro in specifiers]
    )


def _facts(source: Source, name: bytes, offset: int) -> Iterator[_Fact]:
    if signature := _unconditional_signature(source, name, offset):
        specifiers = source.body[slice(*signature.specifiers)]
        kind = _DEFINITION if signature.is_definition else _PROTOTYPE
        if spaces := _spaces(specifiers):
            yield _Fact(_key(source, signature), kind, spaces)
        if spaces and re.search(rb"template\s*<\s*[^\s>]", specifiers):
            yield _Fact(_template_key(source, signature), _PROTOTYPE, spaces)


def _unconditional_signature(source: Source, name: bytes, offset: int) -> Signature | None:
    """Declarations in `#if` branches may be alternatives."""
    if source.directive_at(offset) or source.conditionals.is_conditional(offset):
        return None
    return signature_at(source, Span(offset, offset + len(name)))


def _scope(source: Source, signature: Signature) -> bytes:
    return signature.owner or next((block.name for block in source.brackets.enclosing(signature.start)), b"")


def _key(source: Source, signature: Signature) -> bytes:
    """`const` on what a parameter points or refers to tells overloads apart too."""
    written = (source.code[slice(*span)] for span in signature.parameters)
    consts = b"".join(b"c" if re.search(rb"\bconst\b.*[*&[]", each) else b"-" for each in written)
    return b"".join((b"%s(%s)%s" % (_scope(source, signature), b",".join(signature.types), consts)).split())


def _template_key(source: Source, signature: Signature) -> bytes:
    """A specialization or instantiation spells its parameters differently, so only their number counts."""
    return b"%s(%d)" % (_scope(source, signature), len(signature.types))


@old_survey(b"__device__")
def find_qualified_functions(source: Source) -> Iterator[str]:
    for name, places in _marked(source).items():
        for offset, marked in places.items():
            if marked.is_shared:
                yield from (tag(_TAG, name, *fact) for fact in _facts(source, name, offset))


@forward()
def merge_qualifiers(unit: Unit) -> None:
    source = unit.source
    marked = {} if source.words.isdisjoint(_MACROS) else _marked(source)
    elsewhere: dict[bytes, list[_Fact]] = {}
    for name, *fact in tagged(unit, _TAG):
        if name in source.words:
            elsewhere.setdefault(name, []).append(_Fact(*fact))
    for name in sorted(marked.keys() | elsewhere.keys()):
        here, facts = marked.get(name, {}), elsewhere.get(name, [])
        agree = len({each.spaces for each in here.values()} | {fact.spaces for fact in facts}) == 1
        suspects = [
            offset
            for offset in source.find(name)
            if (not agree if offset in here else _looks_declared(source, name, offset))
        ]
        if signatures := [each for at in suspects if (each := _unconditional_signature(source, name, at))]:
            facts = facts + [fact for offset in here for fact in _facts(source, name, offset)]
            for signature in signatures:
                _merge(unit, signature, facts)


def _looks_declared(source: Source, name: bytes, offset: int) -> bool:
    is_shaped = re.compile(_LIKE_A_DECLARATION).match(source.code, offset + len(name))
    return is_shaped is not None and source.token_before(offset) not in _BEFORE_A_CALL


def _merge(unit: Unit, signature: Signature, facts: list[_Fact]) -> None:
    specifiers = unit.source.body[slice(*signature.specifiers)]
    # A macro in front of the return type may hold qualifiers. A kernel's have to agree for nvcc too.
    if re.search(_MACRO_SPECIFIER, specifiers) or b"__global__" in specifiers:
        return
    is_instance = re.search(rb"\btemplate\s*+(?:<\s*>|(?!<))", specifiers)
    key = (_template_key if is_instance else _key)(unit.source, signature)
    own = set(_spaces(specifiers).split(b",")) - {b""}
    same = (fact for fact in facts if fact.key == key and _can_be_one_function(unit, signature, fact))
    wanted = own.union(*(fact.spaces.split(b",") for fact in same))
    for space in sorted(wanted - own):
        mark(unit, signature.start, _MACROS[space], "execution_spaces.h")
        unit.report(
            signature.start, "execution-space-merged", f"added {space.decode()} from another declaration"
        )


def _can_be_one_function(unit: Unit, signature: Signature, fact: _Fact) -> bool:
    if fact.kind != _DEFINITION:
        return True
    if signature.is_definition:
        return False  # Two definitions belong to different programs.
    # A plain prototype in a header may belong to a host function that another file defines.
    return bool(signature.owner) or b"__host__" in fact.spaces or unit.context.role == "source"


@reverse(*_MACROS.values())
def unmerge_qualifiers(unit: Unit) -> None:
    unmark(unit, *_MACROS.values())
