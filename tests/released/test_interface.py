"""A program or a build written against the release still works. Additions are free."""

import json

import pytest

from hipify import Settings, translate_source
from hipify.compat.perl.options import read_options
from tests.released import snapshots
from tests.released.snapshots import hipify, load, unpack

RELEASED = load("interface.json")


@pytest.mark.parametrize("command", RELEASED["options"])
def test_commands_keep_their_arguments_and_options(command):
    assert set(RELEASED["options"][command]) - set(snapshots.options()[command]) == set()


def test_the_perl_command_keeps_its_options():
    assert read_options(RELEASED["perl"]).complaints == []


def test_diagnostic_codes_can_be_ignored_and_explained(tmp_path):
    assert translate_source("", settings=Settings(ignore=tuple(RELEASED["codes"]))).diagnostics == ()
    listed = {line.split()[0] for line in hipify("explain", tmp_path).stdout.splitlines()}
    assert set(RELEASED["codes"]) - listed == set()


@pytest.mark.parametrize("rule", RELEASED["rules"])
def test_rules_can_be_skipped_by_name(rule):
    assert translate_source("", settings=Settings(skip_rules=(rule,))).diagnostics == ()


def test_a_skipped_rule_does_not_run():
    launch = "void f() { k<<<1, 1>>>(); }\n"
    settings = Settings(launches="ggl")
    assert "<<<" not in translate_source(launch, settings=settings).code
    assert (
        "<<<" in translate_source(launch, settings=settings._replace(skip_rules=("base.launch_macro",))).code
    )


@pytest.mark.parametrize("name", RELEASED["python"])
def test_python_names_keep_their_kind_parameters_and_members(name):
    old, new = RELEASED["python"][name], snapshots.python_names()[name]
    assert new["kind"] == old["kind"]
    assert set(old.get("members", ())) <= set(new.get("members", ()))
    positional = [each for each in old["parameters"] if each[0] == "POSITIONAL_OR_KEYWORD"]
    assert new["parameters"][: len(positional)] == positional
    assert [each for each in old["parameters"] if each not in new["parameters"]] == []
    assert [each for each in new["parameters"] if each not in old["parameters"] and "=" not in each[1]] == []


@pytest.mark.parametrize("name", ["hipify.Diagnostic", "hipify.FileReport", "hipify.TreeReport"])
def test_results_unpack_into_as_many_values(name):
    assert snapshots.python_names()[name]["parameters"] == RELEASED["python"][name]["parameters"]


def test_the_cmake_package_keeps_its_functions(tmp_path):
    now = snapshots.cmake_functions(hipify("cmake-dir", tmp_path).stdout.strip())
    assert {kind: set(names) - set(now[kind]) for kind, names in RELEASED["cmake"].items()} == {
        kind: set() for kind in now
    }


def test_json_reports_keep_their_fields(tmp_path):
    unpack(load("stored.json")["src"], tmp_path / "src")
    for command, fields in RELEASED["json"].items():
        report = json.loads(hipify(command, tmp_path).stdout)
        assert set(fields) - snapshots.json_fields(report) == set(), command
