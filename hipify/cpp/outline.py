"""What a file's words alone show of its declarations. Each answer is a superset, and spares a parse."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from hipify.cpp import brackets, lexer
from hipify.cpp.ranges import Ranges
from hipify.cpp.source import Source
from hipify.edits import Span
from hipify.include_graph import Key

USING_NAMESPACE = b"using-namespace"
"""The name under which using-directives are declared."""

# A name can be declared only between these tokens.
_DECLARABLE = re.compile(
    rb"(?:(?<=[\w*&>):]) ?\b|(?<=[,{}]) ?\b(?!\w++ ?[()]))([A-Za-z_]\w*+)"
    rb"(?= ?(?:[=;,)\[({}<]|:(?!:))| final| __| [A-Z_]{2})"
)
# Other files see no parameter. The parentheses of `(*name)` and `(CALL name)(...)` hold none.
_PARAMETERS = re.compile(rb"\((?! ?[*&])[^()]++\)(?! ?[(\[])")
_NESTED_NAMESPACE = re.compile(rb"namespace (\w++ ?::[\w: ]++)\{")
_ALIAS = re.compile(rb"\b([A-Za-z_]\w*+)\s*+(?=[;,=]|__attribute__)")
_FUNCTION_NAME = re.compile(rb"\b(operator\b|\w++(?=\s*+(?:<[^;{}()]*+)?[()]))")
# A lambda can bring statements into a list, and starts with a bracket.
_NO_BLOCK = re.compile(rb"\{(?![^;}\[]*+;|[^;{}]*+;|\s*+(?:if|for|while|switch|do|return)\b)")
_STATEMENT_END = re.compile(rb"[;{]")
_BEFORE_A_USE = frozenset(
    b"""( = ; ! . -> + - | ? < / % ^ ~ : ] # ## return else case do goto new throw sizeof delete
    defined and or not define undef ifdef ifndef if elif""".split()
)
_AFTER_A_USE = frozenset(b". -> + - * / & ? |".split())


class Outline:
    def __init__(self, source: Source) -> None:
        self._source = source

    def keys(self) -> set[bytes]:
        """What the include graph indexes this file by."""
        source = self._source
        outside = self._without(self.function_bodies)
        names = {*_DECLARABLE.findall(_PARAMETERS.sub(b"()", outside)), *source.words & {b"operator"}}
        names.update(lexer.WORD.findall(b" ".join(_NESTED_NAMESPACE.findall(outside))))
        names.update(source.macro_directives, [USING_NAMESPACE] * (b"using namespace" in outside))
        defines = (each for each in source.directives if each.keyword == b"define")
        macros = (source.code[each.rest : each.end] for each in defines)
        deduced = (source.body[start:end] for start, end in self.deduced_bodies)
        mentioned = lexer.words_of(b" ".join([outside, *macros, *deduced])) - names
        return names | {
            *(Key.MACRO + name for name in source.macro_directives),
            *(Key.ALIAS + name for name in self.aliases & names),
            *(Key.MENTION + word for word in mentioned if not word[:1].isdigit()),
        }

    def _without(self, ranges: Ranges) -> bytes:
        """With one space between words."""
        body = self._source.body
        cuts = [0, *(offset for span in ranges for offset in span), len(body)]
        pieces = (body[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True))
        return b" ".join(b"".join(pieces).split())

    @cached_property
    def function_bodies(self) -> Ranges:
        """Most of them. No name in one can be seen from outside."""
        body = self._source.body
        if body.count(b"{") != body.count(b"}"):
            body = self._with_first_arms()
        return Ranges(brackets.bodies(body))

    def with_head(self, offset: int) -> Span | None:
        """The function body that holds `offset`, with all that stands between it and the one before."""
        body = self.function_bodies.around(offset)
        return body and Span(self.function_bodies.end_before(body.start), body.end)

    def reaches_a_body(self, offset: int) -> bool:
        """A function's body comes before the next semicolon, so this is no variable's declaration."""
        return self.function_bodies.overlaps(offset, self._source.body.find(b";", offset))

    def head_start(self, offset: int) -> int:
        """No declaration that holds `offset` or the function around it starts before this."""
        bodies = self.function_bodies
        end = body.start if (body := bodies.around(offset)) else offset
        after_last = bodies.end_before(end)
        return max(self._source.body.rfind(b";", after_last, end), after_last)

    def names_before(self, body: Span) -> list[bytes]:
        """One of these is the name of the function that has this body."""
        return _FUNCTION_NAME.findall(self._source.body, self.head_start(body.start), body.start)

    def names_after(self, offset: int) -> list[bytes]:
        """If a function's declaration holds `offset` among its specifiers, one of these is its name."""
        code = self._source.code_at(offset)
        end = _STATEMENT_END.search(code, offset)
        return _FUNCTION_NAME.findall(code, offset, end.start() if end else len(code))

    def outer_offsets(self, word: bytes) -> list[int]:
        """Where it stands outside function bodies."""
        return [offset for offset in self._source.find(word) if offset not in self.function_bodies]

    def function_names(self) -> set[bytes]:
        """Among them is that of each function that is declared outside other functions."""
        return set(_FUNCTION_NAME.findall(self._without(self.function_bodies)))

    def possible_lists(self) -> Iterator[int]:
        """The opening braces but for those of blocks, which reach a statement's end or keyword first."""
        return (match.start() for match in _NO_BLOCK.finditer(self._source.code))

    def _with_first_arms(self) -> bytes:
        """Where each arm of an `#if` opens the same block, one of them has to do."""
        body = bytearray(self._source.body)
        for arm in self._source.conditionals.branches:
            if arm is not arm.chain[0] and not brackets.is_balanced(self._source.body, arm.start, arm.end):
                body[arm.start : arm.end] = b" " * (arm.end - arm.start)
        return bytes(body)

    @cached_property
    def deduced_bodies(self) -> Ranges:
        """Those after an `auto`, which other files learn a type from."""
        source, bodies = self._source, self.function_bodies
        ends = (_STATEMENT_END.search(source.body, at) for at in source.find(b"auto") if at not in bodies)
        return Ranges(span for end in ends if end and (span := bodies.around(end.end())))

    @cached_property
    def aliases(self) -> frozenset[bytes]:
        """The names of typedefs, using-declarations and templates' parameters."""
        return frozenset(self._aliases())

    def _aliases(self) -> Iterator[bytes]:
        source = self._source
        for word, offset in source.find_all({b"typedef", b"using"}):
            end = _STATEMENT_END.search(source.code, offset)
            names = _ALIAS.findall(source.code, offset, end.end() if end else len(source.code))
            yield from names if word == b"typedef" else names[:1]
        for word, offset in source.find_all({b"typename", b"class"}):
            if source.token_before(offset) in (b"<", b","):
                yield source.token_after(offset + len(word))

    def could_be_declared(self, offset: int) -> bool:
        """The tokens around the name at `offset` do not show it to be a use."""
        source = self._source
        word = source.word_at(offset)
        before, after = source.token_before(offset), source.token_after(offset + len(word))
        if word == b"operator" or (after == b"(" and (word in self._class_names or before == b"~")):
            return source.is_code(offset)
        if after in _AFTER_A_USE or (before in b",{}" and after in b"()"):
            return False
        if before in _BEFORE_A_USE:
            end = source.previous_end(offset)
            follows_directive = source.directive_at(max(end - 1, 0)) != source.directive_at(offset)
            if not follows_directive and not source.code.endswith(b"...", 0, end):
                return False
        return source.is_code(offset)

    @cached_property
    def _class_names(self) -> set[bytes]:
        source = self._source
        return {source.token_after(at + len(key)) for key, at in source.find_all({b"struct", b"class"})}
