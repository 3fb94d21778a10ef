"""The table of names that came with PyTorch's own translator, and that PyTorch's sources are written for.

It is Python, but it is only parsed: a tree that we translate is never run.
"""

from __future__ import annotations

import ast
import importlib.util
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from hipify.cpp.lexer import WORD, WORD_BYTES, words_of
from hipify.diagnostics import HipifyError
from hipify.edits import Edit, splice
from hipify.project import disk

_IN_PACKAGE = "utils/hipify/cuda_to_hip_mappings.py"
_ORDER, _MATH = "CUDA_TO_HIP_MAPPINGS", "MATH_TRANSPILATIONS"
_OWN_SECTIONS = ("C10_MAPPINGS", "PYTORCH_SPECIFIC_MAPPINGS")


class Row(NamedTuple):
    cuda: bytes
    hip: bytes
    tags: frozenset[str]
    """Only version 1 has these."""
    section: str


class Renaming:
    """Replaces text wherever it stands, as PyTorch does: in one pass, and the longest first."""

    def __init__(self, rows: Iterable[Row], *, whole_words: bool = True) -> None:
        self.pairs = {row.cuda: row.hip for row in rows}
        self._whole_words = whole_words
        self._by_word: dict[bytes, list[bytes]] = {}
        for old in self.pairs:
            self._by_word.setdefault(max(WORD.findall(old), key=len, default=b""), []).append(old)

    def apply(self, text: bytes) -> bytes:
        present = self._by_word.keys() & words_of(bytearray(text)) if self._whole_words else self._by_word
        found = ((at, old) for word in present for old in self._by_word[word] for at in self._find(text, old))
        edits: list[Edit] = []
        for at, old in sorted(found, key=lambda each: (each[0], -len(each[1]))):
            if not edits or edits[-1].end <= at:
                edits.append(Edit(at, at + len(old), self.pairs[old]))
        return splice(text, edits) if edits else text

    def _find(self, text: bytes, old: bytes) -> Iterator[int]:
        at = -1
        while (at := text.find(old, at + 1)) >= 0:
            neighbours = text[max(at - 1, 0) : at] + text[at + len(old) : at + len(old) + 1]
            if not self._whole_words or WORD_BYTES.isdisjoint(neighbours):
                yield at


class Table:
    def __init__(self, sections: Mapping[str, list[Row]], order: list[str]) -> None:
        self._rows = [row for name in order or _OWN_SECTIONS for row in sections.get(name, ())]
        self.is_whole = bool(order and self._rows)
        calls = (row._replace(cuda=row.cuda + b"(", hip=row.hip + b"(") for row in sections.get(_MATH, ()))
        self.math = Renaming(calls, whole_words=False)
        """The functions that PyTorch's kernels call without `std` on ROCm."""
        self.is_version_1 = any(row.tags for row in self._rows)

    def covers(self, relative: str) -> bool:
        """Version 1's names for Caffe2 would spoil its files that are not for the GPU."""
        name = os.path.basename(relative)
        is_for_gpu = ("gpu" in name or name.endswith((".cu", ".cuh"))) and "cudnn" not in name
        return (
            not (self.is_version_1 and _is_caffe2s(relative)) or is_for_gpu or relative.startswith("c10/cuda")
        )

    def for_file(self, relative: str) -> Renaming:
        """Version 1 has other names in three parts of the tree."""
        if not self.is_version_1:
            return self._general
        if _is_caffe2s(relative):
            return self._caffe2
        name = relative.lower()
        is_special = "sparse" in name or ("linalg" in name and "batchlinearalgebralibblas" not in name)
        return self._special if is_special else self._general

    @cached_property
    def for_extensions(self) -> Renaming:
        """Version 1 renamed PyTorch's C++ API too."""
        rows = (row for row in self._general_rows if row.section in _OWN_SECTIONS and self.is_version_1)
        return Renaming(row for row in rows if row.cuda != b"CUDA_VERSION")  # That is `choices`' to decide.

    @cached_property
    def _general_rows(self) -> list[Row]:
        return [row for row in self._rows if "API_CAFFE2" not in row.tags]

    @cached_property
    def _general(self) -> Renaming:
        return Renaming(sorted(self._general_rows, key=lambda row: "API_SPECIAL" not in row.tags))

    @cached_property
    def _special(self) -> Renaming:
        return Renaming(sorted(self._general_rows, key=lambda row: "API_SPECIAL" in row.tags))

    @cached_property
    def _caffe2(self) -> Renaming:
        rows = (row for row in self._rows if row.tags.isdisjoint({"API_PYTORCH", "API_SPECIAL"}))
        return Renaming(rows, whole_words=False)


def _is_caffe2s(relative: str) -> bool:
    is_general = relative.startswith(("aten/", "torch/", "third_party/nvfuser/", "tools/autograd/templates/"))
    return not is_general or relative.startswith("aten/src/ATen/core/")


def table_of_tree(root: str) -> Table | None:
    path = os.path.join(root, "torch", _IN_PACKAGE)
    return _read(path) if os.path.isfile(path) else None


def installed_table() -> Table | None:
    try:
        spec = importlib.util.find_spec("torch")
    except ValueError:  # A stand-in that was put into sys.modules.
        return None
    path = os.path.join(os.path.dirname(spec.origin), _IN_PACKAGE) if spec and spec.origin else ""
    return _read_once(path) if os.path.isfile(path) else None


def _read(path: str) -> Table:
    with disk.explained("read", path):
        data = disk.read_source(path)
    try:
        module = ast.parse(data)
    except (SyntaxError, ValueError, RecursionError) as error:
        raise HipifyError(f"{path}: not valid Python: {error}") from None
    values = {
        ast.unparse(each.targets[0] if isinstance(each, ast.Assign) else each.target): each.value
        for each in module.body
        if isinstance(each, ast.Assign | ast.AnnAssign) and each.value
    }
    sections = {name: list(_rows(name, value, values)) for name, value in values.items()}
    order = [each.id for each in _items(values.get(_ORDER)) if isinstance(each, ast.Name)]
    return Table(sections, order)


_read_once = cache(_read)


def _items(node: ast.expr | None) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.List | ast.Tuple) else []


def _rows(section: str, node: ast.expr, values: Mapping[str, ast.expr]) -> Iterator[Row]:
    node = node.args[0] if isinstance(node, ast.Call) and node.args else node
    pairs = (
        zip(node.keys, node.values, strict=True) if isinstance(node, ast.Dict) else map(_items, _items(node))
    )
    for key, value in (pair for pair in pairs if len(pair) == 2):
        target, *tags = _items(value) or [value]
        if (cuda := _text(key, values)) and (hip := _text(target, values)):
            yield Row(cuda, hip, frozenset(getattr(tag, "id", "") for tag in tags), section)


def _text(node: ast.expr | None, values: Mapping[str, ast.expr]) -> bytes:
    node = values.get(node.id) if isinstance(node, ast.Name) else node
    if isinstance(node, ast.IfExp):
        # It asks whether ROCm is recent, which it is, or whether the build is Meta's own, which it is not.
        node = node.body if isinstance(node.test, ast.Compare) else node.orelse
    return node.value.encode() if isinstance(node, ast.Constant) and isinstance(node.value, str) else b""
