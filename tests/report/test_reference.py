"""The catalogue of diagnostics and the generated pages stay in step with the code."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

from hipify.report.lookup import all_mappings
from hipify.settings import Settings
from hipify.tables.diagnostics import catalogue
from hipify.tables.files import read_rows, read_toml, table_names
from scripts import generate_reference
from tests.corpus import ROOT as CORPUS
from tests.corpus import read_tree

PACKAGE = Path(__file__).parents[2] / "hipify"
CODE = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)+")
REPORTING = re.compile(r"_?(?:error|warning|warn|note|report)|Diagnostic|Remark")


@pytest.fixture(scope="module")
def modules():
    return [ast.parse(path.read_bytes()) for path in sorted(PACKAGE.rglob("*.py"))]


def emitted_codes(module):
    """The kebab-case strings that are passed to a reporting function, or assigned to a name for a code."""
    assignments = [node for node in ast.walk(module) if isinstance(node, ast.Assign)]
    values = {ast.unparse(node.targets[0]): node.value for node in assignments}
    pending = [node.value for node in assignments if re.search(r"(?i)codes?\b", ast.unparse(node.targets[0]))]
    for node in ast.walk(module):
        if isinstance(node, ast.Call) and REPORTING.fullmatch(
            getattr(node.func, "attr", getattr(node.func, "id", ""))
        ):
            pending += [values.get(getattr(each, "id", None), each) for each in node.args]
    while pending:
        match pending.pop():
            case ast.Constant(str(text)) if CODE.fullmatch(text):
                yield text
            case ast.IfExp(_, first, second):
                pending += [first, second]
            case ast.Tuple(items) | ast.Dict(_, items):
                pending += items


def test_the_search_finds_each_way_to_emit_a_code():
    source = """
_LATE = "by-constant"
unit.error(0, "by-call" if tagged("not-a-code") else "by-choice", "a message")
unit.note(0, _LATE, "")
code, message = "by-name", "text"
"""
    assert set(emitted_codes(ast.parse(source))) == {"by-call", "by-choice", "by-constant", "by-name"}


def test_every_emitted_code_is_catalogued(modules):
    emitted = {code for module in modules for code in emitted_codes(module)}
    for path in CORPUS.glob("*/*/diagnostics.txt"):
        emitted.update(re.findall(r"\[([a-z0-9-]+)\]$", path.read_text(encoding="utf-8"), re.MULTILINE))
    assert emitted - catalogue().keys() == set()


def test_every_catalogued_code_is_emitted(modules):
    strings = {
        node.value for module in modules for node in ast.walk(module) if isinstance(node, ast.Constant)
    }
    strings |= {row[2] for row in read_rows("build_scripts.tsv", 4)}
    assert catalogue().keys() - strings == set()


def test_entries_are_complete_and_each_code_has_one():
    entries = [item for name in table_names("diagnostics") for item in read_toml(name).items()]
    assert [code for code, count in Counter(code for code, _ in entries).items() if count > 1] == []
    for code, entry in entries:
        assert entry.keys() == {"severity", "summary", "cause", "remedy"} and all(entry.values()), code
        assert entry["severity"] in ("error", "warning", "note"), code


def test_the_pages_are_not_stale(request):
    if request.config.getoption("--update"):
        generate_reference.write(generate_reference.FOLDER)
    wanted = {path: text.encode() for path, text in generate_reference.pages().items()}
    held = read_tree(generate_reference.FOLDER)
    stale = sorted(path for path in wanted.keys() | held.keys() if wanted.get(path) != held.get(path))
    assert not stale, "run: python -m scripts.generate_reference"


def test_the_pages_name_every_row():
    pages = (text for path, text in generate_reference.pages().items() if path.startswith("api/"))
    words = set(re.split(r"[\s`]+", "\n".join(pages)))
    assert {row.cuda for row in all_mappings(Settings())} - words == set()
