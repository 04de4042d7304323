#!/usr/bin/env python3
"""Every link in the manual leads somewhere, and so does every page that the code names."""

import re
import unittest
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
CODE_FOLDERS = ["runner", "scripts", "cmake", "bench", "labs", "solutions", "graders", "tests"]


def prose_of(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)


def anchors_of(page: Path) -> set[str]:
    """The anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page: Path) -> list[str]:
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(page)))
    return [target for target in targets if "://" not in target]


def leads_somewhere(target: str, folder: Path, page: Path = ROOT) -> bool:
    path, _, anchor = target.partition("#")
    file = folder / path if path else page
    return file.exists() and (not anchor or anchor in anchors_of(file))


def code_files() -> Iterator[Path]:
    yield from (file for file in ROOT.iterdir() if file.is_file() and file.suffix != ".md")
    for folder in CODE_FOLDERS:
        for file in (ROOT / folder).rglob("*"):
            if file.is_file() and not {"third_party", "fixtures"} & set(file.parts):
                yield file


class Links(unittest.TestCase):
    def test_every_link_has_its_file_and_heading(self) -> None:
        links = [(page, target) for page in PAGES for target in links_of(page)]
        self.assertTrue(links)
        broken = [
            f"{page.relative_to(ROOT)}: {target}"
            for page, target in links
            if not leads_somewhere(target, page.parent, page)
        ]
        self.assertEqual(broken, [])

    def test_the_index_lists_every_page(self) -> None:
        index = DOCS / "README.md"
        listed = {DOCS / target.partition("#")[0] for target in links_of(index)}
        self.assertEqual(set(DOCS.rglob("*.md")) - listed, {index})

    def test_every_page_that_the_code_names_exists(self) -> None:
        pattern = re.compile(r"\bdocs/[\w/-]+\.(?:md|ipynb|png)(?:#[\w-]+)?")
        named = [
            (file, target)
            for file in code_files()
            for target in pattern.findall(file.read_text(encoding="utf-8", errors="replace"))
        ]
        self.assertTrue(named)
        broken = [
            f"{file.relative_to(ROOT)}: {target}"
            for file, target in named
            if not leads_somewhere(target, ROOT)
        ]
        self.assertEqual(broken, [])


if __name__ == "__main__":
    unittest.main()
