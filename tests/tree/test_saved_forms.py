"""A source, a CMake file, the settings and the maps give the same result however they were saved."""

import codecs
import os
import sys

import pytest

from hipify import translate_tree
from tests.tree.helpers import read, run, write

PROJECT = {
    "hipify.toml": """# {word}
version = 1
rename = true
exclude = ["third_party/"]
maps = ["map.toml", "map.json"]
""",
    "map.toml": '# {word}\n[names]\noldName = "newName"\n',
    "map.json": '{{\n  "custom_map": {{"old.h": "new.h"}}\n}}\n',
    "CMakeLists.txt": """# {word}
cmake_minimum_required(VERSION 3.21)
project(p LANGUAGES CUDA) # {word}
add_executable(p a.cu)
""",
    "a.cu": """#include <cuda_runtime.h> // {word}
#include <old.h>
const char *s = "{word}"; int a = cudaFree(0);
#define FREE(p) \\
  cudaFree(p)
int b = oldName; cudaGraphConditionalHandle handle;
""",
    "third_party/b.cu": "int c = cudaFree(0);\n",
}
ENCODINGS = {
    "utf-8": (b"", "größe 表"),
    "utf-8 with a mark": (codecs.BOM_UTF8, "größe"),
    "utf-16-le with a mark": (codecs.BOM_UTF16_LE, "größe 😀"),
    "utf-16-be with a mark": (codecs.BOM_UTF16_BE, "表"),
    "utf-16-le": (b"", "größe"),
    "utf-16-be": (b"", "größe"),
    "utf-32-le with a mark": (codecs.BOM_UTF32_LE, "größe"),
    "utf-32-be with a mark": (codecs.BOM_UTF32_BE, "größe"),
    "latin-1": (b"", "café"),
    "cp1252": (b"", "“größe” …"),
    "cp1251": (b"", "размер"),
    "gbk": (b"", "测试"),
    "cp932": (b"", "一覧表"),  # Its last byte is a backslash.
}
LAYOUTS = {
    "lf": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last line end": lambda text: text.removesuffix("\n"),
    "empty lines at the end": lambda text: text + "\n \t\n",
}


def translated(folder, files):
    report = translate_tree(write(folder / "src", files), folder / "out")
    outputs = {file.output: (folder / "out" / file.output).read_bytes() for file in report.files}
    return outputs, [(found.path, found.line, found.code) for found in report.diagnostics]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_output_is_the_clean_files_saved_in_the_same_way(tmp_path, encoding, layout):
    mark, word = ENCODINGS[encoding]

    def saved(files):
        return {
            name: mark + LAYOUTS[layout](text).encode(encoding.split()[0]) for name, text in files.items()
        }

    clean = {name: text.format(word=word) for name, text in PROJECT.items()}
    outputs, diagnostics = translated(tmp_path / "clean", clean)
    expected = {name: data.decode() for name, data in outputs.items()}
    assert all(text in expected["a.hip"] for text in ("<new.h>", "newName", "a = hipFree", "hipFree(p)"))
    assert "add_executable(p a.hip)" in expected["CMakeLists.txt"] and "third_party/b.cu" in expected
    assert ("a.cu", 6, "unsupported-name") in diagnostics
    assert translated(tmp_path / "saved", saved(clean)) == (saved(expected), diagnostics)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, file names are always Unicode")
def test_names_that_are_not_ascii_mean_the_same_in_an_ascii_locale(tmp_path, src):
    files = {
        "hipify.toml": 'rename = true\nexclude = ["tiers-é/"]\nheaders = { "vieux-é.h" = "neuf-é.h" }\n',
        "CMakeLists.txt": "project(p CUDA)\nadd_executable(p größe.cu)\n",
        "größe.cu": '#include "é.cu"\n#include "é.inc"\n#include <vieux-é.h>\n',
        "é.cu": "",
        "é.inc": "int a = cudaFree(0);\n",
        "tiers-é/b.cu": "int b = cudaFree(0);\n",
        ".gitignore": "ignoré.cu\n",
        "ignoré.cu": "",
    }
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run("translate", write(src, files), "-o", tmp_path / "ascii", env=os.environ | ascii_locale)
    run("translate", src, "-o", tmp_path / "utf-8")
    output = read(tmp_path / "ascii")
    assert output == read(tmp_path / "utf-8")
    assert (
        '"é.hip"' in output["größe.hip"]
        and "neuf-é.h" in output["größe.hip"]
        and "hipFree" in output["é.inc"]
    )
    assert "größe.hip" in output["CMakeLists.txt"] and "tiers-é/b.cu" in output and "ignoré.hip" not in output
