"""The cache variables of `CMakePresets.json`, which are translated as `set` commands are."""

import re
from collections.abc import Callable

from hipify.cmake.script import Report, Script

# The value is a string, or an object that holds one.
_VARIABLE = (
    rb'"(?P<name>(?:CMAKE_(?:CUDA|HIP)|CUDA_NVCC|HIP_CLANG)_\w+)"\s*:\s*(?:\{[^{}]*?"value"\s*:\s*)?'
    rb'(?P<value>"(?:[^"\\\n]|\\["\\])*")'
)


def is_presets(path: str) -> bool:
    return path.lower().endswith("presets.json")


def translate(data: bytes, reverse: bool, run_rules: Callable[[Script], None]) -> tuple[bytes, list[Report]]:
    """A variable that the rules would remove stays, since CMake ignores it."""
    reports: list[Report] = []

    def translated(match: re.Match[bytes]) -> bytes:
        script = Script(
            b'set(%s %s CACHE STRING "")' % (match["name"], match["value"]), "presets.cmake", reverse
        )
        run_rules(script)
        reports.extend(report._replace(offset=match.start()) for report in script.reports)
        if not script.commands:
            return match[0]
        name, value = (arg.text.encode(errors="surrogateescape") for arg in script.commands[0].args[:2])
        return b'"' + name + data[match.end("name") : match.start("value")] + value

    return re.sub(_VARIABLE, translated, data), reports
