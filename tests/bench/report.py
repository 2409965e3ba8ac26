"""What a run was asked for, and Markdown for what it found."""

import re
from dataclasses import dataclass

from timing import Stopwatch

MILLION = 1_000_000
MEMORY_TARGET = 150e6


@dataclass
class Plan:
    stopwatch: Stopwatch
    seed: int
    sizes: list[int] | None
    match: str

    def wants(self, label: object) -> bool:
        return bool(re.search(self.match, str(label)))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(title: str, *headings: str) -> None:
    print(f"\n### {title}\n")
    row(*headings)
    print("|---|" + "---:|" * (len(headings) - 1))


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def ms(seconds: float) -> str:
    return f"{figure(seconds * 1e3)} ms"


def mb(size: float) -> str:
    return f"{figure(size / 1e6)} MB"


def times(ratio: float) -> str:
    return f"{figure(ratio)}×"


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else '**missed**'}"
