"""The manual stands alone, as the help window shows it, and the README's links hold in a checkout."""

import re
from typing import get_args, get_type_hints

import pytest

from engine.workbook import Workbook
from gui.help import topics
from gui.help.manual import INDEX, Manual, Place
from tests.docs.pages import DOCS, PAGES, ROOT, prose

MANUAL = Manual(DOCS)


def links(page):
    return re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page)))


def test_the_index_lists_every_page_once():
    listed = [page for pages in MANUAL.contents().values() for page in pages]
    assert sorted(listed) == sorted(set(MANUAL.pages) - {INDEX})


@pytest.mark.parametrize("page", MANUAL.pages)
def test_every_link_stays_within_the_manual(page):
    """The help window writes a web address out, and does not follow it."""
    assert [
        link
        for link in links(MANUAL.pages[page])
        if not MANUAL.has(Place(page).follow(link))
        and not link.startswith("https://")
        and not (link.startswith("images/") and (DOCS / link).is_file())
    ] == []


def test_the_readme_links_to_what_exists():
    for link in links(PAGES["README.md"]):
        if link.startswith("docs/") and ".md" in link:
            assert MANUAL.has(Place(INDEX).follow(link.removeprefix("docs/"))), link
        elif not link.startswith(("https://", "#")):
            assert (ROOT / link).exists(), link


def test_every_image_is_shown_and_can_be_retaken():
    shown = {link.rpartition("/")[2] for page in PAGES.values() for link in links(page) if "images/" in link}
    taken = set(
        re.findall(r'"([\w-]+\.png)"', (ROOT / "packaging" / "screenshots.py").read_text(encoding="utf-8"))
    )
    assert shown == taken == {path.name for path in (DOCS / "images").iterdir()}


def test_every_view_has_its_place_in_the_manual():
    for name, kind in get_type_hints(Workbook).items():
        assert tuple(topics.VIEWS[name]) == get_args(get_type_hints(kind)["view"])
        assert all(map(MANUAL.has, topics.VIEWS[name].values()))
