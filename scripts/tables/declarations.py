"""Read what a set of C or C++ headers declares, with libclang."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from clang.cindex import Cursor, CursorKind, Index, TranslationUnit, Type

_INVISIBLE_NAMESPACE = re.compile(r"|\(.*|__v\d|(HIP)?CUB_\d\w+")


class Parameter(NamedTuple):
    spelling: str
    """As declared: the type, then the name."""
    shape: str
    """What a caller has to pass, without the names that differ between vendors: `int32*`."""
    type: str = ""


class Declaration(NamedTuple):
    name: str
    kind: str
    """function, type, constant or macro."""
    file: str
    overloads: tuple[tuple[Parameter, ...], ...] = ()
    means: str = ""
    """The name behind a typedef or a one-word macro, or the enumeration that holds a constant."""
    value: int | None = None
    is_tag: bool = False
    """It can follow `struct`, `union` or `enum`."""
    is_pointer: bool = False
    result: str = ""
    """The type that the first overload returns. Empty if that one is a template."""
    members: tuple[str, ...] = ()
    """A struct's data members, in order. An anonymous one is empty."""


Declarations = dict[str, Declaration]


def read_headers(headers: Sequence[str], arguments: Sequence[str], roots: Sequence[Path]) -> Declarations:
    """What `headers` declare in files below `roots`. Names in namespaces are qualified."""
    source = "".join(f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n" for name in headers)
    unit = Index.create().parse(
        "headers.cpp",
        ["-std=c++17", "-ferror-limit=0", "-w", *arguments],
        unsaved_files=[("headers.cpp", source)],
        options=TranslationUnit.PARSE_SKIP_FUNCTION_BODIES | TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD,
    )
    for problem in unit.diagnostics:
        if problem.severity == problem.Fatal:
            raise SystemExit(f"cannot read the headers: {problem}")
    found: Declarations = {}
    for declaration in _walk(unit.cursor, "", tuple(f"{root}/" for root in roots)):
        earlier = found.get(declaration.name)
        found[declaration.name] = _merge(earlier, declaration) if earlier else declaration
    return found


def resolve(name: str, declarations: Declarations) -> Declaration:
    """The declaration behind macros that only rename it: `cublasSgemm` is `cublasSgemm_v2`."""
    found = declarations[name]
    for _ in range(4):
        if found.kind == "macro" and found.means in declarations:
            found = declarations[found.means]
    return found


def _merge(earlier: Declaration, later: Declaration) -> Declaration:
    if earlier.kind == "macro" and later.kind != "macro":
        return later
    new = tuple(overload for overload in later.overloads if overload not in earlier.overloads)
    return earlier._replace(
        overloads=earlier.overloads + new,
        is_tag=earlier.is_tag or later.is_tag,
        members=earlier.members or later.members,
    )


def _walk(parent: Cursor, scope: str, roots: tuple[str, ...]) -> Iterator[Declaration]:
    for cursor in parent.get_children():
        path = cursor.location.file.name if cursor.location.file else ""
        root = next((root for root in roots if path.startswith(root)), None)
        if root is None:
            continue
        kind = _kind(cursor)
        if kind in ("LINKAGE_SPEC", "UNEXPOSED_DECL"):
            yield from _walk(cursor, scope, roots)
        elif kind == "NAMESPACE":
            is_inline = _INVISIBLE_NAMESPACE.fullmatch(cursor.spelling)
            yield from _walk(cursor, scope if is_inline else f"{scope}{cursor.spelling}::", roots)
        else:
            yield from _declared(cursor, kind, scope, path[len(root) :])


def _kind(cursor: Cursor | Type) -> str:
    try:
        return str(cursor.kind.name)
    except ValueError:  # The Python bindings lack a few of the library's kinds.
        return ""


def _declared(cursor: Cursor, kind: str, scope: str, file: str) -> Iterator[Declaration]:
    name = scope + cursor.spelling
    if kind == "ENUM_DECL":
        for item in cursor.get_children():
            if item.kind == CursorKind.ENUM_CONSTANT_DECL:
                yield Declaration(scope + item.spelling, "constant", file, means=name, value=item.enum_value)
    if not cursor.spelling.replace("_", "a").isalnum():
        return
    if kind == "MACRO_DEFINITION":
        yield _macro(cursor, file)
    elif kind in ("FUNCTION_DECL", "FUNCTION_TEMPLATE"):
        parameters = tuple(_parameter(item) for item in cursor.get_children() if _kind(item) == "PARM_DECL")
        result = cursor.result_type.spelling if kind == "FUNCTION_DECL" else ""
        yield Declaration(name, "function", file, (parameters,), result=result)
    elif kind in ("TYPEDEF_DECL", "TYPE_ALIAS_DECL"):
        behind = cursor.underlying_typedef_type
        while _kind(behind) == "POINTER":
            behind = behind.get_pointee()
        is_pointer = behind != cursor.underlying_typedef_type
        means = behind.get_declaration().spelling
        yield Declaration(name, "type", file, means=means, is_pointer=is_pointer, members=_members(cursor))
    elif kind in ("STRUCT_DECL", "UNION_DECL", "CLASS_DECL", "ENUM_DECL"):
        # libclang calls an unnamed struct by the name of its typedef, and places it at the keyword.
        is_tag = cursor.location != cursor.extent.start
        yield Declaration(name, "type", file, is_tag=is_tag, members=_members(cursor))
    elif kind in ("CLASS_TEMPLATE", "TYPE_ALIAS_TEMPLATE_DECL", "USING_DECLARATION"):
        yield Declaration(name, "type", file)
    elif kind == "VAR_DECL":
        yield Declaration(name, "constant", file)


def _members(cursor: Cursor) -> tuple[str, ...]:
    record = cursor.type.get_canonical()
    if _kind(record) != "RECORD" or _kind(record.get_declaration()) != "STRUCT_DECL":
        return ()
    return tuple(field.spelling if field.spelling.isidentifier() else "" for field in record.get_fields())


def _macro(cursor: Cursor, file: str) -> Declaration:
    is_short = cursor.extent.end.offset - cursor.extent.start.offset < 200
    body = [token.spelling for token in cursor.get_tokens()][1:] if is_short else ["..."]
    if (
        len(body) == 4 and body[0].startswith("__CUDA") and body[1] == "("
    ):  # Picks the per-thread stream form.
        body = [body[2]]
    return Declaration(cursor.spelling, "macro", file, means=" ".join(body))


def _parameter(cursor: Cursor) -> Parameter:
    spelled = cursor.type.spelling
    return Parameter(f"{spelled} {cursor.spelling}".strip(), _shape(cursor.type), spelled)


def _shape(declared: Type) -> str:
    """Handles and records all look alike: one vendor's struct pointer is the other's `void *`."""
    canonical = declared.get_canonical()
    kind = _kind(canonical)
    if kind == "POINTER" or kind.endswith("ARRAY"):
        target = canonical.get_pointee() if kind == "POINTER" else canonical.element_type
        return _shape(target) + "*"
    if kind in ("FLOAT", "DOUBLE", "ENUM"):
        return kind.lower()
    if kind.removeprefix("U") in ("CHAR", "SCHAR", "CHAR_S", "BOOL", "SHORT", "INT", "LONG", "LONGLONG"):
        return f"int{canonical.get_size() * 8}"
    return "object"
