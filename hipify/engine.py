"""The pure core: bytes, settings and facts about the project in; bytes and diagnostics out."""

from __future__ import annotations

from collections.abc import Iterator

from hipify.cpp.file import project_of
from hipify.cpp.model import Model
from hipify.cpp.nodes import field
from hipify.cpp.source import Source
from hipify.edits import OverlapError, splice
from hipify.encoding import decode
from hipify.facts import BuildContext, Fact, FileContext, IncludeRef, Survey, Translation, Use
from hipify.include_graph import NO_PROJECT
from hipify.registry import all_rules, all_triggers, current_names, surveyors, triggered
from hipify.rewrite import evidence
from hipify.rewrite.host_headers import NOT_NVCC
from hipify.rewrite.line_directives import line_directives
from hipify.rewrite.own_names import defined_functions
from hipify.rewrite.unit import Unit
from hipify.settings import Settings
from hipify.tables.causes import once_for_each_cause
from hipify.tables.diagnostics import diagnostic
from hipify.tables.headers import header_table
from hipify.tables.names import name_table

_BRACED = frozenset({"compound_statement", "field_declaration_list", "enumerator_list", "initializer_list"})


def load_rules() -> None:
    """Import every rule, and so every class of fact."""
    all_rules()


def warm_up(settings: Settings) -> None:
    """Load the rules and tables, so that processes forked afterwards need not."""
    load_rules()
    name_table(settings).qualified_heads, header_table(settings)


def survey(data: bytes, path: str, settings: Settings, reverse: bool = False) -> Survey:
    """What a C++ file includes and may declare, and what other files need to know of it."""
    source = Source(decode(data).text, path)
    model = Model(source, settings, reverse)
    names = b" ".join(sorted(model.file.outline.keys())).decode("latin-1")
    return Survey(tuple(_includes(model)), _facts(model), names)


def translate(data: bytes, context: FileContext, settings: Settings) -> Translation:
    """Translate a C++ file. A context without a graph stands for a file that is on its own."""
    decoded = decode(data)
    project = project_of(context.graph or NO_PROJECT, settings, context.reverse)
    source = project.source(context.path, decoded.text)
    if context.graph is None:
        context = context._replace(facts=_facts(Model(source, settings, context.reverse)))
    unit = Unit(source, context, settings)
    unit.written_for_hip = not context.reverse and evidence.is_written_for_hip(
        source, settings, context.facts
    )
    _run_rules(unit)
    if settings.line_directives and not context.reverse:
        unit.edits += line_directives(source, unit.edits, context.original_path or context.path)
    try:
        output = decoded.encode(splice(source.text, unit.edits)) if unit.edits else data
    except OverlapError as overlap:
        message = "two rewrites claim this text, so the file was left as it is"
        failure = diagnostic(context.path, *source.position(overlap.offset), "internal-error", message)
        return Translation(data, (failure,))
    return Translation(
        output,
        tuple(once_for_each_cause(sorted(set(unit.diagnostics)))),
        frozenset(unit.support),
        frozenset(unit.needs if context.fragment else ()),
        tuple(Use(*key, times) for key, times in sorted(unit.counts.items())),
    )


def survey_build(data: bytes, path: str, settings: Settings, reverse: bool = False) -> Survey:
    """`survey` for a CMake file."""
    from hipify.cmake import pipeline

    return pipeline.survey(_with_line_feeds(decode(data).text), path, settings, reverse)


def translate_build(data: bytes, context: BuildContext, settings: Settings) -> Translation:
    """`translate` for a CMake file."""
    from hipify.cmake import pipeline

    decoded = decode(data)
    text = _with_line_feeds(decoded.text)
    translation = pipeline.translate(text, context, settings)
    output = translation.data if text == decoded.text else translation.data.replace(b"\n", b"\r")
    return translation._replace(data=decoded.encode(output))


def _with_line_feeds(text: bytes) -> bytes:
    """CMake's grammar does not end a line at a bare carriage return."""
    return text if b"\n" in text else text.replace(b"\r", b"\n")


def _run_rules(unit: Unit) -> None:
    present, skipped = unit.source.present(all_triggers()), current_names(unit.settings.skip_rules)
    for rule in triggered(unit.context.reverse, present):
        if (unit.written_for_hip and not rule.on_hip) or (skipped and rule.name in skipped):
            continue
        try:
            rule.run(unit)
        except Exception as fault:  # One odd file must not cost the user the rest of the tree.
            unit.report(0, "internal-error", f"the rule {rule.name} failed on this file: {fault!r}")


def _facts(model: Model) -> frozenset[Fact]:
    source, names = model.source, name_table(model.settings)
    facts = set(evidence.file_facts(source, model.settings, model.reverse))
    facts.update(defined_functions(model, source.present(names.hip_words if model.reverse else names.words)))
    for surveyor in surveyors():
        if not source.words.isdisjoint(surveyor.triggers):
            facts.update(surveyor.run(model))
    return frozenset(facts)


def _includes(model: Model) -> Iterator[IncludeRef]:
    source = model.source
    counted = depth = 0
    for name, quoted, _, (start, *_) in source.includes:
        depth += source.body.count(b"{", counted, start) - source.body.count(b"}", counted, start)
        counted = start
        # An `extern "C"` block does not count: ordinary headers are included in those.
        is_nested = depth != 0 and any(
            node.type in _BRACED or (node.type == "namespace_definition" and field(node, "name"))
            for node in model.syntax.enclosing(start)
        )
        is_compiled = model.preprocessor.is_compiled(start)
        is_for_nvcc = model.preprocessor.is_skipped_given(start, NOT_NVCC)
        yield IncludeRef(name, quoted, is_nested, not is_compiled, is_compiled is False, is_for_nvcc)
