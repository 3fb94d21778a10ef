"""Remember a method's answers for as long as its object lives."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

_Method = TypeVar("_Method", bound=Callable[..., Any])


def remembered(method: _Method) -> _Method:
    """`functools.cache` would keep the object and its trees alive. Callers must not change an answer."""
    name = f"_answers_of_{method.__name__}"

    @wraps(method)
    def answer(self: object, *arguments: Hashable) -> Any:
        answers = vars(self).get(name) or vars(self).setdefault(name, {})
        if arguments not in answers:
            answers[arguments] = method(self, *arguments)
        return answers[arguments]

    return cast(_Method, answer)
