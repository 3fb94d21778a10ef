"""Choose from an extension's code how wide its warps are, and what its tests of CUDA read."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from hipify.compat.file_set import FileSet, is_code
from hipify.compat.torch.batch import Job
from hipify.compat.torch.porting import Signs, is_bundled, signs_of
from hipify.compat.torch.profile import as_port, with_profile
from hipify.compat.torch.relatives import with_relatives
from hipify.compat.torch.results import is_output
from hipify.diagnostics import printable
from hipify.project import disk
from hipify.settings import DEFAULT_ARCH, Settings, follows_the_build
from hipify.tables.macros import stated_names

_MOST_TRIALS = 5


class Choice(NamedTuple):
    settings: Settings
    explanation: str
    in_view: Mapping[str, bytes]
    """The inputs, and the files of other modules that share headers with them."""


def choose(job: Job, inputs: Mapping[str, bytes], named: Collection[str], stated: Settings) -> Choice:
    """`named` are the call's `extra_files`. `stated` is what the user has set, and may have no `warp`.

    The whole project counts, since its modules are translated one by one and share their headers.
    """
    root, homes = job.root, {job.root, *map(os.path.dirname, named)}
    own = {path for path in job.candidates.union(inputs) if not is_bundled(path, homes)}
    files = {**_read(own - inputs.keys()), **inputs}
    in_view = with_relatives(inputs, files)
    signs = {path: signs_of(path, files[path]) for path in sorted(files) if is_code(path)}
    own_signs = {path: found for path, found in signs.items() if path in own}
    port = _place(root, {path: found.is_ported for path, found in own_signs.items()})
    wide = _place(root, {path: found.counts_wavefronts for path, found in signs.items()})
    asks = _place(root, {path: found.asks_width for path, found in own_signs.items()})
    if stated.warp:
        why = "as the settings say"
    elif wide or (port and asks):
        stated, why = stated._replace(warp="native"), f"since {wide or asks} counts a wavefront's lanes"
    else:
        stated, why = stated._replace(warp="32"), "since no code is tuned for AMD's wavefronts"
    settings = with_profile(stated, keeps_32_lanes=stated.warp == "32" and bool(asks))
    told = f'warp = "{settings.warp}", {why}'
    if port and follows_the_build(settings):
        told += f"; __CUDA_ARCH__ is undefined, as the port at {port} expects"
        return Choice(as_port(settings), told, in_view)
    if follows_the_build(settings):
        settings = _best_reading(job, in_view, _readings(settings, list(own_signs.values())))
    reads = "is undefined" if "__CUDA_ARCH__" in settings.undefine else f"reads {settings.cuda_arch}"
    return Choice(settings, f"{told}; __CUDA_ARCH__ {reads}", in_view)


def _read(paths: Iterable[str]) -> dict[str, bytes]:
    files = {}
    for path in paths:
        with suppress(OSError):  # Nothing includes it, so it cannot stop the build.
            files[path] = disk.read_source(path)
    return {path: data for path, data in files.items() if not is_output(data)}


def _place(root: str, lines: Mapping[str, int]) -> str:
    return next(
        (printable(f"{os.path.relpath(path, root)}:{line}") for path, line in lines.items() if line), ""
    )


def _readings(settings: Settings, signs: list[Signs]) -> list[Settings]:
    """The likeliest first. The second is that of PyTorch's translator, with which the code may work today."""
    oldest = max([DEFAULT_ARCH, *(each.oldest_architecture for each in signs)])
    named = sorted(
        {value for each in signs for value in each.architectures}, key=lambda value: (value % 50, value)
    )
    first, *others = (
        settings._replace(cuda_arch=value) for value in dict.fromkeys([oldest, int(DEFAULT_ARCH), *named])
    )
    return [first, as_port(settings), *others][:_MOST_TRIALS]


def _best_reading(job: Job, inputs: Mapping[str, bytes], readings: list[Settings]) -> Settings:
    """The first that leaves no error and no kernel without work, or else the one that leaves the fewest."""
    macros = stated_names() - {b"__CUDACC__"}
    asking = [path for path, data in inputs.items() if is_code(path) and any(name in data for name in macros)]
    faults: list[int] = []
    for settings in readings if asking else ():
        files = FileSet(job.root, inputs, settings, job.candidates, job.libraries)
        found = (each for path in asking for each in files.diagnostics(path, inputs[path]))
        faults.append(sum(each.severity == "error" or each.code == "kernel-emptied" for each in found))
        if not faults[-1]:
            break
    return readings[faults.index(min(faults)) if faults else 0]
