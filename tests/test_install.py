"""The wheel works outside the checkout, where the tables lie inside the package."""

import subprocess
import sys
import zipfile
from pathlib import Path

from tests.corpus import read_tree

ROOT = Path(__file__).parents[1]


def test_the_wheel_translates_the_example(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    program = "import hipify.cli, hipify.tables.files as files; print(files.ROOT); hipify.cli.main()"
    command = [sys.executable, "-c", program, "translate", ROOT / "examples/saxpy", "-o", tmp_path / "out"]
    done = subprocess.run(command, cwd=tmp_path / "site", check=True, capture_output=True, text=True)

    assert Path(done.stdout.strip()) == tmp_path / "site/hipify/_mappings"
    golden = read_tree(ROOT / "examples/saxpy-hip")  # `pytest --update` leaves a manifest there.
    files = {path: data for path, data in golden.items() if not path.startswith(".hipify/")}
    assert files.items() <= read_tree(tmp_path / "out").items()
