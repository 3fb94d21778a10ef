"""nvcc's flags as clang's."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipify.flags.changes import FlagChange
from hipify.flags.definitions import translate_definition
from hipify.flags.dialect import is_host_only
from hipify.flags.libraries import hip_library
from hipify.flags.parse import CLANG, INPUT, UNKNOWN, Option, parse, split_list
from hipify.flags.table import row_for

_REPORTS = {
    "dropped": ("nvcc-flag-dropped", "is dropped"),
    "differs": ("nvcc-flag-differs", "means something else in HIP"),
    "unsupported": ("nvcc-flag-unsupported", "has no counterpart"),
    "driver": ("nvcc-flag-unsupported", "has no counterpart"),
}
# In nvcc these win over --use_fast_math wherever they stand, and in clang the last flag wins.
_BEAT_FAST_MATH = {("ftz", ("false",)), ("prec-div", ("true",)), ("prec-sqrt", ("true",))}


class _Piece(NamedTuple):
    """The translation of one value. `args` is None when there is none and the flag has to stay."""

    args: tuple[str, ...] | None
    code: str = ""
    message: str = ""


def translate_flags(args: Sequence[str]) -> list[FlagChange]:
    """The changes that make nvcc's arguments clang's, in order. What needs none gets no entry."""
    changes = (translate_option(option, args) for option in parse(args))
    return [c for c in changes if c.code or c.replacement != tuple(args[c.start : c.stop])]


def translate_option(option: Option, args: Sequence[str]) -> FlagChange:
    written = tuple(args[option.start : option.stop])
    pieces = [
        piece
        for each in _in_place_of(option, args)
        for piece in _pieces(each, tuple(args[each.start : each.stop]))
    ]
    replacement = tuple(arg for piece in pieces for arg in piece.args or ())
    replacement = tuple(
        translate_definition(arg) if arg.startswith(("-D", "-U")) else arg for arg in replacement
    )
    if any(piece.args is None for piece in pieces) or _only_joined(written, replacement):
        replacement = written
    reports = [piece for piece in pieces if piece.code]
    message = "; ".join(dict.fromkeys(piece.message for piece in reports))
    return FlagChange(option.start, option.stop, replacement, reports[0].code if reports else "", message)


def _in_place_of(option: Option, args: Sequence[str]) -> list[Option]:
    """The options to write where this one stands: those that win over --use_fast_math move behind it."""
    if option.name != "use_fast_math" and (option.name, option.values) not in _BEAT_FAST_MATH:
        return [option]
    last = max((each.start for each in parse(args) if each.name == "use_fast_math"), default=-1)
    if option.start == last:
        return [option, *(each for each in parse(args[:last]) if (each.name, each.values) in _BEAT_FAST_MATH)]
    return [option] if option.start > last else []


def _only_joined(written: tuple[str, ...], replacement: tuple[str, ...]) -> bool:
    """clang reads `-I dir` and `-xc` as well as `-Idir` and `-x c`, so the user's spelling can stay."""
    return written[0][:2] in ("-I", "-D", "-U", "-L", "-l", "-x") and "".join(written) == "".join(replacement)


def _pieces(option: Option, written: tuple[str, ...]) -> Iterator[_Piece]:
    flag = written[0].partition("=")[0]
    if option.name == CLANG and len(written) == 1:
        yield _host_flag(written[0])  # nvcc hands on what it does not know.
    elif option.name in (INPUT, CLANG):
        yield _Piece(written)
    elif option.name == UNKNOWN:
        yield _Piece(
            None, "nvcc-flag-unknown", f"`{written[0]}` is not a flag of nvcc; it is passed on as it is"
        )
    elif option.incomplete:
        yield _Piece(None, "nvcc-flag-value", f"`{flag}` has no value")
    elif option.name == "library":
        yield from map(_library, option.values)
    elif option.name == "compiler-options":
        yield from map(_host_flag, _words(option.values))
    elif option.name == "linker-options":
        yield _linker_flags(_words(option.values), written)
    else:
        yield from (_from_table(option.name, flag, value) for value in option.values or ("",))


def _from_table(name: str, flag: str, value: str) -> _Piece:
    row = row_for(name, value)
    if row is None:
        return _Piece(None, "nvcc-flag-value", f"`{flag}` cannot be translated with the value `{value}`")
    if row.takes and not value and "{}" in row.hip:
        return _Piece(None, "nvcc-flag-value", f"`{flag}` has no value")
    args = tuple(word.replace("{}", value) for word in row.hip.split())
    if row.tag not in _REPORTS:
        return _Piece(args)
    code, verdict = _REPORTS[row.tag]
    return _Piece(args, code, f"`{f'{flag} {value}'.rstrip()}` {verdict}: {row.note}")


def _library(name: str) -> _Piece:
    library = hip_library(name)
    if library is None:
        return _Piece((f"-l{name}",))
    if library.hip or library.unneeded:
        return _Piece((f"-l{library.hip}",) if library.hip else ())
    return _Piece((), "link-library-unsupported", f"the library `{name}` has no counterpart: {library.note}")


def _words(values: Sequence[str]) -> list[str]:
    """nvcc pastes these values into a shell command, which splits them at blanks and takes off quotes."""
    unquoted = (
        value[1:-1] if len(value) > 1 and value[0] == value[-1] in "'\"" else value for value in values
    )
    return [word for value in unquoted for word in split_list(value, " \t\n")]


def _host_flag(word: str) -> _Piece:
    if word.startswith("-l"):
        return _library(word[2:])
    if word.startswith("-flto"):
        return _Piece(
            (),
            "nvcc-flag-dropped",
            f"`{word}` is dropped: g++ and clang cannot read each other's LTO objects",
        )
    return _Piece(("-Xarch_host", word) if is_host_only(word) else (word,))


def _linker_flags(words: list[str], written: tuple[str, ...]) -> _Piece:
    if any(word.startswith("-l") and hip_library(word[2:]) for word in words):
        pieces = [_library(word[2:]) if word.startswith("-l") else _Piece((word,)) for word in words]
        report = next((piece for piece in pieces if piece.code), pieces[0])
        kept = [arg for piece in pieces for arg in piece.args or ()]
        return report._replace(args=_for_linker(kept))
    return _Piece(written if written == ("-Xlinker", *words[:1]) else _for_linker(words))


def _for_linker(words: list[str]) -> tuple[str, ...]:
    if any("," in word for word in words):
        return tuple(arg for word in words for arg in ("-Xlinker", word))
    return (",".join(["-Wl", *words]),) if words else ()
