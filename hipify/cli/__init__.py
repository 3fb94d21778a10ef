"""The command line. Each command is a module here with a click command called `command`."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Sequence

from hipify.diagnostics import HipifyError

EXIT_TROUBLE = 2
EXIT_INTERRUPTED = 130

_OBJECTS_BETWEEN_COLLECTIONS = 400_000


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command. With no `arguments` it is the whole process, and reads the command line."""
    if arguments is None:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        _leave_the_locale()
    try:
        _dispatch(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
        if arguments is None:
            sys.stderr.flush()
            os._exit(0)  # Python would take the tables apart on its way out, object by object.
    except BrokenPipeError:
        _discard_stdout()
        sys.exit(EXIT_TROUBLE)
    except (HipifyError, OSError) as error:
        from hipify.report.formats import printable

        _discard_stdout()
        print("hipify: error:", "\n".join(map(printable, str(error).split("\n"))), file=sys.stderr)
        sys.exit(EXIT_TROUBLE)
    except KeyboardInterrupt:
        print("hipify: interrupted", file=sys.stderr)
        sys.exit(EXIT_INTERRUPTED)


def _leave_the_locale() -> None:
    """File names and reports are UTF-8 everywhere, so that the same input gives the same bytes."""
    if os.name == "posix" and sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys._xoptions:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _dispatch(arguments: list[str]) -> None:
    # Importing click takes longer than translating a file, and these two forms need no parser.
    match arguments:
        case ["translate", source] if not source.startswith("-"):
            _translate_plainly(source, None)
        case ["translate", source, "-o", output] if not source.startswith("-"):
            _translate_plainly(source, output)
        case _:
            from hipify.cli.group import run

            run(arguments)


def _translate_plainly(source: str, output: str | None) -> None:
    from hipify.cli.running import Request, execute
    from hipify.project.settings_file import load_settings

    execute(Request(source, output, load_settings(source)))


def _discard_stdout() -> None:
    """Python flushes again on its way out, and would print a second error."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
