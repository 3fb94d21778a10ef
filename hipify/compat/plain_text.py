"""Replace text with no regard to syntax, for the files and maps where the older tools' users rely on that."""

from __future__ import annotations

import os
import re
from collections.abc import Container, Mapping

from hipify.settings import Settings
from hipify.tables.headers import SUPPORT_PREFIX, header_table
from hipify.tables.names import name_table


def rename_words(data: bytes, settings: Settings, keep: Container[bytes] = ()) -> bytes:
    """For comments, and for a script that writes C++: its CUDA names and headers stand in strings."""
    names, headers = name_table(settings), header_table(settings)

    def renamed_header(match: re.Match[bytes]) -> bytes:
        row = headers.get(os.fsdecode(match[2]))
        return match[1] + row.hip.encode() if row and row.hip and SUPPORT_PREFIX not in row.hip else match[0]

    def renamed_word(match: re.Match[bytes]) -> bytes:
        row = None if match[0] in keep else names.get(match[0])
        is_plain = row and row.hip and not row.support and row.kind not in ("member", "namespace")
        return row.hip.encode() if row and is_plain else match[0]

    return re.sub(rb"\\[nt]|\w+", renamed_word, re.sub(rb'(include *\\?[<"])([\w./]+)', renamed_header, data))


def replace_all(data: bytes, pairs: Mapping[str, str], *, whole_words: bool = False) -> bytes:
    """One pass, in which the longest key wins."""
    table = {old.encode(): new.encode() for old, new in pairs.items() if old}
    present = sorted((old for old in table if old in data), key=len, reverse=True)
    if not present:
        return data
    edge = rb"(?:(?<!\w)|(?!\w))" if whole_words else b""
    pattern = b"%s(?:%s)%s" % (edge, b"|".join(map(re.escape, present)), edge)
    return re.sub(pattern, lambda match: table[match[0]], data)
