"""Tell whether an identifier is being declared, and where that declaration can be seen."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Literal, NamedTuple

from hipify.cpp.lexer import WORD_BYTES
from hipify.cpp.source import Source
from hipify.edits import Span

if TYPE_CHECKING:
    from tree_sitter import Node

Kind = Literal["macro", "namespace", "type", "alias", "function", "variable", "enumerator"]

_NEVER_BEFORE_A_DECLARED_NAME = frozenset(b"(=;!.:<+-|?)[")
_AFTER_A_DECLARED_NAME = re.compile(rb"\s*+([=;,)[({}>]|:(?!:))")
_BEFORE_AN_EXPRESSION = frozenset(
    b"return else case do goto new throw sizeof delete defined and or not".split()
)
_WRAPPERS = frozenset(
    f"{kind}_declarator" for kind in ("pointer", "reference", "array", "init", "parenthesized", "attributed")
) | {"structured_binding_declarator"}
_PARAMETERS = frozenset({"parameter_declaration", "optional_parameter_declaration"})
_HOLDERS = _PARAMETERS | {"declaration", "field_declaration", "function_definition", "for_range_loop"}
_NAMED: dict[str, Kind] = {
    "struct_specifier": "type",
    "class_specifier": "type",
    "union_specifier": "type",
    "enum_specifier": "type",
    "alias_declaration": "alias",
    "namespace_definition": "namespace",
    "namespace_alias_definition": "namespace",
}


class Declaration(NamedTuple):
    name: bytes
    offset: int
    kind: Kind
    local: Span | None = None
    """Where a local variable or a parameter can be seen."""
    scope: bytes = b""
    """The class or namespace that holds it. Empty for local and global names."""
    in_class: bool = False


def declarations_of(source: Source, name: bytes) -> dict[int, Declaration]:
    """The file's declarations of one identifier, by offset."""
    found: dict[int, Declaration] | None = source.memo.get(name)
    if found is None:
        found = source.memo[name] = {}
        befores = source.bytes_before(name)
        if not _NEVER_BEFORE_A_DECLARED_NAME.issuperset(befores):
            for offset, before in zip(source.find(name), befores, strict=True):
                if before not in _NEVER_BEFORE_A_DECLARED_NAME and (
                    declaration := declaration_at(source, offset, name)
                ):
                    found[offset] = declaration
    return found


def declaration_at(source: Source, offset: int, name: bytes) -> Declaration | None:
    """The declaration of the identifier at `offset`, if that is what stands there."""
    if source.code.endswith(b"define", 0, source.previous_end(offset)) and _is_defined(source, offset):
        return Declaration(name, offset, "macro")
    follower = _AFTER_A_DECLARED_NAME.match(source.code, offset + len(name))
    if not follower:
        return None
    before, after = source.token_before(offset), follower[1]
    if not _could_follow(source, offset, before, after):
        return None
    block = source.brackets.block_at(offset) if before in b"{," else None
    if block and block.kind == "enum":
        is_scoped = any(word in source.body[block.head.start : block.start] for word in (b"class", b"struct"))
        if is_scoped:
            return Declaration(name, offset, "enumerator", scope=block.name)
        return _placed(source, Declaration(name, offset, "enumerator"), block.start)
    node = None if before == b"{" or (before == b"," and after not in b"=;[") else source.syntax.node(offset)
    kind, is_parameter = _declared_by(node) if node else (None, False)
    if kind is None:
        return None
    if after == b"(" and kind == "variable":
        return None  # After a macro with no semicolon, `CHECK call(a, 1);` parses as a constructor's call.
    if is_parameter or source.syntax.macro_body(offset):
        if kind == "variable":
            return Declaration(name, offset, kind, Span(offset, _end_of_parameter(source, offset)))
        return None
    return _placed(source, Declaration(name, offset, kind), offset)


def _is_defined(source: Source, offset: int) -> bool:
    return source.token_before(offset) == b"define" and source.directive_at(offset) is not None


def _could_follow(source: Source, offset: int, before: bytes, after: bytes) -> bool:
    """A cheap test that spares the parser nearly every use of a name."""
    if before and before[0] in WORD_BYTES:
        directive = source.directive_at(source.previous_end(offset) - 1)
        if directive and not (directive.keyword == b"define" and offset < directive.end):
            return False
        return before not in _BEFORE_AN_EXPRESSION
    if before in (b",", b"{"):
        # After a comma, a name before another comma is nearly always an argument.
        return after in b"=;[" or (after in b",}" and b"enum" in source.words)
    return before in (b"*", b"&", b">") or (before == b"}" and after == b";")


def _declared_by(node: Node) -> tuple[Kind | None, bool]:
    """What the node declares, and whether it is a parameter or a loop's variable."""
    parent = node.parent
    if parent and parent.type in _NAMED and parent.child_by_field_name("name") == node:
        is_defined = _NAMED[parent.type] != "type" or parent.child_by_field_name("body") is not None
        return _NAMED[parent.type] if is_defined else None, False
    kind: Kind = "variable"
    while parent and (parent.type in _WRAPPERS or parent.type == "function_declarator"):
        if parent.child_by_field_name("declarator") not in (node, None):
            return None, False
        if parent.type == "function_declarator" and node.type != "parenthesized_declarator":
            kind = "function"
        node, parent = parent, parent.parent
    if parent is None or node not in parent.children_by_field_name("declarator"):
        return None, False
    if parent.type == "type_definition":
        return "alias", False
    in_loop = parent.type == "for_range_loop" or (parent.parent and parent.parent.type == "for_statement")
    return kind if parent.type in _HOLDERS else None, parent.type in _PARAMETERS or bool(in_loop)


def _end_of_parameter(source: Source, offset: int) -> int:
    if body := source.syntax.macro_body(offset):
        return body.end
    brace = source.body.find(b"{", offset, source.syntax.statement_span(offset).end)
    block = source.brackets.block_at(brace + 1) if brace >= 0 else None
    return max(block.end if block else 0, source.syntax.statement_span(offset).end)


def _placed(source: Source, declaration: Declaration, offset: int) -> Declaration | None:
    for block in source.brackets.enclosing(offset):
        if block.kind == "class":
            return declaration._replace(scope=block.name or b"<unnamed>", in_class=True)
        if block.kind == "namespace" and block.name:
            return declaration._replace(scope=block.name.rpartition(b"::")[2])
        if block.kind != "namespace":
            # In a function, `MACRO call(x);` only looks like a declaration.
            is_real = declaration.kind != "function"
            return declaration._replace(local=Span(declaration.offset, block.end)) if is_real else None
    return declaration
