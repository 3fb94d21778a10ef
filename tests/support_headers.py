"""The support headers, for tests that compile against them without translating a tree."""

from hipify.report.roundtrip import write_files
from hipify.settings import Settings
from hipify.support import paths_by_name, support_files

HEADERS = sorted(name for name in paths_by_name() if name.endswith(".h"))
INCLUDE_FLAGS = sorted({f"-I{paths_by_name()[name].parent}" for name in HEADERS})


def write_headers(folder):
    """All of them in one folder, as users get them."""
    write_files(folder, support_files(HEADERS, Settings()))
    return folder
