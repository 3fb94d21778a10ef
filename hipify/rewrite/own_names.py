"""Tell the project's own names from CUDA's, by the declarations in view."""

from __future__ import annotations

from collections.abc import Iterator, Set
from functools import lru_cache

from hipify.cpp.branches import Branches
from hipify.cpp.old_declarations import Declaration, declarations_of
from hipify.cpp.ranges import Ranges
from hipify.cpp.source import Source
from hipify.edits import Span
from hipify.facts import FileContext
from hipify.tables.names import Name

# nvcc includes these libraries' headers by itself, and so does nearly every other CUDA header.
_IMPLICIT = frozenset({"runtime", "device", "atomics"})


def declaration_tags(source: Source, branches: Branches, words: Set[bytes]) -> Iterator[str]:
    """Tags for the declarations of these words of the file that other files can see."""
    for word in words:
        for declaration in declarations_of(source, word).values():
            yield from _tags(source, branches, declaration)


def _tags(source: Source, branches: Branches, declaration: Declaration) -> Iterator[str]:
    name, offset = declaration.name.decode(errors="replace"), declaration.offset
    if declaration.local or branches.is_dead(offset) or branches.is_hip_only(offset):
        return
    if declaration.scope:
        yield f"own:{declaration.scope.decode(errors='replace')}::{name}"
        yield f"own-member:{name}" if declaration.in_class else f"own-scoped:{name}"
        return
    yield f"declares:{name}"
    if source.conditionals.is_conditional(offset):
        return  # A stand-in for builds without CUDA has to keep the same name as the real thing.
    is_told_by_text = declaration.kind in ("function", "alias")
    statement = source.code[slice(*source.syntax.statement_span(offset))] if is_told_by_text else b""
    if declaration.kind == "function":
        if b"{" in statement:  # A bare prototype may well be CUDA's own function.
            yield f"project:defines:{name}"
    elif not (declaration.kind == "alias" and b"struct" in statement and b"{" not in statement):
        yield f"defines:{name}"  # A typedef of an opaque struct repeats CUDA's, and does not count.


@lru_cache(maxsize=64)
def _names_in(tags: frozenset[str]) -> frozenset[bytes]:
    return frozenset(tag.rpartition(":")[2].encode() for tag in tags if tag.startswith(("own", "declares:")))


class OwnNames:
    def __init__(self, source: Source, branches: Branches, context: FileContext) -> None:
        tags = context.tags
        self._types = context.types or {}
        self._source = source
        self._branches = branches
        self._tags = tags
        self._declarations: dict[bytes, dict[int, Declaration]] = {}
        self._locals: dict[str, Ranges] = {}
        self._file_tags: set[str] = set()
        self._names_in_tags = _names_in(tags)

    def declarations(self, word: bytes) -> dict[int, Declaration]:
        """This file's declarations of `word`, by offset."""
        if word not in self._declarations:
            self._declarations[word] = declarations_of(self._source, word)
            for declaration in self._declarations[word].values():
                self._file_tags.update(_tags(self._source, self._branches, declaration))
        return self._declarations[word]

    def is_declared(self, word: bytes) -> bool:
        """The project declares something of this name, in this file or in view of it."""
        return bool(self.declarations(word)) or word in self._names_in_tags

    def is_own(self, offset: int, word: bytes, row: Name | None) -> bool:
        if not self.is_declared(word):
            return False
        known = self._types.get(Span(offset, offset + len(word)))
        if known and known.from_toolkit:
            return False
        here = self.declarations(word)
        name = word.decode(errors="replace")
        if offset in here and (here[offset].local or here[offset].scope):
            return True
        if self._source.is_member(offset):
            return self._has(f"own-member:{name}")
        qualifier = self._source.qualifier(offset)
        if qualifier and qualifier.start < qualifier.end:
            scope = self._source.code[slice(*qualifier)].decode(errors="replace")
            return self._has(f"own-member:{name}" if scope == ">" else f"own:{scope}::{name}")
        if qualifier is None and self._is_hidden(offset, name, here):
            return True
        if offset in here and self._needs_no_other_name(row):
            return True
        return self._is_own_global(name, row)

    def _is_hidden(self, offset: int, name: str, here: dict[int, Declaration]) -> bool:
        """A local variable, a member or a name in an enclosing namespace hides CUDA's."""
        if name not in self._locals:
            self._locals[name] = Ranges(each.local for each in here.values() if each.local)
        if offset in self._locals[name]:
            return True
        if not self._has(f"own-member:{name}") and not self._has(f"own-scoped:{name}"):
            return False
        scopes = {
            part for block in self._source.brackets.enclosing(offset) for part in block.name.split(b"::")
        }
        # A constructor's list of initialisers stands before its block.
        statement = self._source.syntax.statement_span(offset)
        brace = self._source.body.find(b"{", offset, statement.end)
        if brace >= 0 and (block := self._source.brackets.block_at(brace + 1)):
            scopes.add(block.name)
        scopes.update(self._used_namespaces(offset))
        return any(self._has(f"own:{scope.decode(errors='replace')}::{name}") for scope in scopes)

    def _used_namespaces(self, before: int) -> Iterator[bytes]:
        source = self._source
        for offset in source.find(b"using")[:64]:
            if offset < before and source.token_after(offset + len(b"using")) == b"namespace":
                yield source.token_before(source.code.find(b";", offset))

    @staticmethod
    def _needs_no_other_name(row: Name | None) -> bool:
        """HIP has no name for it that a declaration could take."""
        return row is None or not row.hip or "::" in row.hip

    def _is_own_global(self, name: str, row: Name | None) -> bool:
        if row is None or self._needs_no_other_name(row):
            return self._has(f"declares:{name}")
        # Beside CUDA's own declaration it is an overload or a repeat, and is renamed with it.
        if self._has("sees:runtime" if row.library in _IMPLICIT else f"sees:{row.library}"):
            return False
        return self._has(f"defines:{name}") or self._has(f"project:defines:{name}")

    def _has(self, tag: str) -> bool:
        return tag in self._tags or tag in self._file_tags
