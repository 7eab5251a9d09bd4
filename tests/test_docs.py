"""The manual's links lead somewhere, and its index is whole."""

import re
from pathlib import Path

from tests.commands import ROOT

INDEX = ROOT / "docs" / "README.md"
PAGES = sorted([*ROOT.glob("README*.md"), *INDEX.parent.glob("*.md")])


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub spells them."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    """Each relative link's file and anchor."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [(Path(page.parent, path or page.name).resolve(), anchor) for path, anchor in found]


def test_links_and_anchors_resolve():
    broken = [
        f"{page.relative_to(ROOT)}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_index_lists_every_page():
    listed = {target for target, _ in links(INDEX)}
    assert set(INDEX.parent.glob("*.md")) - listed == {INDEX}
