"""The build's macros say which errors count."""

import json

import pytest
from click.testing import CliRunner

from hipify import HipifyError, Settings, translate_tree
from hipify.cli.group import group

FILES = {
    "a.cu": '#include "shared.h"\n#ifdef SENSORS\n#include <nvjpeg.h>\n#include "sensors.h"\n'
    "int n = cudaFree(0);\n#endif\n",
    "b.cu": '#include "shared.h"\n',
    "shared.h": "#if LEVEL > 1\n#include <nvjpeg.h>\n#endif\n",
    "sensors.h": "#include <nvjpeg.h>\n",
}


def write(folder, commands=(), files=FILES):
    (folder / "in").mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / "in" / name).write_text(text)
    entries = [
        {"directory": str(folder / "in"), "file": name, "command": f"nvcc {flags} -c {name}"}
        for name, flags in commands
    ]
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    return str(folder / "compile_commands.json")


def errors(folder, **settings):
    report = translate_tree(folder / "in", folder / "out", settings=Settings(**settings))
    return sorted(each.path for each in report.diagnostics if each.severity == "error")


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, ["a.cu", "sensors.h", "shared.h"]),
        ({"undefine": ("SENSORS",)}, ["shared.h"]),
        ({"define": ("SENSORS", "LEVEL=1")}, ["a.cu", "sensors.h"]),
    ],
)
def test_options(tmp_path, settings, expected):
    write(tmp_path)
    assert errors(tmp_path, **settings) == expected
    assert "hipFree(0)" in (tmp_path / "out/a.cu").read_text()


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([("a.cu", ""), ("b.cu", "")], []),
        ([("a.cu", "-DSENSORS -DLEVEL=1"), ("b.cu", "-DLEVEL=1")], ["a.cu", "sensors.h"]),
        ([("a.cu", "-DLEVEL=1"), ("b.cu", "-DLEVEL=2")], ["shared.h"]),
        ([("a.cu", ""), ("a.cu", "-DSENSORS")], ["a.cu", "sensors.h"]),
        ([("a.cu", "-include forced.h")], ["a.cu", "sensors.h", "shared.h"]),
    ],
)
def test_compilation_database(tmp_path, commands, expected):
    assert errors(tmp_path, compile_commands=write(tmp_path, commands)) == expected


def test_a_header_that_the_build_generates_may_define_anything(tmp_path):
    database = write(tmp_path, [("a.cu", "")], FILES | {"b.cu": "", "shared.h": '#include "config.h"\n'})
    assert errors(tmp_path, compile_commands=database) == ["a.cu", "sensors.h"]


def test_a_changed_database_is_noticed(tmp_path):
    assert errors(tmp_path, compile_commands=write(tmp_path, [("a.cu", "")])) == []
    assert errors(tmp_path, compile_commands=write(tmp_path, [("a.cu", "-DLEVEL=2")], {})) == ["shared.h"]


def test_a_missing_database_is_named(tmp_path):
    write(tmp_path)
    with pytest.raises(HipifyError, match=r"none\.json: cannot read"):
        errors(tmp_path, compile_commands=str(tmp_path / "none.json"))


@pytest.mark.parametrize("command", [["scan"], ["translate", "-o", "out"]])
def test_errors_are_grouped_by_switch(tmp_path, monkeypatch, command):
    write(tmp_path)
    monkeypatch.chdir(tmp_path)
    said = CliRunner().invoke(group, [*command, "in"]).output
    assert "2 only if SENSORS is defined, 1 only if LEVEL is defined" in said


def test_the_innermost_switch_is_named(tmp_path):
    (tmp_path / "a.cu").write_text("#ifdef GPU\n#ifdef SENSORS\n#include <nvjpeg.h>\n#endif\n#endif\n")
    assert "1 only if SENSORS is defined" in CliRunner().invoke(group, ["scan", str(tmp_path)]).output
