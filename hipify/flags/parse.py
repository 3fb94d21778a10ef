"""Group nvcc's arguments into flags with their values."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipify.flags.table import rows, spellings

# The one-letter flags whose value may follow with no space.
_GLUED = r"(?s)-(?:[IDULlO].|[mt][\d$]|x(?:cu|c|c\+\+|hip)$)"
# What nvcc hands on to the host compiler, and what translation writes. clang judges these itself.
_CLANG_FLAG = (
    r"-(?:[WfmgRB].|isystem|iquote|idirafter|stdlib=|pedantic|pthread$|pipe$|rdynamic$|static|ansi$|nostd"
    r"|s$|S$|pie$|no-pie$|Qunused|###$|Xarch_|Xclang$|Xoffload-|Xassembler$|Xpreprocessor$|MQ$"
    r"|-(?:offload-|no-offload-|hip-|rocm-|cuda-(?:device|host)-only|sysroot|coverage|gcc-|target=))"
)
_CLANG_TAKES_NEXT = frozenset(
    {"-Xarch_device", "-Xarch_host", "-Xclang", "-Xoffload-linker", "-Xassembler", "-Xpreprocessor"}
    | {"-mllvm", "-iquote", "-idirafter", "-MQ", "--sysroot"}
)

INPUT, CLANG, UNKNOWN = "<input>", "<clang>", "<unknown>"


class Option(NamedTuple):
    """What `args[start:stop]` say. `name` is nvcc's long name, or INPUT, CLANG or UNKNOWN."""

    start: int
    stop: int
    name: str
    values: tuple[str, ...] = ()
    incomplete: bool = False
    """The flag needs a value, and the arguments ended."""


def parse(args: Sequence[str]) -> Iterator[Option]:
    """Every argument is in exactly one option, in order."""
    index = 0
    while index < len(args):
        option = _option_at(args, index)
        yield option
        index = option.stop


def _option_at(args: Sequence[str], index: int) -> Option:
    arg, after = args[index], index + 1
    if not arg.startswith("-") or arg == "-":
        return Option(index, after, INPUT, (arg,))
    following = args[after] if after < len(args) else None
    name, equals, value = arg.partition("=")
    row = spellings().get(name)
    if row and equals and row.takes:
        return Option(index, after, row.long, _values(value, row.takes))
    if row and not equals and not _is_bare_werror(arg, following):
        if not row.takes or following is None:
            return Option(index, after, row.long, incomplete=bool(row.takes))
        return Option(index, after + 1, row.long, _values(following, row.takes))
    if re.match(_GLUED, arg):
        row = spellings()[arg[:2]]
        return Option(index, after, row.long, _values(arg[2:], row.takes))
    stop = after + (arg in _CLANG_TAKES_NEXT and following is not None)
    return Option(index, stop, CLANG if re.match(_CLANG_FLAG, arg) else UNKNOWN, tuple(args[index:stop]))


def _is_bare_werror(arg: str, following: str | None) -> bool:
    """The host compiler's `-Werror` takes no value, and nvcc's takes a kind of warning."""
    kind = (following or "").partition(",")[0]
    known = kind in ("reorder", "deprecated-declarations") or (kind and ("Werror", kind) in rows())
    return arg == "-Werror" and not known


def _values(text: str, takes: str) -> tuple[str, ...]:
    return tuple(split_list(text)) if takes == "list" else (text,)


def split_list(text: str, separators: str = ",") -> Iterator[str]:
    """Split as nvcc does: not after a backslash or in double quotes. `${...}` and `$<...>` stay whole."""
    item: list[str] = []
    depth, quoted = 0, False
    for piece in re.findall(r"(?s)\\.|\$[{<(]|.", text):
        if piece in separators and not depth and not quoted:
            if item:
                yield "".join(item)
            item = []
            continue
        quoted ^= piece == '"'
        depth += piece in ("${", "$<", "$(")
        depth -= bool(depth) and piece in "}>)"
        item.append(piece[1] if piece[0] == "\\" and piece[1:] in tuple(separators) else piece)
    if item:
        yield "".join(item)
