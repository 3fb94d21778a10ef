"""Settings files, map files and options."""

import re

import click
import pytest

from hipify import HipifyError, Settings, load_settings
from hipify.cli.options import settings_options
from tests.tree.helpers import write

TEXT = 'rocm = "7.0"\nexclude = ["é/"]\n[names]\ncudaOld = "hipNew"\n'
EXPECTED = Settings(rocm=(7, 0), exclude=("é/",), names=(("cudaOld", "hipNew"),))


def from_options(source, *arguments):
    command = click.command()(settings_options(lambda settings_for: settings_for(str(source))))
    return command.main([str(argument) for argument in arguments], standalone_mode=False)


def test_every_setting_has_an_option(src):
    write(src, {"map.toml": '[names]\na = "b"\n[headers]\n"a.h" = "b.h"\n', "inc/x.h": ""})
    options = """--rocm 7 --cuda-version 11.8.1 --cuda-arch sm_90a --gpu-arch gfx942,gfx1100
    --rename --atomics fast --warp native --launches ggl --roc --miopen --line-directives -I inc
    --include a --exclude b --ignore link-broken --skip-rule base.launches
    -DF(x)=x,1 -D ON -U OFF -p build --libhipcxx"""
    settings = from_options(src, *options.split(), "--map", src / "map.toml")
    assert [name for name, value in settings._asdict().items() if value == getattr(Settings(), name)] == []
    assert (settings.cuda_version, settings.cuda_arch, settings.include_dirs) == (
        (11, 8),
        900,
        (str(src / "inc"),),
    )


def test_macros_and_the_compilation_database(src, tmp_path, monkeypatch):
    write(src, {"hipify.toml": 'define = "A=1, 2"\nundefine = ["B"]\ncompile-commands = "build"\n'})
    assert from_options(src, "-DC", "-UD") == Settings(
        define=("A=1, 2", "C"), undefine=("B", "D"), compile_commands=str(src / "build")
    )
    monkeypatch.chdir(tmp_path)
    assert from_options(src, "-p", "other").compile_commands == str(tmp_path / "other")


def test_an_option_may_name_a_file_that_is_not_utf_8(src):
    assert from_options(src, "--exclude", "caf\udce9").exclude == ("caf\udce9",)


def test_options_replace_values_and_add_to_lists(src):
    write(src, {"hipify.toml": 'rename = true\nroc = true\nexclude = "a"\ninclude_dirs = ["x\\\\y"]\n'})
    settings = from_options(src, "--no-rename", "--exclude", "b")
    assert settings == Settings(roc=True, exclude=("a", "b"), include_dirs=(str(src / "x/y"),))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(src, encoding, newline):
    assert (
        load_settings(write(src, {"hipify.toml": TEXT.replace("\n", newline).encode(encoding)})) == EXPECTED
    )


def test_a_legacy_encoding_in_a_comment_is_harmless(src):
    write(src, {"hipify.toml": "# café\n".encode("latin-1") + "# 設定\n".encode("shift-jis") + TEXT.encode()})
    assert load_settings(src) == EXPECTED


def test_pyproject_is_read_when_there_is_no_hipify_toml(src):
    write(src, {"pyproject.toml": "[tool.hipify]\n" + TEXT.replace("[names]", "[tool.hipify.names]")})
    assert load_settings(src) == EXPECTED
    assert load_settings(write(src, {"hipify.toml": ""})) == Settings()


def test_later_maps_win(src):
    write(src, {"hipify.toml": 'maps = ["m/a.toml"]', "m/a.toml": 'names = { a = "one", b = "one" }'})
    write(src, {"b.json": '{"custom_map": {"b": "two", "x.h": "y.h"}}'})
    settings = from_options(src, "--map", src / "b.json")
    assert (settings.names, settings.headers) == ((("a", "one"), ("b", "two")), (("x.h", "y.h"),))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("renam = true", "unknown key 'renam'; did you mean 'rename'?"),
        ('rename = "no"', "rename: expected true or false"),
        ('atomics = "fats"', "did you mean 'fast'?"),
        ('rocm = "new"', 'rocm: expected a release such as "6.4"'),
        ("rocm = 6.10", "rocm: put quotes around"),
        ("cuda-arch = 7", "cuda-arch: expected"),
        ('gpu-architectures = ["sm_80"]', "expected AMD GPU architectures"),
        ('ignore = ["link-brokn"]', "did you mean 'link-broken'?"),
        ('skip-rules = ["base.launch"]', "did you mean 'base.launches'?"),
        ("exclude = [1]", "exclude: expected a list of strings"),
        (
            'names = { "a b" = "c" }',
            "names: a b: expected C++ names, as in cudaName = \"hipName\", not 'a b'",
        ),
        ('[headers]\na.h = "b.h"', "put quotes around the key"),
        ('[names]\nrocm = "6.4"', "not '6.4'"),
        ("cuda-arch = 800\ncuda_arch = 900", "cuda-arch is set twice"),
        ("version = 2", "reads version 1"),
        ("rename\xa0= true", "line 1, column 7): 'rename\\xa0= true'"),
        ('exclude = ["é"]'.encode("latin-1"), "exclude: the text is not UTF-8"),
        ('names = { a = "\uff42" }', "names: a: expected C++ names"),
        ('define = ["A B"]', "define: expected NAME or NAME=VALUE, not 'A B'"),
        ('undefine = "A=1"', "undefine: expected the name of a macro"),
        ("names = 1", "names: expected C++ names"),
        ("rocm = 2026-01-01", "rocm: expected a release"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_remedy(src, text, message):
    with pytest.raises(HipifyError, match=r"hipify\.toml: .*" + re.escape(message)):
        load_settings(write(src, {"hipify.toml": text}))
