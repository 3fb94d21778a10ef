"""The manual's commands and examples work, and its links lead somewhere.

Blocks marked `sh`, `python` and `toml` are run or loaded. Those marked `bash` install or download things.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest

from hipify.project.settings_file import settings_from

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MAKEFILE = "saxpy: saxpy.cu\n\t$(CUDA_HOME)/bin/nvcc -arch=sm_80 -o $@ $<\n"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.DOTALL | re.MULTILINE)


def for_pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@pytest.fixture
def run(tmp_path):
    """Runs a command as a reader would: beside `examples`, with a project of their own."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copytree(ROOT / "examples/saxpy", tmp_path / "my-project")
    (tmp_path / "my-project/Makefile").write_text(MAKEFILE)
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = os.environ | {"HOME": str(tmp_path), "PATH": path}

    def run_there(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run_there


@for_pages_with("sh")
def test_commands_run(page, run, need, request):
    script = "".join(blocks(page, "sh"))
    for tool in set(re.findall(r"^(cmake|make) ", script, re.MULTILINE)):
        request.getfixturevalue("rocm")
        need(tool)
    run(need("bash"), "-euo", "pipefail", "-c", script)


@for_pages_with("python")
def test_python_runs(page, run):
    for block in blocks(page, "python"):
        run(sys.executable, "-c", block)


@for_pages_with("toml")
def test_settings_load(page):
    for block in blocks(page, "toml"):
        table = tomllib.loads(block)
        del table["version"]
        assert settings_from(table, page.name) != settings_from({}, page.name)


def test_the_readmes_before_gives_its_after(run, tmp_path):
    before, after = blocks(ROOT / "README.md", "cpp")
    (tmp_path / "my-project/sum.cu").write_text(before)
    run("hipify", "translate", "my-project", "-o", "out")
    assert (tmp_path / "out/sum.cu").read_text() == after


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]+))?\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
