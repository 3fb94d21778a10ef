"""`hipify roundtrip`"""

from __future__ import annotations

from pathlib import Path

import click

from hipify.cli.options import SettingsFor, jobs_option, settings_options
from hipify.cli.output import write_bytes
from hipify.diagnostics import printable
from hipify.project.workers import Workers
from hipify.report.roundtrip import round_trip


@click.command("roundtrip")
@click.argument("source", metavar="SRC")
@click.option("--diff", "show_loss", is_flag=True, help="Print what does not come back, as a patch.")
@settings_options
@jobs_option
def command(source: str, show_loss: bool, settings_for: SettingsFor, jobs: int) -> None:
    """Translate SRC, reverse it, and check that nothing drifts.

    With F for translate and R for reverse, F(F(x)) and F(R(F(x))) must both equal F(x). Exits with 1
    when they do not. Writes nothing.
    """
    with Workers(jobs) as workers:
        trip = round_trip(Path(source), settings_for(source), workers)
    lost = [difference for difference in trip.lost if difference.path in trip.forward.changed]
    for difference in trip.lost if show_loss else ():
        write_bytes(difference.diff)
    for difference in () if show_loss else trip.lost:
        lines = sum(line.startswith(b"-") for line in difference.diff.splitlines()[2:])
        click.echo(f"{printable(difference.path)}: does not come back exactly; lines lost: {lines}")
    for law, differences in trip.broken.items():
        for difference in differences:
            click.echo(f"{printable(difference.path)}: breaks {law}")
            write_bytes(difference.diff)
    for law, differences in trip.broken.items():
        verdict = f"is broken in {len(differences)} of" if differences else "holds for all"
        click.echo(f"{law} {verdict} {len(trip.forward.files)} files", err=True)
    changed = len(trip.forward.changed)
    share = f" ({(changed - len(lost)) / changed:.1%})" if changed else ""
    click.echo(f"{changed - len(lost)} of {changed} changed files come back byte for byte{share}", err=True)
    if any(trip.broken.values()):
        raise SystemExit(1)
