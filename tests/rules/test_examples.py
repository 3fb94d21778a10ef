"""Each rule's module shows what it does in its docstring, and these tests run that.

    Before: __shfl_sync(mask, value, 0);
    After: hipify::shfl_sync(mask, value, 0);

`Before` is the input. What follows says what becomes of it, in one or more of three ways:

    After:    text that the output holds and the input does not. White space is not compared.
    Removes:  text that the input holds and the output does not.
    Reports:  the codes of diagnostics.

Longer text goes on indented lines below its label. `Before (a.cuh, warp = "native"):` names the file, which
is otherwise `example.cu` or `CMakeLists.txt`, and gives settings as in TOML. Several `Before` in a row are
the files of one project, and the last is the one that is looked at. An example runs in reverse if it says
`(reverse = true)`, or if its module has only reverse rules. With the rule skipped, it must no longer hold.
"""

import inspect
import re
import sys
import textwrap
import tomllib
from dataclasses import dataclass, field
from itertools import chain

import pytest

from hipify import Settings, translate_tree
from hipify.registry import all_rules

PART = re.compile(r"^(Before|After|Removes|Reports)(?: \((.*?)\))?:(.*(?:\n+ .*)*)", re.MULTILINE)


@dataclass
class Example:
    rule: str
    reverse: bool
    files: dict = field(default_factory=dict)
    settings: dict = field(default_factory=dict)
    claims: list = field(default_factory=list)

    def add_file(self, path, options, text):
        for option in filter(None, options.split(", ")):
            if "=" in option:
                self.settings |= tomllib.loads(option)
            else:
                path = option
        self.reverse = self.settings.pop("reverse", self.reverse)
        self.files[path] = text

    def translate(self, folder, **settings):
        """The last file's output, and the codes that are reported in it."""
        for path, text in self.files.items():
            (folder / "in" / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / "in" / path).write_text(text + "\n")
        settings = Settings(**self.settings, **settings)
        report = translate_tree(folder / "in", folder / "out", settings=settings, reverse=self.reverse)
        codes = {each.code for each in report.diagnostics if each.path.endswith(path)}
        return (folder / "out" / path).read_text(), codes

    def failures(self, output, codes):
        *_, before = self.files.values()
        holds = {
            "After": lambda text: (
                squeezed(text) in squeezed(output) and squeezed(text) not in squeezed(before)
            ),
            "Removes": lambda text: (
                squeezed(text) in squeezed(before) and squeezed(text) not in squeezed(output)
            ),
            "Reports": lambda text: codes.issuperset(text.split(", ")),
        }
        return [f"{label}: {text}" for label, text in self.claims if not holds[label](text)]


def squeezed(text):
    return " ".join(text.split())


def examples_of(rules):
    """`rules` are those of one module."""
    first, examples = rules[0], []
    path = "CMakeLists.txt" if first.language == "cmake" else "example.cu"
    for label, options, text in PART.findall(inspect.getdoc(sys.modules[first.run.__module__]) or ""):
        text = textwrap.dedent(text).strip()
        if label != "Before":
            examples[-1].claims.append((label, text))
            continue
        if not examples or examples[-1].claims:
            examples.append(Example(first.name, all(rule.is_reverse for rule in rules)))
        examples[-1].add_file(path, options, text)
    return examples


RULES = {}
for each in all_rules():
    RULES.setdefault(each.name, []).append(each)
EXAMPLES = {name: examples_of(rules) for name, rules in RULES.items()}


def test_every_rule_has_an_example():
    assert [name for name, examples in EXAMPLES.items() if not examples] == []


@pytest.mark.parametrize("example", list(chain(*EXAMPLES.values())), ids=lambda example: example.rule)
def test_the_example_holds_and_is_the_rules_doing(example, tmp_path):
    output, codes = example.translate(tmp_path / "with")
    assert example.claims
    assert "internal-error" not in codes
    assert example.failures(output, codes) == [], f"{output}\n{codes}"
    assert example.failures(*example.translate(tmp_path / "without", skip_rules=[example.rule]))
