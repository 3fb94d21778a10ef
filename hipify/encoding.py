"""Read a file however it was saved.

`json.detect_encoding` tells UTF-8, UTF-16 and UTF-32 apart, for any text that starts with a byte-order mark
or with ASCII. Latin-1, Shift-JIS and the like need no decoding: their bytes pass through as they are.
"""

import codecs
import sys
from json import detect_encoding
from typing import NamedTuple

# Python writes a mark in the machine's byte order, and the output has to keep the file's.
_CODEC_AFTER_MARK = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
}


class Decoded(NamedTuple):
    """`text` is compatible with ASCII and has no byte-order mark. All offsets refer to it."""

    text: bytes
    mark: bytes
    codec: str

    def encode(self, text: bytes) -> bytes:
        """`text` as the original was saved."""
        return self.mark + _transcode(text, "utf-8", self.codec)


def decode(data: bytes) -> Decoded:
    codec: str = detect_encoding(data)
    mark = data[: len("".encode(codec))]
    codec = _CODEC_AFTER_MARK.get(mark, codec)
    return Decoded(_transcode(data[len(mark) :], codec, "utf-8"), mark, codec)


def to_text(data: bytes) -> str:
    """The text of a file that configures a run, with line feeds. Other bytes are kept, as in file names."""
    return b"\n".join(decode(data).text.splitlines()).decode(errors="surrogateescape")


def text_lines(data: bytes) -> list[str]:
    """The lines to show to a person, numbered as diagnostics number them."""
    return [line.decode(errors="replace") for line in decode(data).text.splitlines()]


def to_name(data: bytes) -> str:
    """A path that stands in a file, spelled as Python spells the same bytes in a folder's listing.

    `os.fsdecode` does that too, but on Windows it raises for bytes that are not UTF-8.
    """
    return data.decode(sys.getfilesystemencoding(), "surrogateescape")


def from_name(name: str) -> bytes:
    return name.encode(sys.getfilesystemencoding(), "surrogateescape")


def _transcode(data: bytes, source: str, target: str) -> bytes:
    return data if source == target else data.decode(source, "replace").encode(target)
