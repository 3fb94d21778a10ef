"""Tell the project's own names from CUDA's, by the declarations in view."""

from __future__ import annotations

from collections.abc import Iterator, Set

from hipify.cpp.declarations import Declaration
from hipify.cpp.model import Model
from hipify.cpp.nodes import CLASSES, field
from hipify.cpp.source import Source
from hipify.edits import Span
from hipify.facts import DefinesFunction, Fact, Sees
from hipify.tables.names import Name

# nvcc includes these libraries' headers by itself, and so does nearly every other CUDA header.
_IMPLICIT = frozenset({"runtime", "device", "atomics"})


def defined_functions(model: Model, words: Set[bytes]) -> Iterator[Fact]:
    """A bare prototype may well be CUDA's own function, unless some file of the project defines it."""
    source = model.source
    called = (word for word in words if any(_has_a_body(source, at + len(word)) for at in source.find(word)))
    for each in (declaration for word in called for declaration in model.file.outer_declarations(word)):
        if (
            each.kind == "function"
            and is_global(each)
            and not each.is_conditional
            and model.function_of(each).body
        ):
            yield DefinesFunction(each.name.decode())


def _has_a_body(source: Source, name_end: int) -> bool:
    """A brace comes before the next semicolon."""
    semicolon = source.body.find(b";", name_end) % (len(source.body) + 1)
    return source.token_after(name_end) == b"(" and source.body.find(b"{", name_end, semicolon) >= 0


def is_global(declaration: Declaration) -> bool:
    return not (declaration.scope or declaration.local)


class OwnNames:
    def __init__(self, model: Model, facts: Set[Fact]) -> None:
        self._model = model
        self._facts = facts
        self._declarations: dict[bytes, list[Declaration]] = {}

    def declarations(self, word: bytes) -> list[Declaration]:
        """Those in view that a build for CUDA would have too."""
        if word not in self._declarations:
            found = self._model.declarations(word)
            self._declarations[word] = [each for each in found if self._counts(each)]
        return self._declarations[word]

    def _counts(self, declaration: Declaration) -> bool:
        if declaration.kind == "using":
            return False
        if not declaration.local:
            is_hips = declaration.is_hip_only or (
                not self._model.reverse
                and self._model.switches.is_read_for_hip_only(self._model.file_of(declaration))
            )
            return not (declaration.is_skipped or is_hips)
        # After a macro with no semicolon, `CHECK call(a, 1);` reads as a variable's declaration.
        return self._model.source.token_after(declaration.offset + len(declaration.name)) != b"("

    def is_declared(self, word: bytes) -> bool:
        return bool(self.declarations(word) or self._model.file.declarations(word))

    def is_overloaded(self, word: bytes) -> bool:
        """The project declares it outside functions and classes."""
        return any(not each.local and not each.owner for each in self.declarations(word))

    def is_own(self, offset: int, word: bytes, row: Name | None) -> bool:
        model, declared = self._model, self.declarations(word)
        is_declared_here = any(each.offset == offset for each in model.file.declarations(word))
        if not (declared or is_declared_here) or model.is_from_toolkit(Span(offset, offset + len(word))):
            return False
        qualifier = model.source.qualifier(offset)
        if model.source.is_member(offset) or (qualifier and model.source.code[slice(*qualifier)] == b">"):
            return any(each.owner for each in declared)
        found = model.lookup(offset) if model.source.is_code(offset) else []
        if any(
            not is_global(each) and (each in declared or (is_declared_here and not each.local))
            for each in found
        ):
            return True
        if qualifier and qualifier.start < qualifier.end:
            return False
        if (
            row is None or not row.hip or "::" in row.hip
        ):  # HIP has no name for it that a declaration could take.
            return any(map(is_global, declared)) or (
                is_declared_here and not any(each.local for each in found)
            )
        # Beside CUDA's own declaration it is an overload or a repeat, and is renamed with it.
        if Sees("runtime" if row.library in _IMPLICIT else row.library) in self._facts:
            return False
        return DefinesFunction(word.decode(errors="replace")) in self._facts or any(
            map(self._defines, declared)
        )

    def _defines(self, declaration: Declaration) -> bool:
        """A stand-in for builds without CUDA does not, since it has to keep the name of the real thing."""
        if not is_global(declaration) or declaration.is_conditional or declaration.kind == "function":
            return False
        if declaration.kind != "alias":
            return True
        written = field(self._model.file_of(declaration).node_of(declaration), "type")
        # A typedef of an opaque struct repeats CUDA's.
        return not (written and written.type in CLASSES and not field(written, "body"))
