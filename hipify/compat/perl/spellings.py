"""Spell things as hipify-perl does where that is right too, since projects patch its output as text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from hipify.cpp.brackets import split_at_commas
from hipify.cpp.model import Model
from hipify.cpp.source import Source
from hipify.edits import Edit, Span, splice, wrapping
from hipify.encoding import decode
from hipify.facts import Translation
from hipify.rewrite.unit import inline_support
from hipify.settings import Settings
from hipify.tables.files import read_toml

# An expression that may well be a parameter of a declaration, or that is wrapped already.
_LEFT_ALONE = rb"(?s)HIP_SYMBOL\b.*|reinterpret_cast\b.*|[\w:\s]+(?:[\s*&]+\w+|[*&]\s*)|.*\.\.\.|__VA_ARGS__"


@cache
def _profile() -> dict[str, Any]:
    return read_toml("profiles/perl.toml")


def with_perl_names(settings: Settings) -> Settings:
    names = {} if settings.roc else _profile()["names"]
    return settings._replace(names=tuple((names | dict(settings.names)).items()))


def with_wrapped_arguments(translation: Translation, path: str) -> Translation:
    renamed = {use.hip for use in translation.uses}
    wanted = [
        (wrapper.encode(), function.encode(), index)
        for wrapper, functions in _profile()["wrapped"].items()
        for function, index in functions.items()
        if function in renamed and not (path.endswith(".c") and "<" in wrapper)
    ]
    if not wanted:
        return translation
    decoded = decode(translation.data)
    model = Model(Source(decoded.text, path), Settings())
    edits = [edit for row in wanted for edit in _wrappings(model, *row)]
    return translation._replace(data=decoded.encode(splice(decoded.text, edits)))


def _wrappings(model: Model, wrapper: bytes, function: bytes, index: int) -> Iterator[Edit]:
    source = model.source
    support_end = max((branch.end for branch in inline_support(source)), default=0)
    for offset in source.find(function):
        call = model.syntax.call(offset) if offset > support_end and not source.is_member(offset) else None
        if call and len(call.arguments) > index and _can_wrap(source, call.arguments[index], wrapper):
            yield from wrapping(*call.arguments[index], wrapper + b"(", b")")


def _can_wrap(source: Source, argument: Span, wrapper: bytes) -> bool:
    text = source.code[slice(*argument)]
    splits_a_macro_call = wrapper.isupper() and len(split_at_commas(source.code, *argument)) > 1
    return bool(text) and b"#" not in text and not splits_a_macro_call and not re.fullmatch(_LEFT_ALONE, text)
