"""Makefiles, autoconf, Meson and setup.py are not rewritten. They are read for what will stop the build."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from hipify.cpp.suppressions import Suppressions
from hipify.diagnostics import Diagnostic
from hipify.encoding import text_lines
from hipify.project.languages import generated_path
from hipify.project.paths import name_of
from hipify.tables.diagnostics import diagnostic
from hipify.tables.files import read_rows

_TOOLKIT = r"(?:(?<=-[IL])|(?<![\w/.)}]))/(?:usr/local|opt)/cuda(?:-[\d.]*\d|-\$[({]\w+[)}])?(?![\w-])"
_SETTING = re.compile(rf"""\s*(?:export\s+)?(\w+)\s*[?:]?=\s*["']?(?:{_TOOLKIT})([\w/.-]*)["']?\s*""")
_READ_FROM_OUTSIDE = ("CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDA_DIR")


def kind_of(path: str) -> str:
    """`make`, `autoconf`, `meson`, `python`, or nothing."""
    name = name_of(generated_path(path)).lower()
    if name.startswith(("makefile", "gnumakefile")) or name.endswith((".mk", ".mak", ".make")):
        return "make"
    return {"configure.ac": "autoconf", "meson.build": "meson", "setup.py": "python"}.get(name, "")


@cache
def _checks() -> list[tuple[list[str], re.Pattern[str], str, str]]:
    return [
        (kinds.split(","), re.compile(pattern.replace("TOOLKIT", _TOOLKIT)), code, message)
        for kinds, pattern, code, message in read_rows("build_scripts.tsv", 4)
    ]


def _without_comments(data: bytes) -> Iterator[str]:
    return (line.partition("#")[0] for line in text_lines(data))


def obstacles(data: bytes, path: str) -> Iterator[Diagnostic]:
    kind, suppressions = kind_of(path), Suppressions(data)
    for number, line in enumerate(_without_comments(data), 1):
        if "cuda" not in line.lower() or (kind == "make" and _SETTING.fullmatch(line)):
            continue
        for kinds, pattern, code, message in _checks():
            if kind in kinds and (match := pattern.search(line)) and not suppressions.ignores(number, code):
                yield diagnostic(path, number, match.start(1) + 1, code, message.format(match[1]))


def toolkit_variables(makefile: bytes) -> dict[str, str]:
    """The variables by which a Makefile finds the toolkit, each with the path below it that it names."""
    lines = list(_without_comments(makefile))
    named = {match[1]: match[2].rstrip("/") for line in lines if (match := _SETTING.fullmatch(line))}
    return {name: "" for name in _READ_FROM_OUTSIDE if any(name in line for line in lines)} | named
