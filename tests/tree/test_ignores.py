"""Ignore files leave out what git leaves out."""

import os
import random
import shutil
import subprocess

import pytest

from hipify.project.discover import discover
from tests.tree.helpers import write

FOLDERS = ["a", "b", "a.d", "c d"]
NAMES = ["x", "x.cu", "y.h", "ab", "9", "é.cu", "#x", "!x", "[x]", "x "]
PIECES = [
    *FOLDERS,
    *NAMES,
    *[
        "*",
        "*",
        "*",
        "**",
        "**",
        "***",
        "*.*",
        "*.cu",
        "?",
        "??",
        "a*",
        "*b",
        "x.*",
        "[a-b]",
        "[!a]",
        "[^a]*",
        "[9-0]",
        "[[:digit:]]",
        "[",
        "[]x]",
        "\\#x",
        "\\!x",
        "\\[x]",
        "x\\",
    ],
    "x\\ ",
]


def pattern(rng):
    body = "/".join(rng.choices(PIECES, k=rng.choice([1, 1, 1, 2, 2, 3])))
    return (
        rng.choice(["", "", "", "!", "!", "/", "!/"]) + body + rng.choice(["", "", "", "/", "/", " ", "\r"])
    )


@pytest.mark.skipif(not shutil.which("git") or os.name != "posix", reason="needs git, and POSIX file names")
@pytest.mark.parametrize("seed", range(4))
def test_random_ignore_files_agree_with_git(src, seed):
    rng, files = random.Random(seed), {}
    for case in range(50):
        for _ in range(12):
            files["/".join([str(case), *rng.choices(FOLDERS, k=rng.randrange(4)), rng.choice(NAMES)])] = ""
        for folder in ("", rng.choice(FOLDERS) + "/"):
            files[f"{case}/{folder}.gitignore"] = "\n".join(pattern(rng) for _ in range(rng.randint(1, 6)))
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    subprocess.run(["git", "init", "-q"], cwd=write(src, files), env=env, check=True)
    asked = ["git", "-c", "core.ignoreCase=false", "check-ignore", "-z", "--stdin"]
    answer = subprocess.check_output(asked, cwd=src, env=env, input="\0".join(files).encode())
    ignored = set(answer.decode().split("\0")[:-1])
    assert 50 < len(ignored) < len(files) - 50
    assert files.keys() - discover(str(src)).entries.keys() == ignored
