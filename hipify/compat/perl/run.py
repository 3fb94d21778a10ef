"""Carry out a hipify-perl command line. Code goes to stdout, and all else to stderr."""

from __future__ import annotations

import itertools
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from hipify import __version__
from hipify.compat.file_set import DEFAULTS, FileSet
from hipify.compat.perl import messages
from hipify.compat.perl.options import USAGE, Options, read_options
from hipify.compat.perl.spellings import with_perl_names, with_wrapped_arguments
from hipify.diagnostics import HipifyError, printable
from hipify.facts import Translation
from hipify.project import disk
from hipify.project.settings_file import load_settings
from hipify.settings import Settings

_BACKUP = ".prehip"


def main(args: Sequence[str]) -> None:
    options = read_options(args)
    for complaint in options.complaints:
        _say(printable(complaint))
    if options.has("help"):
        _say(USAGE)
    if options.has("version"):
        _say(f"HIP version 7.0.0\nhipify {__version__}")
    chosen = _settings(options)
    settings = with_perl_names(chosen)
    names = list(_selected(options))
    writes = not options.has("no-output", "examine")
    if writes and options.has("o") and not options.has("inplace") and len(names) > 1:
        raise HipifyError("-o names one file, and there are several inputs; leave it out, or use -inplace")
    # All is read first, so that no file is judged by the translation of another.
    texts = {name: _original(name, chosen) if options.has("inplace") else _read(name) for name in names}
    files = FileSet(os.getcwd(), {os.path.abspath(name): data for name, data in texts.items()}, settings)
    total = messages.Statistics()
    for name in names:
        total.add(_translate(name, texts[name], files, options, settings))
    if options.has("print-stats", "examine") and len(options.inputs) > 1:
        _say(total.text("GLOBAL") + "\n")


def _settings(options: Options) -> Settings:
    given: dict[str, Any] = {"include_dirs": tuple(map(os.path.abspath, options.given.get("I", ())))}
    if options.has("roc"):
        given["roc"] = True
    if options.has("hip-kernel-execution-syntax"):
        given["launches"] = "ggl"
    if options.has("experimental"):
        given["ignore"] = ("needs-newer-rocm",)
    # With no -config, no settings file is looked for: a build runs this from any folder.
    if not options.has("config"):
        return Settings(**DEFAULTS | given)
    return load_settings(config=options.value("config"), defaults=DEFAULTS, **given)


def _selected(options: Options) -> Iterator[str]:
    excluded = set(map(os.path.realpath, options.items("exclude-files")))
    folders = [Path(folder).resolve() for folder in options.items("exclude-dirs")]
    for name in options.inputs:
        real = Path(os.path.realpath(name))
        if any(real.is_relative_to(folder) for folder in folders):
            _say(printable(f"Skipping the file: {name} in the excluded directory: {real.parent} "))
        elif str(real) in excluded:
            _say(printable(f"Skipping the excluded file: {name} "))
        elif real.is_dir():
            _say(printable(f"Skipping the directory: {name} (`hipify translate` takes directories)"))
        else:
            yield name


def _translate(
    name: str, data: bytes, files: FileSet, options: Options, settings: Settings
) -> messages.Statistics:
    translation = _translation(files, name, data)
    for found in translation.diagnostics:
        if found.code == "internal-error":  # Not even -quiet-warnings may hide that.
            raise HipifyError(f"{name}:{found.line}: {found.message} [{found.code}]")
    warnings: list[str] = []
    if not options.has("quiet-warnings"):
        warnings += messages.warnings(name, translation, settings)
        warnings += messages.leftovers(name, data, settings, options.items("whitelist"))
    for warning in warnings:
        _say(warning)
    if not options.has("no-output", "examine"):
        _write(name, translation.data, data, options)
    counted = messages.statistics(data, translation, len(warnings))
    if options.has("print-stats", "examine") and (counted.converted or counted.warnings):
        _say(counted.text(name))
    return counted


def _translation(files: FileSet, name: str, data: bytes) -> Translation:
    return with_wrapped_arguments(files.translate(os.path.abspath(name), data, {}, repeat_runtime=True), name)


def _read(name: str) -> bytes:
    with disk.explained("read", name):
        try:
            return disk.read_source(name)
        except disk.TooLargeError as error:
            raise HipifyError(f"{name}: {error}") from None


def _original(name: str, settings: Settings) -> bytes:
    """The backup, if the file is still just its translation. A file that was edited since is kept."""
    current = _read(name)
    if not os.path.isfile(name + _BACKUP) or (backup := _read(name + _BACKUP)) == current:
        return current
    path = os.path.abspath(name)
    for launches in ("chevrons", "ggl"):
        for roc in (False, True):
            earlier = with_perl_names(settings._replace(launches=launches, roc=roc))
            if _translation(FileSet(os.getcwd(), {path: backup}, earlier), name, backup).data == current:
                return backup
    return current


def _write(name: str, output: bytes, original: bytes, options: Options) -> None:
    if options.has("inplace"):
        _back_up(name, original, output)
        disk.write_file(os.path.realpath(name), output)
    elif options.has("o"):
        _write_named(options.value("o"), output)
    else:
        sys.stdout.buffer.write(output)
        sys.stdout.buffer.flush()


def _back_up(name: str, original: bytes, output: bytes) -> None:
    """An earlier backup stays. If it holds something else, this one gets a number."""
    for path in itertools.chain([name + _BACKUP], (f"{name}{_BACKUP}.{n}" for n in itertools.count(1))):
        if not os.path.lexists(path):
            with disk.explained("write", path):
                disk.replace(path, [original], stat.S_IMODE(os.stat(name).st_mode))
            return
        if output == original or (os.path.isfile(path) and _read(path) == original):
            return


def _write_named(path: str, output: bytes) -> None:
    with disk.explained("write", path):
        if os.path.exists(path) and not os.path.isfile(
            path
        ):  # Such as /dev/null, which must not be replaced.
            Path(path).write_bytes(output)
            return
        os.stat(os.path.dirname(path) or ".")
        disk.write_file(os.path.realpath(path), output)
        os.utime(path)  # make would run the rule again if its target stayed older than the input.


def _say(text: str) -> None:
    print(text, file=sys.stderr)
