"""The command line. Each command is a module here with a click command called `command`."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from hipify.model import HipifyError

EXIT_TROUBLE = 2
EXIT_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        _dispatch(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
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
    from hipify.tree.settings_file import load_settings

    execute(Request(source, output, load_settings(source)))


def _discard_stdout() -> None:
    """Python flushes again on its way out, and would print a second error."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
