"""The same program in other words gets the same translation and the same diagnostics.

Each respelling rewrites a corpus case's `main.cu` at places that a seed chooses. Lines keep their numbers:
what a respelling has to declare goes into a header, whose include takes the place of an empty line.
"""

import random
import re
import shutil

import pytest

from hipify.cpp.macros import token_spans, tokens
from hipify.cpp.model import Model
from hipify.cpp.nodes import field, text_of
from hipify.cpp.source import Source
from hipify.cpp.types import standard_aliases, vectors
from hipify.edits import Edit, splice
from hipify.report.roundtrip import translated
from hipify.tables.names import name_table
from tests.corpus import CASES

HEADER = "respelled.cuh"
TYPES = {*vectors(), *standard_aliases(), b"int", b"float", b"dim3", b"CUdeviceptr", b"__half", b"CUresult"}
TYPES |= {b"cudaError_t", b"cublasOperation_t", b"cufftHandle", b"__nv_bfloat16"}
QUALIFIERS = {b"__device__", b"__global__", b"__host__"}
NAMESPACES = {b"cub", b"thrust"}
ONE_USE = b" (void)sizeof(%s);"


def some(places, seed):
    return [place for place in places if seed.random() < 0.7]


def words_after(source, start, words):
    return [(word, at) for word, at in source.find_all(words) if at > start and not source.directive_at(at)]


def alias_for_a_type(model, start, seed):
    def is_whole_type(word, offset):
        node, holder, *_ = model.syntax.enclosing(offset)
        is_declared = holder.type.endswith("declaration") and field(holder, "type") == node
        return is_declared and not model.declarations(word)

    places = some([each for each in words_after(model.source, start, TYPES) if is_whole_type(*each)], seed)
    lines = {b"typedef %s Respelled_%s;" % (word, word) for word, _ in places}
    return [Edit(at, at, b"Respelled_") for _, at in places], sorted(lines)


def macro_for_a_qualifier(model, start, seed):
    places = some(words_after(model.source, start, QUALIFIERS), seed)
    lines = {b"#define Respelled_%s %s" % (word, word) for word, _ in places}
    return [Edit(at, at, b"Respelled_") for _, at in places], sorted(lines)


def using_directive(model, start, seed):
    source = model.source
    places = [
        (word, at)
        for word, at in words_after(source, start, NAMESPACES)
        if source.token_after(at + len(word)) == b"::" and source.token_before(at) != b"::"
    ]
    lines = {b"namespace Respelled_%s { using namespace %s; }" % (word, word) for word, _ in places}
    return [Edit(at, at, b"Respelled_") for _, at in some(places, seed)], sorted(lines)


def other_white_space(model, start, seed):
    source = model.source
    starts = [at for at, _ in token_spans(source.body, start, len(source.body))]
    # Two of these side by side can be one token.
    apart = [at for at in starts if not set(source.code[at - 1 : at + 1]) <= set(b"<>=[]")]
    apart = [at for at in apart if source.code[at - 1 : at] != b'"']
    return [Edit(at, at, seed.choice([b" ", b"\t", b"/**/ "])) for at in some(apart, seed)], []


def many_more_uses(model, start, seed):
    blocks = [node for node in model.syntax.all_nodes() if node.type == "compound_statement"]
    found = [node for block in blocks for node in block.named_children if node.type == "declaration"]
    names = [(node, field(node, "declarator", "declarator")) for node in found if node.start_byte > start]
    places = [(node.end_byte, text_of(name)) for node, name in names if name and name.type == "identifier"]
    outside_macros = [each for each in places if not model.source.directive_at(each[0] - 1)]
    return [Edit(end, end, ONE_USE % name * 60) for end, name in some(outside_macros, seed)[:3]], []


def declarations_in_a_header(model, start, seed):
    """The lines up to a function's definition move, and empty ones stay behind."""
    source = model.source
    outermost = [each for each in model.syntax.all_nodes() if each.parent and not each.parent.parent]
    ends = [
        source.line_end(node.end_byte)
        for node in [each for each in outermost if not source.directive_at(each.start_byte)][:-1]
        if node.end_byte > start and source.token_before(node.end_byte) in (b";", b"}")
    ]
    ends = [
        end
        for end in ends
        if len(model.syntax.enclosing(end - 1)) == 1 and not source.conditionals.is_conditional(end - 1)
    ]
    if not ends:
        return [], []
    moved = source.text[start + 1 : (end := seed.choice(ends))]
    return [Edit(start + 1, end, b"\n" * moved.count(b"\n"))], [moved]


RESPELLINGS = [
    alias_for_a_type,
    macro_for_a_qualifier,
    using_directive,
    other_white_space,
    many_more_uses,
    declarations_in_a_header,
]


def first_empty_line(source):
    """After the includes."""
    end = max((include.directive.end for include in source.includes), default=0)
    start = source.text.find(b"\n\n", end) + 1
    is_outside = start and not source.body[:start].strip() and not source.conditionals.is_conditional(start)
    return start if is_outside else None


def meaning(case, folder):
    """The output's tokens with the respelling taken out, its support headers, and the diagnostics."""
    result = translated(folder, case.settings, reverse=False)
    names = name_table(case.settings)

    def plain(word):
        # A name with no counterpart keeps its qualifier, but the using-directive is translated.
        if not word.startswith(b"Respelled_") and word not in NAMESPACES:
            return word
        row = names.get(word := word.removeprefix(b"Respelled_"))
        return row.hip.encode() if row and row.hip else word

    header = b"".join(line for line in result.files[HEADER].splitlines(True) if b"Respelled_" not in line)
    text = result.files["main.cu"].replace(b'#include "%s"' % HEADER.encode(), header)
    code = b"\n".join(
        line for line in text.splitlines() if not line.startswith((b"#include", b"#pragma once"))
    )
    spelled = re.sub(rb"( \( void \) sizeof \( \w+ \) ;){60}", b"", b" ".join(map(plain, tokens(code))))
    support = {path for path in result.files if path.startswith("hipify_support/")}
    return (
        spelled.decode().split(" ; "),
        support,
        {(each.line, each.code, each.severity) for each in result.diagnostics},
    )


def is_respellable(case):
    main = case.folder / "cuda/main.cu"
    if not main.is_file() or (case.folder / "cuda/CMakeLists.txt").exists() or case.settings.rename:
        return False
    text = main.read_bytes()
    return text.isascii() and b"\r" not in text and b"hipify:" not in text and first_empty_line(Source(text))


@pytest.mark.parametrize("case", [*filter(is_respellable, CASES)], ids=lambda case: case.name)
def test_other_words_mean_the_same(case, tmp_path):
    source = Source((case.folder / "cuda/main.cu").read_bytes(), "main.cu")
    model, start = Model(source, case.settings), first_empty_line(source)
    shutil.copytree(case.folder / "cuda", tmp_path, dirs_exist_ok=True)

    def meaning_with(edits, lines):
        include = Edit(start, start, b'#include "%s"' % HEADER.encode())
        (tmp_path / "main.cu").write_bytes(splice(source.text, [include, *edits]))
        (tmp_path / HEADER).write_bytes(
            b"#pragma once" + b"\n" * source.position(start)[0] + b"\n".join(lines)
        )
        return meaning(case, tmp_path)

    code, support, diagnostics = meaning_with([], [])
    for respell in RESPELLINGS:
        edits, lines = respell(model, start, random.Random(f"{case.name} {respell.__name__}"))
        if edits:
            assert meaning_with(edits, lines) == (code, support, diagnostics), respell.__name__
