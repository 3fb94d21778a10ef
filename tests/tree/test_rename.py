"""`--rename`, and the references that follow."""

from pathlib import Path

import pytest

from hipify import Settings, translate_tree
from tests.tree.helpers import CUDA, HIP, codes, read


def test_includes_links_and_strings_follow(translate, tmp_path, out):
    main = '#include "k/a.cu"\nconst char *file = "k/a.cu", *other = "data.cu", *prose = "see a.cu too";\n'
    files = {"main.cpp": main, "k/a.cu": CUDA, "b.cu": Path("k/a.cu"), "a.cuh": ""}
    translate(files, rename=True)
    assert read(out) == {
        "main.cpp": main.replace("k/a.cu", "k/a.hip"),
        "k/a.hip": HIP,
        "b.hip": Path("k/a.hip"),
        "a.cuh": "",
    }
    translate_tree(out, tmp_path / "back", reverse=True, settings=Settings(rename=True))
    assert read(tmp_path / "back") == files


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "Makefile",
            "SRC = a@ $(wildcard k/*@) $(NAME)@ data.cu a.cuh a.cubin\n%.o: %@\nOBJ = $(SRC:@=.o)\n",
        ),
        ("setup.py", 'sources = ["k/a@", stem + "@"]\nmodule.cu(x)\n'),
        ("README.md", "a.cu\n"),
    ],
)
def test_build_scripts_follow(translate, out, name, text):
    translate({name: text.replace("@", ".cu"), "k/a.cu": ""}, rename=True)
    assert read(out)[name] == text.replace("@", ".hip")


def test_a_taken_name_is_never_overwritten(translate, out):
    files = {
        "a.cu": CUDA,
        "a.hip": "int by_hand;\n",
        "b.CU": CUDA,
        "b.cu": CUDA,
        "Makefile": "x: a.cu\n%.o: %.cu\n",
    }
    report = translate(files, rename=True)
    assert read(out) == {
        "a.cu": HIP,
        "a.hip": files["a.hip"],
        "b.hip": HIP,
        "b.cu": HIP,
        "Makefile": files["Makefile"],
    }
    assert codes(report) == [
        ("Makefile", "rename-ambiguous"),
        ("a.cu", "rename-collision"),
        ("b.cu", "rename-collision"),
    ]


def test_switching_rename_leaves_no_old_name(translate, out):
    translate({"a.cu": CUDA}, rename=True)
    translate()
    assert read(out) == {"a.cu": HIP}
