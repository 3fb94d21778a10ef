"""Turn a file as it was saved into bytes that can be lexed, and back without loss."""

from __future__ import annotations

import codecs
from typing import NamedTuple

_SNIFFED = 64
_MARKS = (
    (codecs.BOM_UTF8, ""),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Decoded(NamedTuple):
    """`text` is compatible with ASCII and has no byte-order mark. All offsets refer to it."""

    text: bytes
    mark: bytes = b""
    codec: str = ""

    def encode(self, text: bytes) -> bytes:
        """`text` as the original was saved."""
        if self.codec:
            text = text.decode(errors="surrogatepass").encode(self.codec, errors="surrogatepass")
        return self.mark + text


def decode(data: bytes) -> Decoded:
    if data.isascii() and 0 not in data[:_SNIFFED]:
        return Decoded(data)
    mark, codec = next(((mark, codec) for mark, codec in _MARKS if data.startswith(mark)), (b"", ""))
    rest = data[len(mark) :]
    codec = codec if mark else _guess(rest)
    if codec:
        try:
            decoded = Decoded(rest.decode(codec, "surrogatepass").encode(errors="surrogatepass"), mark, codec)
            if decoded.encode(decoded.text) == data:
                return decoded
        except UnicodeError:
            pass
    return Decoded(rest, mark)


def _guess(data: bytes) -> str:
    """Names an encoding only when its bytes would mislead the lexer."""
    head = data[:_SNIFFED]
    if len(head) > 1 and head[1::2].count(0) > len(head) // 4 and 0 not in head[::2]:
        return "utf-16-le"
    if len(head) > 1 and head[::2].count(0) > len(head) // 4 and 0 not in head[1::2]:
        return "utf-16-be"
    if data.isascii() or b"\\" not in data:
        return ""
    try:
        data.decode()
    except UnicodeError:
        # The second byte of a Shift-JIS character can be a backslash. Its first bytes are mostly
        # from 0x81 to 0x9f, which Latin-1 text does not have.
        return "cp932" if any(byte in data for byte in range(0x81, 0xA0)) else ""
    return ""
