"""Make a compiler's messages about translated text name the original file and line."""

from __future__ import annotations

from hipify.cpp.lexer import uniform_newlines
from hipify.cpp.source import Source
from hipify.edits import Edit, Slot
from hipify.encoding import from_name


def line_directives(source: Source, edits: list[Edit], path: str) -> list[Edit]:
    """A `#line` at the top, and one after each edit that changes the number of lines."""
    places = set()
    for edit in edits:
        if _line_ends(edit.text) == _line_ends(source.text[edit.start : edit.end]):
            continue
        at_line_start = edit.text.endswith(source.newline) and source.code[edit.end - 1 : edit.end] in b"\n"
        places.add(edit.end if at_line_start or not edit.end else source.line_end(edit.end))
        # A skipped branch skips its `#line` too, so each later arm and the `#endif` repeat it.
        for branch in source.conditionals.enclosing(edit.start):
            places.update(source.line_end(arm.end) for arm in branch.chain if arm.end > edit.start)
    quoted = path.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\r", "\\r")
    name = from_name(quoted)
    first = Edit(0, 0, b'#line 1 "%s"%s' % (name, source.newline), Slot.FIRST_LINE)
    places = {at for at in places if at < len(source.text) and not any(e.start < at < e.end for e in edits)}
    return [
        first,
        *(
            Edit(at, at, b"#line %d%s" % (source.position(at)[0], source.newline), Slot.LINE_NUMBER)
            for at in places
        ),
    ]


def _line_ends(text: bytes) -> int:
    return uniform_newlines(text).count(b"\n")
