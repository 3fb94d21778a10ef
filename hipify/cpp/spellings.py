"""All that a range of a file can expand to, also where it stands in a macro and holds its parameters."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from hipify.cpp import macros
from hipify.cpp.macros import Macro
from hipify.cpp.model import Model
from hipify.edits import Span

Tokens = tuple[bytes, ...]

_MARK = b"@"


def spellings(model: Model, pieces: list[Span]) -> Iterator[Tokens]:
    """For device code. A piece is one token, or a macro's use. An expansion that does not end is empty."""
    text, start = model.source.text, pieces[0].start
    around = model.preprocessor.macro_at(start)
    words = [text[slice(*each)] for each in macros.token_spans(model.source.code, start, pieces[-1].end)]
    if around and not set(words).isdisjoint(around.parameters or ()):
        yield from _at_uses(model, around._replace(body=(_MARK, *words, _MARK)))
        return
    choices = [model.preprocessor.expansions(text[slice(*each)], start, device=True) for each in pieces]
    for chosen in product(*(each or [[]] for each in choices)):
        yield tuple(token for tokens in chosen for token in tokens) if all(choices) else ()


def _at_uses(model: Model, marked: Macro) -> Iterator[Tokens]:
    """What stands between the marks of a macro's body, wherever the macro is used."""
    models = list(model.in_view())
    names = _leading_to(marked.name, models)
    for each in models:
        for name, offset in each.source.find_all(names):
            if each.source.directive_at(offset) or each.preprocessor.is_skipped(offset):
                continue
            call = each.syntax.call(offset)
            use = each.source.text[slice(*call.span)] if call else name
            for tokens in each.preprocessor.expansions(use, offset, device=True, instead=marked) or [
                [_MARK] * 2
            ]:
                marks = [index for index, token in enumerate(tokens) if token == _MARK]
                yield from (tuple(tokens[a + 1 : b]) for a, b in zip(marks[::2], marks[1::2], strict=False))


def _leading_to(name: bytes, models: list[Model]) -> set[bytes]:
    """The macro, and those that use it, directly or not."""
    found, fresh = {name}, {name}
    while fresh:
        users = (each.preprocessor.macro_at(at) for each in models for _, at in each.source.find_all(fresh))
        fresh = {user.name for user in users if user} - found
        found |= fresh
    return found
