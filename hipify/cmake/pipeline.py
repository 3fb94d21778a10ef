"""The CMake rewriter. Pure: bytes, settings and facts about the project in; bytes and diagnostics out."""

import re
from bisect import bisect_right
from collections.abc import Container
from itertools import accumulate

from msgspec.structs import replace

from hipify.cmake import Phase, Project, architectures, frozen, presets
from hipify.cmake.facts import merged
from hipify.cmake.parser import ParseError
from hipify.cmake.script import Report, Script
from hipify.cmake.survey import facts_of, sources_of
from hipify.cpp.suppressions import Suppressions
from hipify.diagnostics import Diagnostic
from hipify.facts import SUPPORT_FOLDER, BuildContext, Survey, Translation
from hipify.registry import current_names, rules
from hipify.settings import Settings
from hipify.tables.diagnostics import diagnostic

# Our own files, and a project's copies of the modules that the translated build no longer loads.
_LEFT_ALONE = rf"(?:^|/)(?:{SUPPORT_FOLDER}/|Find(?:CUDA|CUDAToolkit|HIP)(?:/|\.cmake$))"


def survey(data: bytes, path: str, settings: Settings, reverse: bool = False) -> Survey:
    """What the other files of the project need to know of a CMake file."""
    if re.search(_LEFT_ALONE, path) or presets.is_presets(path):
        return Survey()
    try:
        script = Script(data, path, reverse)
    except ParseError:
        return Survey()
    two_vendors = reverse and frozen.serves_two_vendors(script)
    frozen.freeze(script, Suppressions(data), two_vendors)
    facts, sources = replace(facts_of(script), has_two_vendors=two_vendors), sources_of(script)
    named = [] if reverse else list(architectures.named_in(script))
    if architectures.CUDA.encode() in data and not reverse:
        # What still reads the list once flags and settings are gone does more with it than choose GPUs.
        _run(
            script, Project(BuildContext(path, facts=frozenset([facts])), settings), (Phase.FLAGS, Phase.TIDY)
        )
        facts = replace(facts, computes_architectures=bool(architectures.readers(script)))
    return Survey(facts=frozenset([facts, sources, *named]))


def translate(data: bytes, context: BuildContext, settings: Settings) -> Translation:
    """Translate a CMake file. A context without facts stands for a file that is on its own."""
    if re.search(_LEFT_ALONE, context.path):
        return Translation(data)
    if not context.facts:
        context = context._replace(facts=survey(data, context.path, settings, context.reverse).facts)
    suppressions = Suppressions(data)
    if presets.is_presets(context.path):
        phases = (Phase.COMPLETE, Phase.FLAGS, Phase.RENAME, Phase.REPORT)
        output, reports = presets.translate(
            data, context.reverse, lambda script: _run(script, Project(context, settings), phases)
        )
        return Translation(output, _located(reports, data, context, settings, suppressions))
    try:
        script = Script(data, context.path, context.reverse)
    except ParseError as error:
        matters = re.search(rb"(?i)hip" if context.reverse else rb"(?i)cuda|nvcc|nccl|\.cu\b", data)
        reports = [Report(error.offset, "cmake-syntax", f"{error}, so the file is left as it is")]
        return Translation(data, _located(reports * bool(matters), data, context, settings, suppressions))
    frozen.freeze(script, suppressions, merged(context.facts).has_two_vendors)
    try:
        _run(script, Project(context, settings), tuple(Phase))
    except Exception as fault:  # One odd file must not cost the user the rest of the tree.
        reports = [Report(0, "internal-error", f"the CMake rewriter failed on this file: {fault!r}")]
        return Translation(data, _located(reports, data, context, settings, suppressions))
    diagnostics = _located(script.reports, data, context, settings, suppressions)
    return Translation(bytes(script), diagnostics, frozenset(script.support))


def _run(script: Script, project: Project, phases: Container[int]) -> None:
    skipped = current_names(project.settings.skip_rules)
    for rule in rules(script.reverse, "cmake"):
        if rule.phase in phases and rule.name not in skipped:
            rule.run(script, project)
            script.settle()


def _located(
    reports: list[Report], data: bytes, context: BuildContext, settings: Settings, suppressions: Suppressions
) -> tuple[Diagnostic, ...]:
    starts = [0, *accumulate(len(line) + 1 for line in data.split(b"\n")[:-1])]
    found = set()
    for offset, code, message in reports:
        line = bisect_right(starts, offset)
        if code not in settings.ignore and not suppressions.ignores(line, code):
            column = offset - starts[line - 1] + 1
            found.add(diagnostic(context.path, line, column, code, message))
    return tuple(sorted(found))
