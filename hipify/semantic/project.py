"""Put libclang to work on a planned tree: choose the files to parse, and the flags of each."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress

from hipify import graphs
from hipify.cpp.suppressions import Suppressions
from hipify.diagnostics import Diagnostic, HipifyError
from hipify.encoding import decode
from hipify.facts import DeviceCode, FileContext
from hipify.project import paths
from hipify.project.compile_commands import CompileFlags, Flag, is_path_flag
from hipify.project.languages import DEVICE_SUFFIXES, is_template
from hipify.project.plan import Plan
from hipify.project.tasks import Task
from hipify.semantic.cuda_types import CodeFile, ProjectTypes, find_types
from hipify.semantic.hip_errors import Output, find_errors


def read_types(plan: Plan, flags: CompileFlags, jobs: int) -> ProjectTypes:
    sources = {}
    for task in _code(plan):
        path = task.entry.path
        with suppress(HipifyError):  # The translation reports a file that cannot be read.
            text = decode(plan.read(path)).text
            sources[path] = CodeFile(path, text, task.role != "source", tuple(_flags_of(plan, flags, path)))
    found = find_types(plan.root, sources.values(), plan.settings, jobs)
    wanted = (
        problem
        for problem in found.diagnostics
        if problem.code not in plan.settings.ignore
        and not Suppressions(sources[problem.path].data).ignores(problem.line, problem.code)
    )
    return found._replace(diagnostics=tuple(wanted))


def locate_outputs(plan: Plan, output: str) -> dict[str, str]:
    """The real path of each C++ file's translation, which may have been made with or without `--rename`."""
    found = {}
    for task in _code(plan):
        names = dict.fromkeys((task.output, task.entry.path, os.path.splitext(task.output)[0] + ".hip"))
        choices = [os.path.join(output, name) for name in names] if os.path.isdir(output) else [output]
        path = next(filter(os.path.isfile, choices), None)
        if path is None:
            raise HipifyError(f"{choices[0]} does not exist: run hipify translate first")
        found[task.entry.path] = os.path.realpath(path)
    return found


def verify(
    plan: Plan, output: str, located: dict[str, str], flags: CompileFlags, jobs: int
) -> tuple[list[str], list[Diagnostic]]:
    """The sources that were parsed, and the errors: under the sources' paths, but at the output's lines."""
    code = list(_code(plan))
    units = [task for task in code if task.role == "source"] or code
    outputs = []
    for task in units:
        path = task.entry.path
        moved = ["".join(_in_output(plan, output, flag)) for flag in _flags_of(plan, flags, path)]
        outputs.append(Output(located[path], moved, _has_device_code(task)))
    sources = {translated: source for source, translated in located.items()}
    errors = find_errors(outputs, sources, plan.settings.gpu_architectures[0], jobs)
    return [task.entry.path for task in units], [e for e in errors if e.code not in plan.settings.ignore]


def _code(plan: Plan) -> Iterator[Task]:
    """A template is not C++ until the build has filled it in."""
    return (
        task
        for task in plan.tasks
        if isinstance(task.context, FileContext) and not task.failure and not is_template(task.entry.path)
    )


def _has_device_code(task: Task) -> bool:
    facts = task.context.facts if task.context else frozenset()
    return task.entry.path.lower().endswith((*DEVICE_SUFFIXES, ".cuh")) or DeviceCode() in facts


def _flags_of(plan: Plan, flags: CompileFlags, path: str) -> Iterator[Flag]:
    yield from flags.of(os.path.join(plan.root, path))
    for folder in dict.fromkeys((*plan.settings.include_dirs, *_implied_include_dirs(plan, path))):
        yield "-I", os.path.realpath(os.path.join(plan.root, folder))


def _implied_include_dirs(plan: Plan, path: str) -> Iterator[str]:
    """The folders in which the include graph found this file's headers, so that no `-I` has to name them."""
    for includer in graphs.reachable(plan.includes, [path]):
        surveyed = plan.findings.surveys.get(includer)
        for written in surveyed.survey.includes if surveyed and surveyed.survey else ():
            beside = paths.join(paths.folder_of(includer), written.name)
            if not (written.quoted and beside in plan.includes[includer]):
                matches = (
                    file for file in plan.includes[includer] if f"/{file}".endswith(f"/{written.name}")
                )
                yield from (file.removesuffix(written.name) for file in matches)


def _in_output(plan: Plan, output: str, flag: Flag) -> Flag:
    """A path into the sources becomes the same path into the output, if the output has it."""
    name, value = flag
    if is_path_flag(name) and os.path.isabs(value):
        inside = paths.from_root(value, plan.root)
        if (
            not paths.is_outside(inside)
            and os.path.isdir(output)
            and os.path.exists(os.path.join(output, inside))
        ):
            return name, os.path.realpath(os.path.join(output, inside))
    return flag
