"""CUDA's vector types, the project's names for them, and the structs that hold them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator

from hipify.cpp.old_brackets import Block
from hipify.cpp.source import Source
from hipify.facts import DeviceCode
from hipify.rewrite import Unit, old_survey
from hipify.rules.language.tags import tag, tagged
from hipify.rules.language.variables import is_arithmetic

_COMPONENTS = b"char uchar short ushort int uint long ulong longlong ulonglong float double".split()
VECTORS = {
    **{
        b"%s%d" % (component, rank): b"%s%d" % (component, rank)
        for component in _COMPONENTS
        for rank in (1, 2, 3, 4)
    },
    **dict.fromkeys([b"cuComplex", b"cuFloatComplex", b"cufftComplex"], b"float2"),
    **dict.fromkeys([b"cuDoubleComplex", b"cufftDoubleComplex"], b"double2"),
}
SCALAR, OTHER = b"scalar", b"other"

_ALIAS, _HOLDER = "vector-alias", "vector-holder"
_ALIASES = (
    rb"typedef\s++(?P<type>[\w: ]+?)\s++(?P<name>\w++)\s*;",
    rb"using\s++(?P<name>\w++)\s*=\s*(?P<type>[\w: ]+?)\s*;",
    rb"define[ \t]++(?P<name>\w++)[ \t]++(?P<type>\w++)[ \t]*\n",
)
_MEMBERS = (
    rb"\s*(?:\w+\s*:(?!:)\s*)?(?:(?:const|mutable|struct)\s+)*([\w: <>]+?)([\s*]+\w+\s*(?:[,=\[{][^;]*)?)"
)


@old_survey(*VECTORS)
def find_aliases_and_holders(source: Source) -> Iterator[str]:
    aliases = dict(_aliases(source))
    yield from (tag(_ALIAS, name, vector) for name, vector in aliases.items())
    known = VECTORS | aliases
    offsets = sorted(offset for _, offset in source.find_all(frozenset(known)))
    for block in class_blocks(source):
        if bisect_left(offsets, block.start) == bisect_left(offsets, block.end):
            continue
        name = block.name or source.token_after(block.end)
        members = list(_members(source, block, known))
        if any(kind not in (SCALAR, OTHER) for _, kind in members):
            yield tag(_HOLDER, name, *(b"%s=%s" % member for member in members))


def class_blocks(source: Source) -> list[Block]:
    """The bodies of the structs and classes that the file defines."""
    if class_blocks not in source.memo:
        keywords = [*source.find(b"struct"), *source.find(b"class")]
        heads = (re.compile(rb"[^;{}=]{0,300}+\{").match(source.code, offset) for offset in keywords)
        blocks = dict.fromkeys(source.brackets.block_at(head.end()) for head in heads if head)
        source.memo[class_blocks] = [block for block in blocks if block and block.kind == "class"]
    return list(source.memo[class_blocks])


def _aliases(source: Source) -> Iterator[tuple[bytes, bytes]]:
    """Only global names, and only those that mean a vector of one length in every `#if` branch."""
    meanings: dict[bytes, list[bytes]] = {}
    matches = [match for pattern in _ALIASES for match in re.finditer(pattern, source.code)]
    for match in matches if any(match["type"] in VECTORS for match in matches) else ():
        block = source.brackets.block_at(match.start())
        if block is None or block.kind == "namespace":
            known = meanings.get(match["type"], [b""])[0]
            meanings.setdefault(match["name"], []).append(VECTORS.get(match["type"], known))
    for name, vectors in meanings.items():
        if all(vectors) and len({rank(vector) for vector in vectors}) == 1:
            yield name, vectors[0]


def _members(source: Source, block: Block, known: dict[bytes, bytes]) -> Iterator[tuple[bytes, bytes]]:
    """Each data member's name, with its vector type, `SCALAR` or `OTHER`."""
    text = source.body[block.start + 1 : block.end - 1]
    for _ in range(8):
        text = re.sub(rb"\{[^{}]*+\}", b"=0;", text)
    for statement in text.split(b";"):
        match = re.fullmatch(_MEMBERS, statement) if len(statement) < 400 else None
        if not match or match[1].startswith((b"static", b"typedef", b"using", b"friend")):
            continue
        kind = known.get(match[1], SCALAR if is_arithmetic(match[1]) else OTHER)
        for star, name, array in re.findall(rb"(?:\A|,)\s*(\**)\s*(\w+)\s*(\[?)", match[2]):
            yield name, OTHER if array else SCALAR if star else kind


def rank(vector: bytes) -> int:
    return int(vector[-1:])


def vectors_in_view(unit: Unit) -> dict[bytes, bytes]:
    """Each name that means a vector, with CUDA's plain name for it."""
    if not unit.sees("runtime") and DeviceCode() not in unit.facts:
        return {}  # Without CUDA's headers, a float4 is the project's own.
    aliases = tagged(unit, _ALIAS)
    return VECTORS | {words[0]: words[1] for words in aliases} if aliases else VECTORS


def holders_in_view(unit: Unit) -> dict[bytes, dict[bytes, bytes]]:
    """The members, in order, of each struct that has a vector among them."""
    holders = tagged(unit, _HOLDER)
    return {name: {m.partition(b"=")[0]: m.partition(b"=")[2] for m in members} for name, *members in holders}
