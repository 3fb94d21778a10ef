"""`hipify lookup`."""

from __future__ import annotations

import click

from hipify.diagnostics import HipifyError, printable
from hipify.project.settings_file import load_settings
from hipify.report import lookup
from hipify.report.formats import JSON_VERSION, dump_json
from hipify.report.wording import paragraph


@click.command("lookup")
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option("--format", type=click.Choice(["text", "json"]), default="text", help="How to report.")
@click.option("--roc/--no-roc", default=None, help="Use the roc libraries in place of their hip wrappers.")
@click.option("--map", "maps", metavar="FILE", multiple=True, help="Your own names and headers.")
def command(names: tuple[str, ...], format: str, roc: bool | None, maps: tuple[str, ...]) -> None:
    """Print what a CUDA name or header becomes, or what a HIP one comes from."""
    settings = load_settings(".", maps=maps)
    settings = settings if roc is None else settings._replace(roc=roc)
    found = {name: lookup.find(name, settings) for name in names}
    rows = list(dict.fromkeys(row for matches in found.values() for row in matches))
    rules = [(name, *rule) for name in found for rule in lookup.rules_for(name).items()]
    if format == "json":
        mappings = list(map(lookup.as_json, rows))
        listed = [{"name": name, "rule": rule, "summary": summary} for name, rule, summary in rules]
        click.echo(dump_json({"version": JSON_VERSION, "mappings": mappings, "rules": listed}), nl=False)
    else:
        click.echo("".join(f"{lookup.describe(row)}\n" for row in rows), nl=False)
        for name, rule, summary in rules:
            click.echo(f"{name} is looked at by the rule {rule}\n{paragraph(summary, 2)}")
    known = {name for name in found if found[name]} | {name for name, _, _ in rules}
    unknown = [_not_found(name, lookup.near_names(name, settings)) for name in found if name not in known]
    if unknown:
        raise HipifyError("\n".join(unknown))


def _not_found(name: str, close: list[str]) -> str:
    advice = f"; did you mean {', '.join(close)}?" if close else ""
    return printable(f"{name!r} is in no table, so it is not renamed{advice}")
