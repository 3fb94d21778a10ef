"""The text that tree-sitter is given. It knows no preprocessor, so what would derail it is blanked.

Every offset stays as it is in the file.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from hipify.cpp import brackets
from hipify.cpp.conditionals import Branch
from hipify.cpp.macros import Macro
from hipify.cpp.preprocessor import Preprocessor
from hipify.cpp.ranges import Ranges
from hipify.cpp.source import Source
from hipify.edits import Span

# Words that the grammar takes in some places only. The model reads them from the file's own text.
QUALIFIERS = frozenset(
    b"""__host__ __device__ __global__ __shared__ __constant__ __managed__ __grid_constant__ __forceinline__
    __noinline__ __inline_hint__ __nv_pure__ __device_builtin__ __restrict__ __restrict __extension__ friend
    __inline__ __inline __cdecl __stdcall CUDART_CB CUDA_CB CUDARTAPI CUDAAPI _Noreturn _Thread_local
    HIPIFY_ALSO_DEVICE HIPIFY_ALSO_HOST HIPIFY_PREFERRED""".split()
)
ATTRIBUTES = frozenset(
    b"""__launch_bounds__ __align__ __builtin_align__ __maxnreg__ __local_maxnreg__ __cluster_dims__
    __block_size__ __attribute__ __declspec alignas _Alignas _Pragma __pragma
    HIPIFY_FORWARD HIPIFY_FORWARD_LEFT HIPIFY_FORWARD_RIGHT HIPIFY_FORWARD_TO_TEMPLATE""".split()
)
ASM_KEYWORDS = frozenset({b"asm", b"__asm", b"__asm__"})
# The grammar takes both statements and definitions in this block, which fits in place of `#define X`.
BLOCK = b'extern""{'
_STORAGE = frozenset(
    b'static inline constexpr extern explicit virtual noexcept override final " " "C" [ ]'.split()
)

_CAPITALS = rb"[A-Z_](?<![\w$].)[A-Z\d_]{2,}+\b"
_KEYWORD = rb"(?:void|bool|char|short|int|long|float|double|unsigned|auto)\b"
_STARTS_A_DECLARATION = (
    rb"(?:%b|(?:static|inline|constexpr|explicit|virtual|extern|template|typedef|struct|class|namespace)\b"
    rb"|(?:const\s++)?(?!const\b|operator\b|and\b|or\b)\w++(?>(?:::\w++)*)(?:<[^;{}()]*>)?(?:\s*+[*&]++\s*+|\s++)"
    rb"(?!const\b)[A-Za-z_]|\w++\s*+(?::(?!:)|final\b)[^;{}?]*+\{)" % _KEYWORD
)
# A macro from beyond the project, which the words around it show to be no type and no name.
_FOREIGN_MACRO = re.compile(rb"(%b)(?:(?=\s++%b)|(?=\s++\w++\s*+[({]))" % (_CAPITALS, _STARTS_A_DECLARATION))
_BEFORE_A_CONVENTION = re.compile(_KEYWORD + rb"|\w+_t|struct|class|\*")
_DECLARATION = re.compile(rb"\s++" + _STARTS_A_DECLARATION)
# Of a generated table only the start is read: its tree would take a hundred times its size.
_TABLE = re.compile(rb"\{[-+\s\d.,a-fA-FxXuUlL]{4096,}+")
_TYPE = re.compile(rb"[\w:<>,#]+\**")
_SPLIT_OPERATOR = re.compile(rb"operator\s*+(\(\s++\)|\[\s++\])")
_STARTS_A_BLOCK = re.compile(rb"\{\s*+(\w++)\s*+\(")
_ENDS_A_BLOCK = re.compile(rb"\s++\}")
_PASTE = re.compile(rb"(?<=\w)\s*+##\s*+(?=\w)|#")


class ParserText:
    """Where the arms of an `#if` are not whole statements, one text can hold only one of them. A variant
    names the arm that it holds at each level of nesting."""

    def __init__(self, source: Source, preprocessor: Preprocessor) -> None:
        self._source = source
        self._preprocessor = preprocessor

    def variant_at(self, offset: int) -> tuple[int, ...]:
        if not self._rivals:
            return ()
        arms = [branch for branch in self._source.conditionals.around(offset) if branch in self._rivals]
        variant = [self._rivals[branch] for branch in reversed(arms)]
        while variant and not variant[-1]:
            variant.pop()
        return tuple(variant)

    def outside_directives(self, variant: tuple[int, ...]) -> bytes:
        text = bytearray(self._plain)
        for start, end, _, _ in self._source.directives:
            text[start:end] = b" " * (end - start)
        for branch, rank in self._rivals.items():
            level = sum(each in self._rivals for each in self._source.conditionals.around(branch.start)) - 1
            if rank != min(variant[level] if level < len(variant) else 0, len(branch.chain) - 1):
                text[branch.start : branch.end] = b" " * (branch.end - branch.start)
        return bytes(text)

    @cached_property
    def with_macro_bodies(self) -> bytes:
        """Each body has `BLOCK` in front and a semicolon behind, and a pasted name is one word.

        The last byte closes any of those blocks.
        """
        text = bytearray(self._plain + b" }")
        for directive in self._source.directives:
            if directive.keyword == b"define" and directive.rest < directive.end:
                text[directive.start : directive.start + len(BLOCK)] = BLOCK
                text[directive.end] = ord(";")
                for match in _PASTE.finditer(self._plain, directive.rest, directive.end):
                    text[slice(*match.span())] = (b" " if match[0] == b"#" else b"_") * len(match[0])
        return bytes(text)

    @cached_property
    def foreign_macros(self) -> Ranges:
        """Nothing is known of these but that they stand among a declaration's specifiers."""
        source, code = self._source, self._without_qualifiers
        found = []
        for match in _FOREIGN_MACRO.finditer(code):
            start, end = match.span()
            before = source.token_before(start)
            stands_apart = _DECLARATION.match(code, end) or _BEFORE_A_CONVENTION.fullmatch(before)
            if stands_apart and before != b"define" and not self._preprocessor.is_macro(match[0]):
                found.append(Span(start, end))
        return Ranges(
            span for span in found if source.macro_body(span.start) or not source.directive_at(span.start)
        )

    @cached_property
    def _plain(self) -> bytes:
        text = bytearray(self._without_qualifiers)
        tables = (
            Span(text.find(b",", m.start() + 1024), text.rfind(b",", *m.span()))
            for m in _TABLE.finditer(text)
        )
        for start, end in [*self.foreign_macros, *(span for span in tables if 0 <= span.start < span.end)]:
            text[start:end] = b" " * (end - start)
        for start, _ in self._source.strings() if b'R"' in text else ():
            if text.endswith(b'R"', 0, start):
                text[start - 2] = ord("L")  # Its fences are blanked with its content.
        for match in _SPLIT_OPERATOR.finditer(self._source.code) if b"operator" in self._source.words else ():
            text[slice(*match.span(1))] = (match[1][:1] + match[1][-1:]).ljust(len(match[1]))
        for _, offset in self._source.find_all(ASM_KEYWORDS):
            self._simplify_asm(text, offset)
        for launch in self._source.launches:
            text[slice(*launch.opening)] = b"<<<".ljust(launch.opening.end - launch.opening.start)
            text[slice(*launch.closing)] = b">>>".ljust(launch.closing.end - launch.closing.start)
        for offset in self._missing_semicolons():
            text[offset] = ord(";")
        return bytes(text)

    def _missing_semicolons(self) -> Iterator[int]:
        """A block that holds only a macro of statements, as in `{ STEP(x) }`, would read as a braced list."""
        code, preprocessor = self._source.code, self._preprocessor
        for match in _STARTS_A_BLOCK.finditer(code):
            closing = brackets.closing(code, match.end() - 1) if preprocessor.is_macro(match[1]) else None
            if closing and _ENDS_A_BLOCK.match(code, closing + 1):
                bodies = (macro.body for macro in preprocessor.all_definitions(match[1]))
                if any(b";" in body and body[0] != b"[" and body[-1] in b";}" for body in bodies):
                    yield closing + 1

    def _simplify_asm(self, text: bytearray, start: int) -> None:
        """The grammar stumbles on `::` there. Only the operands stay, as a chain of calls: `_sm (x) (y)`."""
        code = self._source.code_at(start)
        opening = code.find(b"(", start)
        is_statement = opening > 0 and all(
            word.isalnum() for word in code[start:opening].replace(b"_", b"").split()
        )
        closing = brackets.closing(code, opening) if is_statement and self._source.is_code(start) else None
        if closing is None:
            return
        operands = bytes(text[start:closing])
        text[start : closing + 1] = b" " * (closing + 1 - start)
        while (opening := code.find(b"(", opening + 1, closing)) >= 0 and (
            end := brackets.closing(code, opening)
        ):
            text[start : start + 3], text[opening : end + 1] = (
                b"_sm",
                operands[opening - start : end + 1 - start],
            )
            opening = end

    @cached_property
    def _without_qualifiers(self) -> bytes:
        source = self._source
        text = bytearray(source.code)
        builtin = ((word, word in ATTRIBUTES) for word in source.words & (QUALIFIERS | ATTRIBUTES))
        for word, takes_arguments in chain(builtin, self._specifier_macros()):
            for start in source.find(word):
                opening = source.next_offset(end := start + len(word))
                if takes_arguments and source.code[opening : opening + 1] == b"(":
                    end = (brackets.closing(source.code, opening) or end - 1) + 1
                text[start:end] = b" " * (end - start)
        for start, end in self._arguments_of_type_macros():
            text[start:end] = b" " * (end - start)
        return bytes(text)

    @cached_property
    def _macros_in_use(self) -> list[tuple[bytes, int, list[Macro]]]:
        """Each with its last use, and its definitions there."""
        source, preprocessor = self._source, self._preprocessor
        macros = sorted(preprocessor.macros_in_use - QUALIFIERS - ATTRIBUTES)
        words = (word for word in macros if not all(map(_is_code, preprocessor.all_definitions(word))))
        uses = ((word, at) for word in words for at in list(filter(source.is_code, source.find(word)))[-1:])
        return [(word, at, found) for word, at in uses if (found := preprocessor.definitions(word, at))]

    def _arguments_of_type_macros(self) -> Iterator[Span]:
        """Without them, `VECTOR(int, 2) v` reads as a declaration."""
        source = self._source
        for word, _, found in self._macros_in_use:
            if all(
                macro.parameters and macro.body and _TYPE.fullmatch(b"".join(macro.body)) for macro in found
            ):
                for offset in filter(source.is_code, source.find(word)):
                    opening = source.next_offset(offset + len(word))
                    end = source.code[opening : opening + 1] == b"(" and brackets.closing(
                        source.code, opening
                    )
                    if end and (
                        source.word_at(source.next_offset(end + 1)) or source.token_after(end + 1) == b"{"
                    ):
                        yield Span(opening, end + 1)

    def _specifier_macros(self) -> Iterator[tuple[bytes, bool]]:
        """The macros that stand for specifiers, for nothing, or for the two ends of a namespace."""
        for word, last, found in self._macros_in_use:
            if any(map(_is_code, found)):
                continue
            takes_arguments = found[0].parameters is not None
            use = word + (b"(%s)" % b",".join(found[0].parameters or ()) if takes_arguments else b"")
            meanings = self._preprocessor.expansions(use, last, QUALIFIERS | ATTRIBUTES)
            if meanings and all(map(_are_specifiers, meanings)) and (any(meanings) or not takes_arguments):
                yield word, takes_arguments

    @cached_property
    def _rivals(self) -> dict[Branch, int]:
        """The arms that cannot stand side by side, numbered with those that may be taken first."""
        body, found = self._source.body, {}
        for branch in self._source.conditionals.branches:
            arms = branch.chain
            if branch is arms[0] and not all(_is_whole(body, arm) for arm in arms):
                ranked = sorted(arms, key=lambda arm: self._preprocessor.is_skipped(arm.start))
                if len(arms) > 1:
                    found.update({arm: rank for rank, arm in enumerate(ranked)})
                elif self._preprocessor.is_skipped(branch.start) and not brackets.is_balanced(
                    body, 0, len(body)
                ):
                    found[branch] = 1
        return found


def _is_code(macro: Macro) -> bool:
    """It plainly stands for an expression or a statement, as most do."""
    first = macro.body[0] if macro.body else b"?"
    return (
        first[:1] in b'0123456789(-"'
        or first in (b"do", b"if")
        or (b";" in macro.body and b"}" not in macro.body)
    )


def _is_whole(body: bytes, arm: Branch) -> bool:
    inside = body[arm.start : arm.end].rstrip()
    return inside[-1:] in b";}," and brackets.is_balanced(inside, 0, len(inside))


def _are_specifiers(words: list[bytes]) -> bool:
    if words[:1] == [b"namespace"] or set(words) - {b";"} == {b"}"}:
        return words.count(b"{") != words.count(b"}")
    depth = 0
    for before, word in zip([b"", *words], words, strict=False):
        is_attribute = word in ATTRIBUTES or (word == b"(" and before in ATTRIBUTES) or before == b"["
        if not (depth or is_attribute or word in QUALIFIERS or word in _STORAGE or word == b"{"):
            return False
        depth += (word == b"(") - (word == b")")
    return b"{" not in words or words[0] == b"extern"
