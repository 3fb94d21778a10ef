"""Read a command line as Perl's Getopt::Long does. Pure."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

_SWITCHES = (
    *("cuda-kernel-execution-syntax", "examine", "experimental", "help", "hip-kernel-execution-syntax"),
    *("inplace", "miopen", "no-output", "print-stats", "quiet-warnings", "roc", "version"),
)
_WITH_VALUE = ("exclude-dirs", "exclude-files", "o", "whitelist")
# hipify-clang's and ours. They cannot be shortened, so that hipify-perl's short forms keep their meaning.
_EXACT_SWITCHES = ("default-preprocessor", "skip-excluded-preprocessor-conditional-blocks")
_EXACT_WITH_VALUE = ("I", "D", "cuda-path", "cuda-gpu-arch", "clang-resource-directory", "config")

USAGE = """
    hipify perl translates CUDA files to HIP, with hipify-perl's command line.

    USAGE: hipify perl [OPTIONS] INPUT_FILE...

    OPTIONS:

      -o=FILE                        Write to FILE, not to stdout
      -inplace                       Rewrite each input, and keep the original as INPUT.prehip
      -no-output                     Write no code
      -print-stats                   Print what was converted
      -examine                       Both -no-output and -print-stats
      -quiet-warnings                Print no warnings
      -whitelist=A,B                 Do not warn that these cuda names are left
      -exclude-files=A,B             Skip these inputs
      -exclude-dirs=A,B              Skip the inputs below these folders
      -roc                           Use the roc libraries where they can stand in
      -miopen                        Translate cuDNN to MIOpen (always done)
      -experimental                  Accept names that need a newer ROCm
      -hip-kernel-execution-syntax   Write launches as hipLaunchKernelGGL
      -cuda-kernel-execution-syntax  Keep <<<>>> (the default)
      -I DIR                         Look for the project's headers here
      -config=FILE                   Read more settings from a hipify.toml
      -help, -version
"""


@dataclass
class Options:
    inputs: list[str] = field(default_factory=list)
    given: dict[str, list[str]] = field(default_factory=dict)
    complaints: list[str] = field(default_factory=list)

    def value(self, name: str) -> str:
        return self.given.get(name, [""])[-1]

    def items(self, name: str) -> list[str]:
        return [item for value in self.given.get(name, ()) for item in value.split(",") if item]

    def has(self, *names: str) -> bool:
        return any(name in self.given for name in names)


def read_options(args: Sequence[str]) -> Options:
    options, rest = Options(), iter(args)
    for arg in rest:
        if arg == "--" and options.inputs:  # hipify-clang's arguments for clang.
            _read_clang_arguments(options, rest)
        elif arg == "--":
            options.inputs += rest
        elif arg.startswith("-") and arg != "-":
            _read_option(options, arg, rest)
        else:
            options.inputs.append(arg)
    return options


def _read_option(options: Options, arg: str, rest: Iterator[str]) -> None:
    written, equals, value = arg.removeprefix("-").removeprefix("-").partition("=")
    if arg[1] in "ID" and len(arg) > 2 and not _matches(written):
        written, equals, value = arg[1], "=", arg[2:].removeprefix("=")
    names = [written] if written in (*_EXACT_SWITCHES, *_EXACT_WITH_VALUE) else _matches(written)
    if not names:
        options.complaints.append(f"Unknown option: {written}")
    elif len(names) > 1:
        options.complaints.append(f"Option {written} is ambiguous ({', '.join(names)})")
    elif names[0] in (*_WITH_VALUE, *_EXACT_WITH_VALUE):
        if value := value if equals else next(rest, ""):
            options.given.setdefault(names[0], []).append(value)
        else:
            options.complaints.append(f"Option {names[0]} requires an argument")
    elif equals and names[0] in _SWITCHES:
        options.complaints.append(f"Option {names[0]} does not take an argument")
    else:
        options.given[names[0]] = []


def _matches(written: str) -> list[str]:
    """Case does not count, and a prefix will do. `-Inp` would be an include folder, though."""
    known, name = sorted((*_SWITCHES, *_WITH_VALUE)), written.lower()
    if name in known or written[:1] in ("", "I"):
        return [name] if name in known else []
    return [each for each in known if each.startswith(name)]


def _read_clang_arguments(options: Options, rest: Iterator[str]) -> None:
    for arg in rest:
        for flag in ("-I", "-isystem", "-iquote"):
            if arg.startswith(flag):
                options.given.setdefault("I", []).append(arg.removeprefix(flag) or next(rest, ""))
