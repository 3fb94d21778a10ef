"""`hipify torch`."""

from __future__ import annotations

import json
import os
from typing import Any

import click

from hipify.cli.options import Decorator
from hipify.compat.torch import hipify
from hipify.compat.torch.call import EXTENSIONS
from hipify.compat.torch.config import read_config
from hipify.compat.torch.selection import Filter, project_files
from hipify.diagnostics import HipifyError
from hipify.output.files import write_file


def _cmake_list(context: click.Context, option: click.Parameter, value: str) -> list[str]:
    inside = value[1:-1] if value[:1] + value[-1:] == "[]" else value
    return [item for item in inside.split(";") if item]


def _list_option(name: str, default: str, text: str) -> Decorator:
    return click.option(name, default=default, metavar="[A;B]", callback=_cmake_list, help=text)


@click.command("torch")
@click.option("--project-directory", metavar="DIR", help="The root of the project.")
@click.option(
    "--output-directory", metavar="DIR", help="Copy the project here if absent, and translate that."
)
@_list_option("--header-include-dirs", "", "Look for includes here.")
@_list_option("--includes", "*", "Translate only the paths that match.")
@_list_option("--ignores", "", "Leave out the paths that match.")
@click.option(
    "--custom-map-json", "custom_map_list", metavar="FILE", default="", help="Your own replacements."
)
@click.option("--config-json", metavar="FILE", help="Read the options above from this file.")
@click.option(
    "--dump-dict-file",
    metavar="FILE",
    default="hipify_output_dict_dump.txt",
    help="Where the results go, as JSON.",
)
@click.option("--list-files-only", is_flag=True, help="Print the files that would be translated.")
@click.option(
    "--v2", is_flag=True, help="Keep the names of PyTorch's C++ API, whichever PyTorch is installed."
)
def command(
    config_json: str | None, dump_dict_file: str, list_files_only: bool, v2: bool, **given: Any
) -> None:
    """Translate a project with hipify_torch's command line."""
    arguments = given | read_config(config_json) if config_json else given
    project = arguments["project_directory"]
    if project is None:
        raise click.UsageError("Give --project-directory or --config-json.")
    if not os.path.isdir(project):
        raise HipifyError(f"{project}: no such folder")
    if list_files_only:
        _list_files(project, arguments)
        return
    arguments["output_directory"] = arguments["output_directory"] or project
    results = hipify(**arguments, is_pytorch_extension=True, show_detailed=True, v2=v2)
    # One source to a line, which HipifyTorch.cmake relies on.
    rows = (json.dumps({path: each.asdict()}, ensure_ascii=False)[1:-1] for path, each in results.items())
    write_file(dump_dict_file, os.fsencode("{\n" + ",\n".join(rows) + "\n}\n"))


def _list_files(project: str, arguments: dict[str, Any]) -> None:
    found = project_files(project, Filter(arguments["includes"], arguments["ignores"]), EXTENSIONS)
    extra = (os.path.join(project, path) for path in arguments.get("extra_files", ()))
    for path in dict.fromkeys(extra if arguments.get("hipify_extra_files_only") else (*found, *extra)):
        click.echo(os.fsencode(path))
