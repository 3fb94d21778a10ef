"""Warnings and statistics in hipify-perl's format. Pure."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from hipify.cpp.source import Source
from hipify.diagnostics import printable
from hipify.encoding import decode
from hipify.facts import Translation
from hipify.settings import Settings
from hipify.tables.names import name_table


@dataclass
class Statistics:
    converted: Counter[tuple[str, str]] = field(default_factory=Counter)
    lines: int = 0
    warnings: int = 0

    def add(self, other: Statistics) -> None:
        self.converted += other.converted
        self.lines += other.lines
        self.warnings += other.warnings

    def text(self, name: str) -> str:
        lines = [
            f"\n[HIPIFY] info: file '{printable(name)}' statistics:",
            f"  CONVERTED refs count: {self.converted.total()}",
            f"  TOTAL lines of code: {self.lines}",
            f"  WARNINGS: {self.warnings}",
            "[HIPIFY] info: CONVERTED refs by names:",
            *(f"  {cuda} => {hip}: {times}" for (cuda, hip), times in sorted(self.converted.items())),
        ]
        return "\n".join(lines)


def statistics(data: bytes, translation: Translation, warnings: int) -> Statistics:
    names = (use for use in translation.uses if use.hip and use.cuda not in ("<<<>>>", "asm"))
    converted = Counter({(use.cuda, use.hip): use.times for use in names})
    return Statistics(converted, decode(data).text.count(b"\n"), warnings)


def warnings(name: str, translation: Translation, settings: Settings) -> list[str]:
    lines = []
    for found in translation.diagnostics:
        text = f"{found.message} [{found.code}]"
        if found.code == "unsupported-name":
            text = f"unsupported {'ROC' if settings.roc else 'HIP'} identifier: {found.message.split()[0]}"
        if found.severity != "note":
            lines.append(printable(f"  {name}:{found.line}: warning: {text}"))
    return list(dict.fromkeys(lines))


def leftovers(name: str, data: bytes, settings: Settings, whitelist: Collection[str]) -> Iterator[str]:
    """The lines with a name that looks like the runtime's and that the tables do not know."""
    source = Source(decode(data).text)
    unknown = {word for word in source.words if word[:4] == b"cuda" and word[4:5].isupper() and word[5:]}
    unknown -= name_table(settings).words & unknown | {word.encode(errors="replace") for word in whitelist}
    lines = source.text.splitlines()
    for line in sorted({source.position(offset)[0] for _, offset in source.find_all(unknown)}):
        yield printable(f"  warning: {name}:#{line} : {lines[line - 1].decode(errors='replace')}")
