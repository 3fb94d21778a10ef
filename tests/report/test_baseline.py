import json
import os
from pathlib import Path

import pytest

from tests.report.commands import UNSUPPORTED_CALL, write

COMMANDS = [("translate", "src", "-o", "out"), ("check", "src", "hip", "--update"), ("scan", "src")]
KNOWN = ("--baseline", "known.json")


@pytest.fixture
def recorded(hipify):
    write("src", {"a.cu": UNSUPPORTED_CALL})
    assert hipify("scan", "src", *KNOWN, "--update-baseline").status == 0


def lines_reported(hipify, command=COMMANDS[0]):
    run = hipify(*command, *KNOWN, "--format", "json")
    return run.status, [
        found["line"] for found in json.loads(run.out)["diagnostics"] if found["severity"] != "note"
    ]


def test_the_file_is_versioned_and_has_no_line_numbers(recorded):
    entry = {
        "path": "a.cu",
        "code": "unsupported-name",
        "severity": "error",
        "text": UNSUPPORTED_CALL.strip(),
    }
    assert json.loads(Path("known.json").read_text()) == {"version": 1, "diagnostics": [entry | {"count": 1}]}


@pytest.mark.parametrize("command", COMMANDS)
def test_only_a_new_diagnostic_is_shown_and_fails(hipify, recorded, command):
    assert hipify(*command, *KNOWN, "--strict").status == 0
    write("src", {"a.cu": "void first() { cudaGraphSetConditional(1, 2); }\n" + UNSUPPORTED_CALL})
    assert lines_reported(hipify, command) == (1, [1])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_it_survives_shifted_lines_indentation_and_resaving(hipify, recorded, encoding, newline):
    write("src", {"a.cu": f"// new\n\n\t{UNSUPPORTED_CALL}".replace("\n", newline).encode(encoding)})
    assert lines_reported(hipify) == (0, [])


def test_a_copy_of_a_known_line_is_new(hipify, recorded):
    write("src", {"a.cu": UNSUPPORTED_CALL * 2})
    assert lines_reported(hipify) == (1, [2])


def test_long_lines_that_start_alike_are_told_apart(hipify):
    start = f"/* {'x' * 300} */ "
    write("src", {"a.cu": start + UNSUPPORTED_CALL})
    hipify("scan", "src", *KNOWN, "--update-baseline")
    write("src", {"a.cu": start + UNSUPPORTED_CALL.replace("0", "7") + start + UNSUPPORTED_CALL})
    assert lines_reported(hipify) == (1, [1])


def test_a_fixed_diagnostic_passes_and_is_mentioned(hipify, recorded):
    write("src", {"a.cu": "int x;\n"})
    run = hipify("scan", "src", *KNOWN)
    assert run.status == 0 and "0 new, 0 known, 1 gone" in run.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "--update-baseline creates it"),
        ("{", "not valid JSON"),
        (b"\xff\xff\xff", "not valid JSON"),
        ("[]", "not a baseline"),
        ('{"version": 2, "entries": []}', "version 2"),
        ('{"version": 1, "diagnostics": 3}', "must be a list"),
        ('{"version": 1, "diagnostics": [{"path": "a.cu"}]}', "entry 1 needs"),
    ],
)
def test_a_bad_baseline_stops_the_run_before_it_writes(hipify, content, cause):
    write(".", {"src/a.cu": UNSUPPORTED_CALL} | ({"known.json": content} if content else {}))
    run = hipify(*COMMANDS[0], *KNOWN)
    assert run.status == 2 and "known.json" in run.err and cause in run.err
    assert not os.path.exists("out")


def test_another_file_is_not_replaced(hipify, recorded):
    assert hipify("scan", "src", "--baseline", "src/a.cu", "--update-baseline").status == 2
    assert Path("src/a.cu").read_text() == UNSUPPORTED_CALL


@pytest.mark.parametrize(
    "arguments",
    [
        ("scan", "src", "--update-baseline"),
        ("translate", "src", "--in-place", *KNOWN),
        ("translate", "-", *KNOWN),
    ],
)
def test_options_that_cannot_work_are_refused(hipify, recorded, arguments):
    run = hipify(*arguments)
    assert run.status == 2 and "--baseline" in run.err
