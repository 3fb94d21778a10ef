"""The options that several commands share."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Sequence
from typing import Any

import click

from hipify.project.settings_file import find_settings_file, load_settings, settings_files
from hipify.project.settings_schema import checked_value
from hipify.settings import DECLARED, Setting, Settings

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

FORMATS = ("text", "json", "sarif", "github")


def _option(setting: Setting) -> Decorator:
    def check(context: click.Context, option: click.Parameter, value: object) -> object:
        try:
            return None if value in (None, ()) else checked_value(setting, value)
        except ValueError as error:
            raise click.BadParameter(str(error)) from error

    text, default = setting.help.replace("`", ""), setting.written_default
    if isinstance(default, bool):
        flags = f"--{setting.key}/--no-{setting.key}"
        return click.option(flags, setting.name, default=None, help=text)
    is_list = isinstance(default, tuple)
    if default:
        text += f" [{','.join(default) if is_list else default}]"
    return click.option(
        *setting.flags, setting.name, metavar=setting.metavar, multiple=is_list, callback=check, help=text
    )


_SETTINGS_OPTIONS = (
    *(_option(setting) for setting in DECLARED.values() if setting.flags),
    click.option("--config", metavar="FILE", help="Read settings from here, not from SRC/hipify.toml."),
)


def stacked(options: Sequence[Decorator]) -> Decorator:
    """Several options as one decorator, in this order in the help."""
    return lambda command: functools.reduce(lambda inner, option: option(inner), reversed(options), command)


def settings_options(command: Command) -> Command:
    """Add an option for each setting. The command gets them as one argument, `settings_for`."""

    @functools.wraps(command)
    def with_settings(*arguments: Any, **values: Any) -> Any:
        names = [*DECLARED, "config"]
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
        if given.get("compile_commands"):
            given["compile_commands"] = os.path.abspath(given["compile_commands"])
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
