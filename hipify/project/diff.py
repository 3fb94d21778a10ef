"""Unified diffs of bytes, in the form that `patch -p1` and `git apply` read."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from hipify.project.matching import LineMatcher
from hipify.project.plan import Plan
from hipify.project.results import FileResult

NO_FILE = "/dev/null"

_NO_NEWLINE = b"\n\\ No newline at end of file\n"


def unified_diff(old: bytes, new: bytes, old_name: str, new_name: str) -> bytes:
    """Empty when the bytes are equal."""
    if old == new:
        return b""
    before, after = (_quoted(name) + b"\t" * (" " in name) for name in (old_name, new_name))
    lines = (b"--- %b\n" % before, b"+++ %b\n" % after, *_hunks(_lines(old), _lines(new)))
    return b"".join(line if line.endswith(b"\n") else line + _NO_NEWLINE for line in lines)


def changes(plan: Plan, result: FileResult) -> Iterator[bytes]:
    """The patch that turns a file of the input into its output."""
    source, output = result.source, result.output
    if output is None or result.link is not None or (source == output and result.status != "translated"):
        return
    if source is None and os.path.isfile(os.path.join(plan.root, output)):
        source = output
    old = plan.read(source) if source else b""
    patch = unified_diff(old, plan.content(result), f"a/{source}" if source else NO_FILE, f"b/{output}")
    if source and source != output:
        yield _header(source, output) + b"rename from %b\nrename to %b\n" % (_quoted(source), _quoted(output))
    elif patch:
        yield _header(output, output) + b"new file mode 100644\n" * (not source)
    yield patch


def removals(plan: Plan) -> Iterator[bytes]:
    for path in plan.dropped:
        yield _header(path, path) + b"deleted file mode 100644\n"
        yield unified_diff(plan.read(path), b"", f"a/{path}", NO_FILE)


def binary_diff(old_name: str, new_name: str) -> bytes:
    return b"Binary files %b and %b differ\n" % (_quoted(old_name), _quoted(new_name))


def _header(old: str, new: str) -> bytes:
    return b"diff --git %b %b\n" % (_quoted(f"a/{old}"), _quoted(f"b/{new}"))


def _quoted(name: str) -> bytes:
    """As a C string where a name would be misread. `patch` drops a space at either end of a bare one."""
    bare = os.fsencode(name)
    escaped = re.sub(rb'[\x00-\x1f\x7f"\\]', lambda found: b"\\%03o" % ord(found[0]), bare)
    return bare if escaped == bare.strip() else b'"%b"' % escaped


def _hunks(old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    for group in LineMatcher(old, new).get_grouped_opcodes():
        first, last = group[0], group[-1]
        yield b"@@ -%b +%b @@\n" % (_range(first[1], last[2]), _range(first[3], last[4]))
        for kind, old_start, old_end, new_start, new_end in group:
            yield from ((b" " if kind == "equal" else b"-") + line for line in old[old_start:old_end])
            if kind != "equal":
                yield from (b"+" + line for line in new[new_start:new_end])


def _range(start: int, end: int) -> bytes:
    return b"%d" % end if end - start == 1 else b"%d,%d" % (start + (end > start), end - start)


def _lines(data: bytes) -> list[bytes]:
    """Only a line feed ends a line, as for `patch`."""
    *whole, last = data.split(b"\n")
    return [line + b"\n" for line in whole] + [last] * bool(last)
