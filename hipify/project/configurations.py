"""The macros that each file is compiled with, by the build's compilation database."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Set

from hipify import graphs
from hipify.include_graph import Configuration
from hipify.project.compile_commands import Flag, load_flags
from hipify.settings import Settings


def configurations(
    root: str, settings: Settings, edges: graphs.Edges, incomplete: Set[str]
) -> Mapping[str, Configuration | None]:
    """A header gets what the commands of all its includers agree on.

    The `incomplete` files include a header that cannot be read, which may define any macro.
    """
    flags = load_flags(settings.define, settings.compile_commands, settings.undefine)
    lacks_a_header = graphs.gather(edges, incomplete.__contains__, any)

    def own(path: str) -> Configuration | None:
        commands = flags.by_file.get(os.path.realpath(os.path.join(root, path)), ())
        return _agreed(_configuration(each + flags.common, not lacks_a_header[path]) for each in commands)

    return graphs.gather(graphs.inverted(edges), own, _agreed)


def _configuration(flags: Iterable[Flag], is_complete: bool) -> Configuration:
    macros: dict[str, str | None] = {}
    for name, value in flags:
        is_complete &= name != "-include"
        if name in ("-D", "-U"):
            macros[_name(value)] = value if name == "-D" else None
    undefined = (name for name, option in macros.items() if option is None)
    return Configuration(tuple(filter(None, macros.values())), tuple(undefined), is_complete)


def _agreed(given: Iterable[Configuration | None]) -> Configuration | None:
    found = list(dict.fromkeys(filter(None, given)))
    if len(found) < 2:
        return found[0] if found else None
    define = set.intersection(*(set(each.define) for each in found))
    undefine = set.intersection(*(set(each.undefine) for each in found))
    varying = {name for each in found for name in _differing(each, define)}
    is_complete = all(each.is_complete for each in found)
    return Configuration(tuple(sorted(define)), tuple(sorted(undefine)), is_complete, tuple(sorted(varying)))


def _differing(configuration: Configuration, common: Set[str]) -> Iterator[str]:
    yield from configuration.varying
    yield from (_name(option) for option in configuration.define if option not in common)


def _name(option: str) -> str:
    return option.partition("=")[0].partition("(")[0]
