"""What keeps the rules small and on the one model."""

import ast
import re
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import hipify
from hipify import Settings, engine, registry
from hipify.facts import FileContext
from tests.corpus import ROOT as CORPUS

PACKAGE = Path(hipify.__file__).parent
RULES = [path for path in (PACKAGE / "rules").rglob("*.py") if path.name != "__init__.py"]
# These match the text of PTX, of NVRTC's options, or patterns of names. None reads C++.
MAY_USE_PATTERNS = {
    "hipify.rules.host.case_labels",
    "hipify.rules.libraries.absent_results",
    "hipify.rules.libraries.implied_headers",
    "hipify.rules.libraries.legacy_blas",
    "hipify.rules.libraries.runtime_source",
    "hipify.rules.ptx.inline_ptx",
    "hipify.rules.ptx.inline_ptx_back",
}


def name_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


MODULES = {name_of(path): path for path in PACKAGE.rglob("*.py")}


def imports_of(path):
    """Also those inside functions, and those for the type checker alone."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in inner)


def test_rules_read_no_text_with_patterns():
    assert {name_of(path) for path in RULES if "re" in imports_of(path)} <= MAY_USE_PATTERNS


def test_rule_folders_hold_only_rules():
    assert {name_of(path) for path in RULES} == {rule.run.__module__ for rule in registry.all_rules()}


def test_no_rule_imports_a_rule():
    assert not [path for path in RULES if any(name.startswith("hipify.rules") for name in imports_of(path))]


def test_no_module_imports_itself_by_any_way():
    imports = {name: set(imports_of(path)) & MODULES.keys() - {name} for name, path in MODULES.items()}
    imports["hipify"] = set()  # It only loads the public names on demand.
    assert len(list(TopologicalSorter(imports).static_order())) == len(MODULES)


def test_the_corpus_has_a_folder_for_each_topic():
    assert {path.parent.name for path in RULES} <= {path.name for path in CORPUS.iterdir()}


def test_the_manuals_rule_is_found_in_any_folder_and_works(tmp_path, monkeypatch):
    manual = (PACKAGE.parent / "docs/architecture.md").read_text()
    (tmp_path / "my_topic").mkdir()
    (tmp_path / "my_topic/__init__.py").touch()
    (tmp_path / "my_topic/old_call.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    cached = (registry._declared, registry.rules, registry.all_triggers)
    with monkeypatch.context() as patch:
        patch.setattr("hipify.rules.__path__", [*hipify.rules.__path__, str(tmp_path)])
        for each in cached:
            each.cache_clear()
        try:
            cuda = b"void f() { cudaOldCall(); cudaOldCall(g(1, 2)); }"
            hip = engine.translate(cuda, FileContext("a.cpp"), Settings()).data
            back = engine.translate(hip, FileContext("a.cpp", reverse=True), Settings()).data
        finally:
            for each in cached:
                each.cache_clear()
            del sys.modules["hipify.rules.my_topic"], sys.modules["hipify.rules.my_topic.old_call"]
    assert hip == b"void f() { hipNewCall(0); hipNewCall(g(1, 2), 0); }"
    assert back == cuda


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, Python matches that wrongly, and Debian 12 has 3.11.2. Write `(?>(?:x)*)`."""
    pattern = re.compile(r"\)(?:[*+?]|\{[\d,]+\})\+")
    assert [name for name, path in MODULES.items() if pattern.search(path.read_text())] == []
