"""`hipify explain`."""

from __future__ import annotations

import click

from hipify.diagnostics import HipifyError
from hipify.report.lookup import near
from hipify.report.wording import paragraph
from hipify.tables.diagnostics import catalogue


@click.command("explain")
@click.argument("code", required=False)
def command(code: str | None) -> None:
    """Print the cause and the remedy of a diagnostic CODE. Without one, list all codes."""
    known = catalogue()
    if code is None:
        width = max(map(len, known))
        for each in known.values():
            click.echo(f"{each.code:<{width}}  {each.severity:<7}  {each.summary}")
        return
    wanted = code.strip("[] ").lower().replace("_", "-")
    if wanted not in known:
        close = near(wanted, known)
        advice = f"did you mean {', '.join(close)}?" if close else "`hipify explain` lists them all"
        raise HipifyError(f"no diagnostic has the code {code!r}; {advice}")
    entry = known[wanted]
    click.echo(f"{entry.code} ({entry.severity}): {entry.summary}\n")
    click.echo(paragraph(entry.cause, 0, "Cause:  "))
    click.echo(paragraph(entry.remedy, 0, "Remedy: "))
