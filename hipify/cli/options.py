"""The options that several commands share."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Sequence
from typing import Any

import click

from hipify.project.settings_file import find_settings_file, load_settings, settings_files
from hipify.project.settings_schema import SETTINGS_KEYS
from hipify.settings import Settings

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

FORMATS = ("text", "json", "sarif", "github")

_DEFAULT = Settings()


def _check(context: click.Context, option: click.Parameter, value: object) -> object:
    """The value as `Settings` holds it, by the same check as in a settings file."""
    if value is None or value == ():
        return None
    try:
        return SETTINGS_KEYS[str(option.name).replace("_", "-")](value)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


def _setting(*names: str, **how: Any) -> Decorator:
    return click.option(*names, callback=_check, **({} if how.get("multiple") else {"default": None}), **how)


def _release(version: tuple[int, int]) -> str:
    return ".".join(map(str, version))


_SETTINGS_OPTIONS = (
    _setting(
        "-I", "--include-dir", "include_dirs", metavar="DIR", multiple=True, help="Look for includes here."
    ),
    _setting("--rename/--no-rename", help="Rename .cu to .hip, and make references follow."),
    _setting("--rocm", metavar="VERSION", help=f"The oldest ROCm to build on. [{_release(_DEFAULT.rocm)}]"),
    _setting(
        "--include", metavar="PATTERN", multiple=True, help="Translate only these files; copy the rest."
    ),
    _setting("--exclude", metavar="PATTERN", multiple=True, help="Copy these files untranslated."),
    click.option("--map", "maps", metavar="FILE", multiple=True, help="Your own names and headers."),
    click.option("--config", metavar="FILE", help="Read settings from here, not from SRC/hipify.toml."),
    _setting(
        "--cuda-version",
        metavar="VERSION",
        help=f"What tests of the toolkit's version read. [{_release(_DEFAULT.cuda_version)}]",
    ),
    _setting("--cuda-arch", metavar="N", help=f"What __CUDA_ARCH__ reads. [{_DEFAULT.cuda_arch}]"),
    _setting(
        "--gpu-arch",
        "gpu_architectures",
        metavar="GFX",
        multiple=True,
        help=f"What translated CMake builds for by default. [{','.join(_DEFAULT.gpu_architectures)}]",
    ),
    _setting(
        "--atomics", metavar="safe|fast", help="Whether float atomics may use the unsafe fast form. [safe]"
    ),
    _setting("--warp", metavar="32|native", help="Keep 32-lane warps, or use the GPU's own width. [32]"),
    _setting("--launches", metavar="chevrons|ggl", help="Keep <<<>>>, or use hipLaunchKernelGGL. [chevrons]"),
    _setting("--roc/--no-roc", help="Use the roc libraries in place of their hip wrappers."),
    _setting("--miopen/--no-miopen", help="Changes nothing: cuDNN always becomes MIOpen."),
    _setting("--line-directives/--no-line-directives", help="Make compiler errors name the original files."),
    _setting("--ignore", metavar="CODE", multiple=True, help="Do not report this diagnostic."),
    _setting("--skip-rule", "skip_rules", metavar="RULE", multiple=True, help="Do not apply this rule."),
)


def stacked(options: Sequence[Decorator]) -> Decorator:
    """Several options as one decorator, in this order in the help."""
    return lambda command: functools.reduce(lambda inner, option: option(inner), reversed(options), command)


def settings_options(command: Command) -> Command:
    """Add an option for each setting. The command gets them as one argument, `settings_for`."""

    @functools.wraps(command)
    def with_settings(*arguments: Any, **values: Any) -> Any:
        names = [key.replace("-", "_") for key in (*SETTINGS_KEYS, "config")]
        given = {name: value for name in names if (value := values.pop(name, None)) is not None}
        return command(*arguments, settings_for=SettingsFor(given), **values)

    return stacked(_SETTINGS_OPTIONS)(with_settings)


class SettingsFor:
    """Given SRC, its settings file with the command line's options on top."""

    def __init__(self, given: dict[str, Any]) -> None:
        self._given = given

    def __call__(self, source: str) -> Settings:
        folders = (
            _find_include_dir(folder, os.fspath(source)) for folder in self._given.get("include_dirs", ())
        )
        given: dict[str, Any] = {**self._given, "include_dirs": tuple(folders)}
        return load_settings(source, **given)

    def files(self, source: str) -> list[str]:
        """The settings and map files that are read."""
        return [
            *settings_files(self._given.get("config") or find_settings_file(source)),
            *self._given.get("maps", ()),
        ]


def _find_include_dir(folder: str, source: str) -> str:
    """From the current folder, as for a compiler, or else from SRC."""
    inside = os.path.join(source, folder)
    return os.path.abspath(inside if os.path.isdir(inside) and not os.path.isdir(folder) else folder)


format_option = click.option("--format", type=click.Choice(FORMATS), default="text", help="How to report.")
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="At most N processes. [one a core]",
)
report_options = stacked(
    (
        format_option,
        click.option("--strict", is_flag=True, help="Exit with 1 if an error is reported."),
        click.option("-v", "--verbose", is_flag=True, help="Show notes too."),
    )
)
destination_options = stacked(
    (
        click.argument("source", metavar="SRC"),
        click.option("-o", "--output", metavar="OUT", help="The folder or file to write."),
        click.option("--in-place", is_flag=True, help="Rewrite SRC, keeping a backup of each changed file."),
        click.option("--diff", is_flag=True, help="Print the changes as a patch, and write nothing."),
        click.option(
            "--force", is_flag=True, help="Overwrite files in OUT that were edited or are not ours."
        ),
        click.option("--stdin-name", metavar="NAME", help="The file name of standard input. [<stdin>.cu]"),
        click.option("-q", "--quiet", is_flag=True, help="Show no progress and no summary."),
    )
)
