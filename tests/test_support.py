"""The support files are kept in folders by topic, and users get them in one."""

from collections import Counter
from pathlib import Path

from hipify import support
from tests.corpus import CASES
from tests.support_headers import HEADERS


def test_no_two_topics_use_one_name():
    # Folded, because Windows and macOS take two such names for one file.
    names = Counter(path.name.lower() for path in Path(support.FOLDER).rglob("*.h"))
    assert names == Counter(HEADERS)


def test_topics_are_those_of_the_corpus():
    topics = {support.paths_by_name()[name].parent.name for name in HEADERS}
    assert topics <= {case.folder.parent.name for case in CASES}
