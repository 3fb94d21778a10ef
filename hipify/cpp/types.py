"""Types as the model reports them, and what is known of those that the language and CUDA supply."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from hipify.cpp.declarations import Declaration
from hipify.tables.files import read_rows


class Layer(NamedTuple):
    kind: Literal["pointer", "array", "function"]
    size: int | None = None


POINTER, FUNCTION = Layer("pointer"), Layer("function")


class Type(NamedTuple):
    """A type with every alias looked through. References are dropped."""

    name: bytes
    """Such as `unsigned int`, `float2` for cuComplex, `cudaStream_t`, `std::vector` or `app::Particle`."""
    layers: tuple[Layer, ...] = ()
    """The pointers and arrays that lead to `name`, outermost first."""
    arguments: tuple[Argument, ...] = ()
    is_const: bool = False
    """Of what `name` names, not of a pointer to it. So is `is_volatile`."""
    is_volatile: bool = False
    is_dependent: bool = False
    """It is a template's parameter, or built from one."""
    declaration: Declaration | None = None
    """The project's class or enumeration."""
    bindings: Bindings = ()

    @property
    def base(self) -> bytes:
        """The name without its namespaces."""
        return self.name.rpartition(b"::")[2]

    @property
    def innermost(self) -> Type:
        return self._replace(layers=())

    @property
    def target(self) -> Type | None:
        """What it points to, or holds."""
        return self._replace(layers=self.layers[1:]) if self.layers else None

    @property
    def is_pointer(self) -> bool:
        """An array counts, since it becomes one."""
        return bool(self.layers)

    def is_named(self, *names: bytes) -> bool:
        """It is one of these types of the language or of a library, and no pointer to one."""
        return self.name in names and not (self.layers or self.declaration or self.is_dependent)

    @property
    def scalar(self) -> Scalar | None:
        """For an arithmetic type."""
        return scalars().get(self.name) if self.is_named(self.name) else None

    @property
    def is_integer(self) -> bool:
        return self.scalar is not None and self.scalar.kind != "real"

    @property
    def vector(self) -> Vector | None:
        return vectors().get(self.name) if self.is_named(self.name) else None


Types = tuple[Type, ...]
"""What a type is in each `#if` branch that may be taken. Empty when it is unknown in any."""
Argument = Types | int
Bindings = tuple[tuple[Declaration, Argument], ...]
"""Template parameters with their arguments."""


class Scalar(NamedTuple):
    kind: str
    """`signed`, `unsigned` or `real`."""
    size: int


class Vector(NamedTuple):
    component: Type
    rank: int


def merged(alternatives: Iterable[Types]) -> Types:
    found = list(alternatives)
    return tuple(dict.fromkeys(each for types in found for each in types)) if all(found) else ()


def only(types: Argument | None) -> Type | None:
    return types[0] if isinstance(types, tuple) and len(types) == 1 else None


@cache
def _rows() -> list[list[str]]:
    return [list(row) for row in read_rows("language/types.tsv", 5)]


@cache
def scalars() -> dict[bytes, Scalar]:
    return {name.encode(): Scalar(kind, int(size)) for name, kind, size, _, _ in _rows() if kind}


@cache
def vectors() -> dict[bytes, Vector]:
    stems = [(stem.encode(), Type(name.encode())) for name, _, _, stem, _ in _rows() if stem]
    return {b"%s%d" % (stem, rank): Vector(each, rank) for stem, each in stems for rank in (1, 2, 3, 4)}


@cache
def standard_aliases() -> dict[bytes, bytes]:
    """The other names that the standard library, CUDA and HIP have for a type."""
    return {alias.encode(): name.encode() for name, *_, aliases in _rows() for alias in aliases.split()}


@cache
def sizes() -> dict[bytes, int]:
    sized = {name.encode(): int(size) for name, _, size, _, _ in _rows() if size}
    return sized | {name: sized[vector.component.name] * vector.rank for name, vector in vectors().items()}


def fundamental(words: list[bytes]) -> bytes:
    """One spelling for `long unsigned int` and its kin."""
    if b"double" in words:
        return b"long double" if b"long" in words else b"double"
    size = b" ".join(word for word in words if word in (b"char", b"short", b"long", b"__int128")) or b"int"
    is_told = b"unsigned" in words or (size == b"char" and b"signed" in words)
    return (b"unsigned " if b"unsigned" in words else b"signed ") * is_told + size


def common(left: Type, right: Type) -> Types:
    """The usual arithmetic conversions."""
    ranked = [
        ((scalar.kind == "real", scalar.size, each.name.count(b"long"), scalar.kind == "unsigned"), each.name)
        for each in (left, right, Type(b"int"))
        if (scalar := each.scalar)
    ]
    return (Type(max(ranked)[1]),) if len(ranked) == 3 else ()
