"""A template's parameters, and the arguments that a pattern such as `T*` deduces for them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hipify.cpp.declarations import Declaration
from hipify.cpp.file import File
from hipify.cpp.nodes import Node, child, declared_name, field
from hipify.cpp.types import Argument, Bindings, Type, only


def parameters_of(node: Node, file: File) -> Iterator[tuple[Declaration, Node | None]]:
    """Those of the template that `node` declares, each with its default."""
    listed = (
        field(node.parent, "parameters")
        if node.parent and node.parent.type == "template_declaration"
        else None
    )
    for parameter in listed.named_children if listed else ():
        name = declared_name(field(parameter, "declarator")) or child(parameter, "type_identifier")
        found = name and file.declaration_at(name.start_byte)
        unnamed = Declaration(
            b"", "type-parameter", file.path, parameter.start_byte, file.source.trimmed(0, 0)
        )
        yield found or unnamed, field(parameter, "default_type") or field(parameter, "default_value")


def bind(bindings: Bindings, parameter: Declaration, argument: Argument) -> Bindings:
    return (*(pair for pair in bindings if pair[0] != parameter), (parameter, argument))


def match(
    patterns: Sequence[Argument], arguments: Sequence[Argument], parameters: list[Declaration]
) -> tuple[bool | None, Bindings]:
    """Whether the arguments fit, or None if that is unknown, and what they make of the parameters."""
    deduced: dict[Declaration, Argument] = {}
    by_name = {parameter.name: parameter for parameter in parameters}
    verdicts = {_fits(*pair, by_name, deduced) for pair in zip(patterns, arguments, strict=False)}
    return False if False in verdicts else None if None in verdicts or not verdicts else True, tuple(
        deduced.items()
    )


def _fits(
    pattern: Argument,
    argument: Argument,
    names: dict[bytes, Declaration],
    deduced: dict[Declaration, Argument],
) -> bool | None:
    if isinstance(pattern, int) and isinstance(argument, int):
        return pattern == argument
    wanted, given = only(pattern), only(argument)
    if wanted and wanted.is_dependent and wanted.name in names and isinstance(argument, int):
        return deduced.setdefault(names[wanted.name], argument) == argument
    if wanted is None or given is None:
        return None
    if wanted.is_dependent and wanted.name in names:
        if len(given.layers) < len(wanted.layers):
            return None if given.is_dependent else False
        rest = (given._replace(layers=given.layers[len(wanted.layers) :], is_const=False),)
        return deduced.setdefault(names[wanted.name], rest) == rest
    if _head(wanted) != _head(given):
        return None if given.is_dependent else False
    inner = {_fits(*pair, names, deduced) for pair in zip(wanted.arguments, given.arguments, strict=False)}
    return False if False in inner else None if None in inner else True


def _head(type_: Type) -> tuple[bytes, int]:
    return type_.name, len(type_.layers)
