"""nvcc merges the qualifiers of a function's declarations. clang wants the same ones on each."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hipify.model import Span
from hipify.rules import Unit, forward, reverse, survey
from hipify.rules.language.signatures import Signature, signature_at, signatures_of
from hipify.rules.language.small_edits import mark, unmark
from hipify.rules.language.tags import tag, tag_values
from hipify.source.file import Source

_TAG = "execution-space:"
_MACROS = {
    b"__host__": b"HIPIFY_ALSO_HOST",
    b"__device__": b"HIPIFY_ALSO_DEVICE",
    b"__global__": b"HIPIFY_ALSO_GLOBAL",
}
_NAME_AFTER_QUALIFIER = rb"(?:[^;{}()=]|__launch_bounds__\s*\([^;{}()]*\))*?\b(?!__)(\w++)\s*+\("
_DEFINITION, _PROTOTYPE, _TEMPLATE = b"definition", b"prototype", b"template"


@survey(b"__device__", b"__global__")
def find_qualified_functions(source: Source) -> Iterator[str]:
    for _, offset in source.find_all({b"__device__", b"__global__"}):
        match = re.compile(_NAME_AFTER_QUALIFIER).match(source.body, offset, offset + 300)
        signature = signature_at(source, Span(*match.span(1))) if match else None
        if not match or not signature or source.conditionals.is_conditional(offset):
            continue
        is_inline_member = signature.is_definition and signature.owner and signature.start == match.start(1)
        spaces = b",".join(_spaces(source, signature))
        if spaces and not is_inline_member:
            kind = _DEFINITION if signature.is_definition else _PROTOTYPE
            yield tag(_TAG, match[1], _key(source, signature), kind, spaces)
            if re.search(rb"template\s*<\s*[^\s>]", source.body[slice(*signature.specifiers)]):
                yield tag(_TAG, match[1], _template_key(source, signature), _TEMPLATE, spaces)


def _spaces(source: Source, signature: Signature) -> list[bytes]:
    specifiers = source.body[slice(*signature.specifiers)]
    return [space for space, macro in _MACROS.items() if space in specifiers or macro in specifiers]


def _scope(source: Source, signature: Signature) -> bytes:
    names = (block.name for block in source.brackets.enclosing(signature.start))
    return signature.owner or next(names, b"")


def _key(source: Source, signature: Signature) -> bytes:
    """`const` on what a parameter points or refers to tells overloads apart too."""
    written = (source.code[slice(*span)] for span in signature.parameters)
    consts = b"".join(b"c" if re.search(rb"\bconst\b.*[*&[]", each) else b"-" for each in written)
    return b"".join((b"%s(%s)%s" % (_scope(source, signature), b",".join(signature.types), consts)).split())


def _template_key(source: Source, signature: Signature) -> bytes:
    """A specialization or instantiation spells its parameters differently, so only their number counts."""
    return b"%s(%d)" % (_scope(source, signature), len(signature.types))


@forward()
def merge_qualifiers(unit: Unit) -> None:
    declared: dict[bytes, list[list[bytes]]] = {}
    for name, *rest in map(bytes.split, tag_values(unit, _TAG)):
        declared.setdefault(name, []).append(rest)
    for name in unit.source.words & declared.keys():
        for signature in signatures_of(unit.source, name):
            if not unit.source.directive_at(signature.start) and not unit.source.conditionals.is_conditional(
                signature.start
            ):
                _merge(unit, signature, declared[name])


def _merge(unit: Unit, signature: Signature, others: list[list[bytes]]) -> None:
    source = unit.source
    specifiers = source.body[slice(*signature.specifiers)]
    if re.search(rb"\b(?!HIPIFY_ALSO)[A-Z_]*[A-Z]{2}[A-Z_]*\s+[\w:]+[\s*&]", specifiers):
        return  # A macro in front of the return type may hold qualifiers.
    is_instance = re.search(rb"\btemplate\s*(?:<\s*>|(?![\s<]))", specifiers)
    key = _template_key(source, signature) if is_instance else _key(source, signature)
    own = _spaces(source, signature)
    wanted: set[bytes] = set()
    for other_key, kind, spaces in others:
        if other_key == key and _can_be_one_function(unit, signature, kind, spaces):
            wanted.update(spaces.split(b","))
    if b"__global__" in wanted | set(own) and len(wanted | set(own)) > 1:
        return
    for space in sorted(wanted.difference(own)):
        mark(unit, signature.start, _MACROS[space], "execution_spaces.h")
        unit.note(
            signature.start, "execution-space-merged", f"added {space.decode()}, as on its other declaration"
        )


def _can_be_one_function(unit: Unit, signature: Signature, kind: bytes, spaces: bytes) -> bool:
    if kind != _DEFINITION:
        return True
    if signature.is_definition:
        return False  # Two definitions belong to different programs.
    # A plain prototype in a header may belong to a host function that another file defines.
    return bool(signature.owner) or b"__host__" in spaces or unit.context.role == "source"


@reverse(*_MACROS.values())
def unmerge_qualifiers(unit: Unit) -> None:
    unmark(unit, *_MACROS.values())
