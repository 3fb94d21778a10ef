import json

import pytest

from hipify.diagnostics import HipifyError
from hipify.project.compile_commands import load_flags


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("nvcc -Ia -I b -I=c,d --include-path=e", [f"-I{{}}/{name}" for name in "abcde"]),
        ("nvcc -isystem=s -isystem t", ["-isystem{}/s", "-isystem{}/t"]),
        (
            "g++ -DA=1 -D B '-DC=\"x y\"' -UD --define-macro E=a,b",
            ["-DA=1", "-DB", '-DC="x y"', "-UD", "-DE=a,b"],
        ),
        ("nvcc --std c++20 -std=c++14 -include cstdint", ["-std=c++20", "-std=c++14", "-includecstdint"]),
        ("nvcc -arch=sm_80 -O3 -o a.o -MF deps.d -Xclang -load -Xclang plugin.so", []),
        ("g++ @self.rsp", ["-DR"] * 8),
    ],
)
def test_only_flags_that_change_parsing_are_taken(tmp_path, command, flags):
    (tmp_path / "self.rsp").write_text("-DR @self.rsp")
    entry = {"directory": str(tmp_path), "file": "a.cu", "command": command}
    (tmp_path / "compile_commands.json").write_text(json.dumps([entry]), encoding="utf-8-sig")
    found = load_flags(["LAST"], str(tmp_path)).of(str(tmp_path / "a.cu"))
    assert list(map("".join, found)) == [*(flag.format(tmp_path) for flag in flags), "-DLAST"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read"),
        ("[", "not valid JSON"),
        ("{}", "a JSON list"),
        ("[3]", "entry 1 needs"),
        ('[{"directory": ".", "file": "a.cu", "arguments": [1, 2]}]', "entry 1 needs"),
        ('[{"directory": ".", "file": "a.cu", "command": "cc \'"}]', "entry 1 needs"),
        ('[{"directory": ".", "file": "a.cu", "command": null}]', "entry 1 needs"),
    ],
)
def test_a_bad_database_is_named(tmp_path, content, cause):
    if content:
        (tmp_path / "commands.json").write_text(content)
    with pytest.raises(HipifyError, match=rf"commands\.json: .*{cause}"):
        load_flags([], str(tmp_path / "commands.json"))
