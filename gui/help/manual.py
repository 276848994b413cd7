"""The manual's Markdown as pages and sections, to list, follow and search."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

INDEX = "README.md"
_LINK = re.compile(r"!?\[([^\]]*)\]\(([^)\s]+)\)")


class Place(NamedTuple):
    page: str
    anchor: str = ""

    def follow(self, link: str) -> Place:
        page, _, anchor = link.partition("#")
        return Place(page or self.page, anchor)


class Section(NamedTuple):
    place: Place
    level: int
    title: str
    markdown: str


class Manual:
    def __init__(self, folder: Path, extra_pages: Mapping[str, str] = {}) -> None:
        """Extra pages are those that the program writes itself."""
        self.folder = folder
        self.pages = {path.name: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.md"))}
        self.pages.setdefault(
            INDEX, f"# No manual\n\nIts pages should be in `{folder}`. Install Oddsmith again."
        )
        self.pages.update(extra_pages)

    @cached_property
    def sections(self) -> dict[Place, Section]:
        return {each.place: each for page, text in self.pages.items() for each in _sections(page, text)}

    def has(self, place: Place) -> bool:
        return place in self.sections if place.anchor else place.page in self.pages

    def title(self, page: str) -> str:
        return next((each.title for each in self.sections.values() if each.place.page == page), page)

    def contents(self) -> dict[Section, dict[str, str]]:
        """The pages that the index links to, and what it calls them, under each of its headings."""
        return {
            section: {link: words for words, link in _LINK.findall(section.markdown) if link in self.pages}
            for section in _sections(INDEX, self.pages[INDEX])
            if section.level > 1
        }

    def search(self, query: str) -> list[Section]:
        """The sections that hold every word. Those that are about it come first."""
        words = query.casefold().split()
        scored = []
        for section in self.sections.values() if words else ():
            page_title = self.title(section.place.page)
            heading, body = section.title.casefold(), _plain(section.markdown).casefold()
            if all(word in f"{page_title.casefold()} {heading} {body}" for word in words):
                score = sum(10 * (word in heading) + min(body.count(word), 9) for word in words)
                if score:
                    scored.append((score, section))
        return [section for _, section in sorted(scored, key=lambda each: -each[0])]


def anchors(titles: Iterable[str]) -> Iterator[str]:
    """As GitHub makes them, so that a link works in both places."""
    seen: list[str] = []
    for title in titles:
        anchor = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
        yield f"{anchor}-{seen.count(anchor)}" if anchor in seen else anchor
        seen.append(anchor)


def _sections(page: str, text: str) -> Iterator[Section]:
    parts: list[tuple[int, str, list[str]]] = []
    is_code = False
    for line in text.splitlines():
        is_code ^= line.lstrip().startswith("```")
        if not is_code and (heading := re.match(r"(#{1,6}) +(.*)", line)):
            parts.append((len(heading[1]), _plain(heading[2]), []))
        elif parts:
            parts[-1][2].append(line)
    for anchor, (level, title, lines) in zip(anchors(part[1] for part in parts), parts, strict=True):
        yield Section(Place(page, anchor), level, title, "\n".join(lines))


def _plain(markdown: str) -> str:
    return re.sub(r"```\w*|`|\*\*|<br>", "", _LINK.sub(r"\1", markdown))
