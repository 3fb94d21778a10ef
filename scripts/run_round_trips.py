"""Run corpus programs on an NVIDIA GPU, before and after a round trip, and compare what they print.

This step needs no GPU. Into FOLDER it writes both editions of each case that has
`runs = true`, and a script `run` that compiles and runs them wherever nvcc and a GPU are.
"""

from __future__ import annotations

import shutil
import tomllib
from pathlib import Path

import click

from hipify.project.settings_file import settings_from
from hipify.report.roundtrip import translated, write_files
from tests.corpus import Case

CORPUS = Path(__file__).parents[1] / "corpus"
RUN = """#!/usr/bin/env bash
cd "$(dirname "$0")"
edition() {
  cd "$1" && nvcc -arch=native -std=c++17 --extended-lambda --expt-relaxed-constexpr -w \\
    $(cat ../flags) $(find . -name '*.cu' -o -name '*.cpp') -o program -lcuda >log 2>&1 &&
    timeout 20 ./program >printed 2>>log && touch ran
}
export -f edition
printf '%s\\n' */original */returned | xargs -P "$(nproc)" -I{} bash -c 'edition {}'
for case in */; do
  if [[ ! -e $case/original/ran ]]; then verdict="original-fails $(head -c 200 "$case/original/log")"
  elif [[ -e $case/returned/ran && -s $case/original/printed ]] && cmp -s "$case"/{original,returned}/printed
  then verdict=same
  else verdict=DIFFERENT; fi
  echo "$verdict ${case%/}"
done
"""


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    for spec in sorted(CORPUS.glob("*/*/case.toml")):
        case, keys = spec.parent, tomllib.loads(spec.read_text())
        if keys.get("runs"):
            place = folder / f"{case.parent.name}-{case.name}"
            settings = settings_from(keys.get("settings", {}), str(spec))
            shutil.copytree(case / "cuda", place / "original")
            write_files(
                place / "returned",
                translated(Case(case, keys).write_golden(place / "hip"), settings, reverse=True).files,
            )
            (place / "flags").write_text(" ".join(keys.get("flags", [])))
    (folder / "run").write_text(RUN)
    (folder / "run").chmod(0o755)


if __name__ == "__main__":
    main()
