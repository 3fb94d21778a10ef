"""A file's bytes as the lines that a person reads, numbered as diagnostics number them."""

from __future__ import annotations

from hipify.source.encoding import decode


def text_lines(data: bytes) -> list[str]:
    return [_readable(line) for line in decode(data).text.splitlines()]


def _readable(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("latin-1")
