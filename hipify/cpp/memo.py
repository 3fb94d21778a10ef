"""Remember a method's answers for as long as its object lives."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

_Method = TypeVar("_Method", bound=Callable[..., Any])
_MISSING = object()


def remembered(method: _Method) -> _Method:
    """`functools.cache` would keep the object and its trees alive. Callers must not change an answer."""
    name = f"_answers_of_{method.__name__}"

    @wraps(method)
    def answer(self: object, *arguments: Hashable) -> Any:
        answers = getattr(self, name, None)
        if answers is None:
            setattr(self, name, answers := {})
        found = answers.get(arguments, _MISSING)
        if found is _MISSING:
            found = answers[arguments] = method(self, *arguments)
        return found

    return cast(_Method, answer)
