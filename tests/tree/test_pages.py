"""The examples in the pages on commands and on the Python API work."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hipify import load_settings
from tests.tree.helpers import write

REPOSITORY = Path(__file__).parents[2]
COMMANDS = (REPOSITORY / "docs/commands.md").read_text()


def blocks(page, language):
    found = re.findall(rf"(?s)```{language}\n(.*?)```", page)
    assert found
    return found


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(REPOSITORY / "examples", tmp_path / "examples")
    return tmp_path


def test_the_commands(checkout, need):
    script = 'hipify() { "$PYTHON" -m hipify "$@"; }\n' + "".join(blocks(COMMANDS, "sh"))
    environment = os.environ | {"PYTHON": sys.executable}
    subprocess.run(
        [need("sh"), "-ec", script], cwd=checkout, env=environment, check=True, capture_output=True
    )
    assert "hipMallocManaged" in (checkout / "saxpy-hip/saxpy.cu").read_text()


def test_the_settings(src):
    settings, mappings = blocks(COMMANDS, "toml")
    write(src, {"hipify.toml": settings, "map.toml": mappings})
    assert load_settings(src, maps=[str(src / "map.toml")]).headers


def test_the_python_example(checkout):
    (script,) = blocks((REPOSITORY / "docs/python-api.md").read_text(), "python")
    subprocess.run([sys.executable, "-c", script], cwd=checkout, check=True)
    assert (checkout / "saxpy-hip/saxpy.hip").is_file()
