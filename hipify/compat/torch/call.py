"""`hipify(...)` with PyTorch's arguments."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from hipify.compat.torch import selection
from hipify.compat.torch.batch import Batch, Job, Outcome
from hipify.compat.torch.build_flags import take_over_flags
from hipify.compat.torch.choices import choose
from hipify.compat.torch.custom_map import DEFAULT_MAP, CustomMap, read_custom_map
from hipify.compat.torch.extension import Extension
from hipify.compat.torch.own_tree import OwnTree, own_table
from hipify.compat.torch.profile import stated_settings
from hipify.compat.torch.results import UNCHANGED, CurrentState, GeneratedFileCleaner, HipifyResult
from hipify.compat.torch.table import Renaming, installed_table, table_of_tree
from hipify.diagnostics import printable
from hipify.output.files import copy_folder_once, files_below
from hipify.project import paths
from hipify.report.formats import as_text
from hipify.settings import Settings

StrPath = str | os.PathLike[str]
EXTENSIONS = (".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".in", ".hpp")
HEADER_EXTENSIONS = (".cuh", ".h", ".hpp")


def hipify(
    project_directory: StrPath,
    show_detailed: bool = False,
    extensions: Iterable[str] = EXTENSIONS,
    header_extensions: Iterable[str] = HEADER_EXTENSIONS,
    output_directory: StrPath = "",
    header_include_dirs: Iterable[StrPath] = (),
    includes: Iterable[str] = ("*",),
    extra_files: Iterable[StrPath] = (),
    out_of_place_only: bool = False,
    ignores: Iterable[str] = (),
    show_progress: bool = True,
    hip_clang_launch: bool = False,
    is_pytorch_extension: bool = False,
    hipify_extra_files_only: bool = False,
    clean_ctx: GeneratedFileCleaner | None = None,
    *,
    extra_extensions: Iterable[str] = (),
    custom_map_list: StrPath = "",
    v2: bool = False,
) -> dict[str, HipifyResult]:
    """Translate a project as `torch.utils.hipify` does, and return each source's result by absolute path.

    `extra_extensions` and `custom_map_list` are hipify_torch's. `v2` keeps the names of PyTorch's C++ API
    whichever PyTorch is installed. `out_of_place_only` has no effect, as in PyTorch.
    """
    project = os.fspath(project_directory) or os.getcwd()
    if not os.path.isdir(project):
        print(f"The project folder specified does not exist: {project}")
        raise SystemExit(1)
    take_over_flags()
    custom = _custom_map(os.fspath(custom_map_list))
    output = os.fspath(output_directory) or os.path.normpath(project) + "_amd"
    copy_folder_once(project, output)
    root = os.path.abspath(output)
    wanted = output_filter(project, output, includes, ignores)
    folders = [os.path.join(output, folder) for folder in _listed(header_include_dirs)]
    extra = _absolute(os.path.join(output, path) for path in _listed(extra_files))
    # For `load`, the project is a build folder, and the sources lie elsewhere.
    homes = [project, *(os.path.dirname(path) for path in extra if not path.startswith(root + os.sep))]
    settings = stated_settings(homes, tuple(_absolute(folders)), hip_clang_launch)
    settings = settings._replace(headers=(*settings.headers, *custom.headers.items()))
    cleaner = clean_ctx or GeneratedFileCleaner(keep_intermediates=True)
    table = None if is_pytorch_extension else own_table(root)
    suffixes, outcomes = (*_listed(extensions), *_listed(extra_extensions)), []
    with files_below(root) as files:
        # With only named files to translate, a folder that cannot be read hides none of them.
        wanted = wanted._replace(skips_unreadable=hipify_extra_files_only)
        found = _absolute(selection.project_files(output, wanted, suffixes))
        found = [path for path in found if not table or table.covers(paths.from_root(path, root))]
        found += _absolute(selection.header_files(folders, wanted, tuple(_listed(header_extensions))))
        libraries = selection.libraries_among(found) if is_pytorch_extension else ()
        left_alone = [path for path in found if path.startswith(libraries) and not hipify_extra_files_only]
        found = [path for path in found if not path.startswith(libraries)] + extra
        admits = partial(selection.is_admitted, wanted, output, root)
        job = Job(
            root,
            settings.include_dirs,
            frozenset(found),
            admits,
            libraries,
            is_pytorch_extension,
            cleaner,
            custom.substrings,
        )
        batch = Batch(job, extra if hipify_extra_files_only else found)
        translator = (
            OwnTree(root, table, settings) if table else _extension(job, batch.inputs, extra, settings, v2)
        )
        for outcome in batch.run(translator):
            _show(outcome, show_progress)
            outcomes.append(outcome)
        files |= batch.files
    cleaner.files_to_clean.update(batch.created)
    print("\033[92mSuccessfully preprocessed all matching files.\033[0m", file=sys.stderr)
    if show_detailed:
        _show_totals(outcomes)
    unchanged = {path: HipifyResult(CurrentState.DONE, path, UNCHANGED) for path in left_alone}
    return unchanged | {outcome.source: outcome.result for outcome in outcomes}


def output_filter(
    project: str, output: str, includes: Iterable[str], ignores: Iterable[str]
) -> selection.Filter:
    """Patterns may name the project's folder, though it is the copy that is translated."""
    before, after = os.path.join(project, ""), os.path.join(output, "")

    def moved(patterns: Iterable[str]) -> list[str]:
        return [
            each if each.startswith(after) else each.replace(before, after, 1) for each in _listed(patterns)
        ]

    return selection.Filter(moved(includes), moved(ignores))


def _extension(
    job: Job, inputs: Mapping[str, bytes], named: Sequence[str], stated: Settings, v2: bool
) -> Extension:
    table = None if v2 else table_of_tree(job.root) or installed_table()
    choice = choose(job, inputs, named, stated)
    print(f"hipify: {choice.explanation}", file=sys.stderr)
    older = table.for_extensions if table else Renaming(())
    return Extension(job, inputs, choice, older)


def _listed(values: Iterable[StrPath]) -> list[str]:
    """One string is one value, and not its letters."""
    return [os.fspath(each) for each in ([values] if isinstance(values, str) else values)]


def _absolute(paths: Iterable[str]) -> list[str]:
    return list(map(os.path.abspath, paths))


def _custom_map(path: str) -> CustomMap:
    return read_custom_map(path or DEFAULT_MAP) if path or os.path.isfile(DEFAULT_MAP) else CustomMap({}, {})


def _show(outcome: Outcome, show_progress: bool) -> None:
    for found in outcome.translation.diagnostics:
        if found.severity != "note":
            print(as_text(found), file=sys.stderr)
    if show_progress and outcome.result.hipified_path:
        print(
            printable(f"{outcome.source} -> {outcome.result.hipified_path} {outcome.result.status}"),
            flush=True,
        )


def _show_totals(outcomes: Sequence[Outcome]) -> None:
    unsupported = sorted({use.cuda for each in outcomes for use in each.translation.uses if not use.hip})
    launches = sum(each.translation.data.count(b"hipLaunchKernelGGL(") for each in outcomes)
    print(f"Total number of unsupported CUDA function calls: {len(unsupported)}")
    print(", ".join(unsupported))
    print(f"\nTotal number of replaced kernel launches: {launches}")
