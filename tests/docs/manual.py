"""Reads the manual's Markdown: its fenced blocks, its links and its headings."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
REPLY_LANGUAGES = ("json", "csv", "text")


@dataclass
class Block:
    line: int
    language: str
    text: str
    reply: "Block | None" = None  # what the block directly after a command shows


def blocks(page: Path) -> list[Block]:
    markdown = page.read_text()
    found: list[Block] = []
    previous_end = 0
    for fence in FENCE.finditer(markdown):
        block = Block(markdown.count("\n", 0, fence.start()) + 1, fence[1],
                      textwrap.dedent(fence[2]))
        follows_command = (found and found[-1].language == "sh" and not found[-1].reply
                           and markdown[previous_end:fence.start()].isspace())
        if follows_command and block.language in REPLY_LANGUAGES:
            found[-1].reply = block
        else:
            found.append(block)
        previous_end = fence.end()
    return found


def prose(page: Path) -> str:
    return FENCE.sub("", page.read_text())


def code_spans(page: Path) -> list[str]:
    return re.findall(r"`([^`]+)`", prose(page))


def local_links(page: Path) -> list[str]:
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]+`", "", prose(page)))
    return [target for target in targets if not re.match(r"[a-z]+:", target)]


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
