import pytest

from hipify import Settings, translate_tree
from tests.tree.helpers import write


@pytest.fixture
def src(tmp_path):
    (tmp_path / "src").mkdir()
    return tmp_path / "src"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def translate(src, out):
    """Add files to `src`, and translate it into `out`."""

    def run(files=None, *, force=False, **settings):
        return translate_tree(write(src, files or {}), out, settings=Settings(**settings), force=force)

    return run
