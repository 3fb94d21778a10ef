"""Find the names that the tables have a row for, in either direction."""

from __future__ import annotations

from collections.abc import Iterator, Set
from itertools import islice

from hipify.edits import Span
from hipify.rewrite.unit import Unit
from hipify.tables.names import Name


def qualified_names(unit: Unit, heads: Set[bytes], known: Set[bytes]) -> Iterator[tuple[bytes, Span]]:
    """For each chain such as `a::b::c` that starts with one of `heads`, its longest known start."""
    source = unit.source
    for _, offset in source.find_all(heads):
        qualifier, parts = source.qualifier(offset), source.name_chain(offset)
        for count in range(len(parts), 1, -1) if not qualifier or qualifier.start == qualifier.end else ():
            key = b"::".join(unit.code[start:end] for start, end in parts[:count])
            if key in known:
                if all(unit.is_free(part.start) for part in parts[:count]):
                    yield key, Span(offset, parts[count - 1].end)
                break


def names_behind_aliases(unit: Unit) -> Iterator[tuple[bytes, Span]]:
    """`qualified_names` whose namespace is reached by an alias, a macro or a using-directive."""
    source, names = unit.source, unit.names
    for word, offset in source.find_all(names.qualified_parts):
        if source.is_member(offset) or not unit.is_open(offset) or not source.is_code(offset):
            continue
        start = offset
        while (qualifier := source.qualifier(start)) and source.word_at(qualifier.start):
            start = qualifier.start
        if (word == b"std" and start == offset) or not unit.is_free(start):
            continue
        parts, spaces = source.name_chain(offset), sorted(unit.model.namespaces_of(offset))
        found = (
            (
                b"::".join([space, *(unit.code[slice(*part)] for part in parts[:count])]),
                Span(start, parts[count - 1].end),
            )
            for count in range(len(parts), 0, -1)
            for space in spaces
        )
        yield from islice(((key, span) for key, span in found if key in names.words), 1)


def fits(unit: Unit, offset: int, word: bytes, row: Name) -> bool:
    """The word at `offset` is used as the kind of thing that the row names, and is not the project's."""
    source = unit.source
    if row.kind == "member":
        return source.is_member(offset) and not unit.own.is_own(offset, word, row)
    after = source.token_after(offset + len(word))
    if row.kind == "namespace" and after != b"::" and (after == b"=" or not _names_a_namespace(unit, offset)):
        return False  # A hand-made port's `namespace cub = hipcub;` stays too.
    if row.kind == "namespace" and source.tokens_before(offset, 2) == [b"cuda", b"::"]:
        return False  # PyTorch's `at::cuda::cub` is its own.
    is_in_a_library = not row.emulated or (row.cuda.startswith("cu") and "::" not in row.hip)
    if source.is_member(offset) and not (row.kind == "function" and after == b"(" and is_in_a_library):
        return False  # Only a table of function pointers, declared by a macro, has such members.
    if row.library == "custom":
        return True
    if source.token_before(offset) == b"define" and unit.branches.is_hip_only(offset):
        return False  # A hand-made port's `#define cudaMalloc hipMalloc`.
    return not unit.own.is_own(offset, word, row)


def _names_a_namespace(unit: Unit, offset: int) -> bool:
    """As in `namespace cub`, `using namespace ::cub` and `namespace alias = cub`, also in a macro.

    So does the whole body of a macro, unless the project has something of that name.
    """
    body, word = unit.source.macro_body(offset), unit.source.word_at(offset)
    if body and unit.code[slice(*body)].replace(b"::", b"").strip() == word:
        return not unit.model.declarations(word)
    before = unit.source.tokens_before(offset, 4)
    before = before[:-1] if before[-1] == b"::" else before
    return before[-1] == b"namespace" or (before[-3], before[-1]) == (b"namespace", b"=")
