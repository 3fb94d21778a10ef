"""Count the differences between a peer's results and ours, by kind."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hipify.registry import rules
from scripts.peers import runs
from scripts.peers.differences import differences, tokens, without_support
from scripts.peers.kinds import Facts, Rocm, declared_in, kinds_of
from scripts.peers.runs import Output

Runner = Callable[[Path, bool, list[str]], dict[str, Output]]
PEERS: dict[str, Runner] = {"perl": runs.run_perl, "torch": runs.run_torch}
KINDS = (
    *("beyond-names", "support", "left-as-cuda", "absent-target", "own-name", "own-header", "string"),
    *(
        "runtime-include",
        "wrapped-argument",
        "status",
        "crash",
        "file-name",
        "comment",
        "other-target",
        "launch",
        "std-math",
    ),
)

_BASIC = ("includes.", "launches.", "macros.", "names.")


class Comparison(NamedTuple):
    files: int
    identical: int
    files_by_kind: Counter[str]
    unexplained: list[str]


def compare(peer: str, tree: Path, include_dirs: list[str], rocm: Rocm, scratch: Path) -> Comparison:
    """We run twice. The peers only rename, so their output is set beside that of our renaming rules alone."""

    def run(name: str, ours: bool, skip_rules: list[str]) -> dict[str, Output]:
        runs.copy_sources(tree, scratch / peer / name, skip_rules)
        return PEERS[peer](scratch / peer / name, ours, include_dirs)

    beyond_names = sorted({rule.name for rule in rules(False) if not rule.name.startswith(_BASIC)})
    theirs, whole, renamed = (
        run("theirs", False, []),
        run("whole", True, []),
        run("renamed", True, beyond_names),
    )
    originals = {name: (tree / name).read_bytes() for name in runs.sources(tree)}
    is_declared = declared_in(originals.values())
    counts: Counter[str] = Counter()
    unexplained = [f"{name}: only one of us has a result" for name in sorted(theirs.keys() ^ whole.keys())]
    for name in sorted(theirs.keys() & whole.keys()):
        if theirs[name].status == runs.CRASHED:
            counts["crash"] += 1
            continue
        facts = Facts(rocm, frozenset(tokens(originals[name])), is_declared)
        kinds = {"beyond-names"} if whole[name].data != renamed[name].data else set()
        for found in differences(theirs[name].data, without_support(renamed[name].data)):
            explained = kinds_of(found, facts)
            kinds |= explained
            if not explained:
                unexplained.append(f"{name}: `{' '.join(found.theirs)}` is `{' '.join(found.ours)}` in ours")
        if theirs[name][:2] != whole[name][:2]:
            kinds.add(_result_kind(name, theirs[name], whole[name]))
        if "" in kinds:
            unexplained.append(f"{name}: {theirs[name][:2]} is {whole[name][:2]} in ours")
        counts.update(kinds - {""})
    identical = sum(theirs[name] == whole.get(name) for name in theirs)
    return Comparison(len(theirs), identical, counts, unexplained)


def _result_kind(source: str, theirs: Output, ours: Output) -> str:
    if theirs.name == ours.name:  # Both trees were fresh, so no output was there already.
        return "status" if (theirs.status, ours.status) == ("[skipped, already hipified]", "[ok]") else ""
    return "file-name" if source in (theirs.name, ours.name) and theirs.data != ours.data else ""
