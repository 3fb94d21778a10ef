"""Carry out a hipify-perl command line. Code goes to stdout, and all else to stderr."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from hipify import __version__
from hipify.compat.file_set import DEFAULTS, FileSet
from hipify.compat.perl import messages
from hipify.compat.perl.options import USAGE, Options, read_options
from hipify.compat.perl.spellings import with_perl_names, with_wrapped_arguments
from hipify.diagnostics import HipifyError, printable
from hipify.facts import Translation
from hipify.output.backups import latest_backup, next_backup
from hipify.output.destination import Destination
from hipify.output.files import File, files_below, write_file
from hipify.output.rerun import ALREADY_TRANSLATED
from hipify.project import disk
from hipify.project.settings_file import load_settings
from hipify.settings import Settings
from hipify.tables.diagnostics import diagnostic


class _Translated(NamedTuple):
    source: bytes
    translation: Translation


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
    in_place, total = options.has("inplace"), messages.Statistics()
    with (
        files_below(_common_folder(names)) if in_place and writes else nullcontext(dict[str, File]()) as files
    ):
        # All is read first, so that no file is judged by the translation of another.
        texts = {name: _read(name) for name in names}
        done = _from_backups(texts, chosen) if in_place else _translated(texts, settings)
        for name in names:
            total.add(_report(name, *done[name], options, settings))
            if writes and in_place:
                files |= _in_place(name, texts[name], done[name])
            elif writes:
                _write(done[name].translation.data, options)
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


def _report(
    name: str, data: bytes, translation: Translation, options: Options, settings: Settings
) -> messages.Statistics:
    for found in translation.diagnostics:
        if found.code == "internal-error":  # Not even -quiet-warnings may hide that.
            raise HipifyError(f"{name}:{found.line}: {found.message} [{found.code}]")
    warnings: list[str] = []
    if not options.has("quiet-warnings"):
        warnings += messages.warnings(name, translation, settings)
        warnings += messages.leftovers(name, data, settings, options.items("whitelist"))
    for warning in warnings:
        _say(warning)
    counted = messages.statistics(data, translation, len(warnings))
    if options.has("print-stats", "examine") and (counted.converted or counted.warnings):
        _say(counted.text(name))
    return counted


def _translated(texts: Mapping[str, bytes], settings: Settings) -> dict[str, _Translated]:
    files = FileSet(os.getcwd(), {os.path.abspath(name): data for name, data in texts.items()}, settings)
    done = {}
    for name, data in texts.items():
        translation = files.translate(os.path.abspath(name), data, {}, repeat_runtime=True)
        done[name] = _Translated(data, with_wrapped_arguments(translation, name))
    return done


def _read(name: str) -> bytes:
    with disk.explained("read", name):
        try:
            return disk.read_source(name)
        except disk.TooLargeError as error:
            raise HipifyError(f"{name}: {error}") from None


def _from_backups(texts: Mapping[str, bytes], chosen: Settings) -> dict[str, _Translated]:
    """As in `output.rerun`: a file is redone from its backup if the backups, together, translate to it."""
    originals = {}
    for name, data in texts.items():
        folder, file = _place(name)
        backup = folder.full(latest_backup(folder, file))
        if os.path.isfile(backup) and (original := _read(backup)) != data:
            originals[name] = original
    before, edited = {**texts, **originals}, set(originals)
    redone = _translated(before, with_perl_names(chosen))
    variants = (
        chosen._replace(launches=how, roc=roc) for how in ("chevrons", "ggl") for roc in (False, True)
    )
    for earlier in dict.fromkeys((chosen, *variants)):
        if edited:
            made = redone if earlier == chosen else _translated(before, with_perl_names(earlier))
            edited = {name for name in edited if made[name].translation.data != texts[name]}
    if not edited:
        return redone
    done = _translated(texts, with_perl_names(chosen))
    for name in edited:
        if (translation := done[name].translation).data == texts[name]:
            found = (
                *translation.diagnostics,
                diagnostic(name, 1, 1, "already-translated", ALREADY_TRANSLATED),
            )
            done[name] = _Translated(texts[name], translation._replace(diagnostics=found))
    return done if edited == originals.keys() else redone | {name: done[name] for name in edited}


def _in_place(name: str, present: bytes, done: _Translated) -> dict[str, File]:
    """The backup, then the file. As with hipify-perl, one that needs no edit gets a first backup too."""
    if _read(name) != present:
        raise HipifyError(f"nothing was written: {name} changed while hipify ran")
    (folder, file), files = _place(name), {}
    if not latest_backup(folder, file) or done.source == present != done.translation.data:
        backup = folder.full(next_backup(folder, file))
        files[backup] = File(present, stat.S_IMODE(os.stat(name).st_mode))
    return files | {os.path.realpath(name): File(done.translation.data)}


def _common_folder(names: Sequence[str]) -> str:
    try:
        return os.path.commonpath([os.path.dirname(os.path.realpath(name)) for name in names])
    except ValueError:  # No files, or several drives.
        return os.curdir


def _place(name: str) -> tuple[Destination, str]:
    return Destination(os.path.realpath(os.path.dirname(name))), os.path.basename(name)


def _write(output: bytes, options: Options) -> None:
    if not options.has("o"):
        sys.stdout.buffer.write(output)
        sys.stdout.buffer.flush()
        return
    path = options.value("o")
    with disk.explained("write", path):
        os.stat(os.path.dirname(path) or ".")
        if not write_file(path, output):
            os.utime(path)  # make would run the rule again if its target stayed older than the input.


def _say(text: str) -> None:
    print(text, file=sys.stderr)
