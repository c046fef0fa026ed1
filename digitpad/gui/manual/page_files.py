"""The manual's Markdown files, and which of them has some words."""

import re

from digitpad.places import DOCS

PAGES = {
    "guide.md": "Guide",
    "glossary.md": "Glossary",
    "mathematics.md": "Mathematics",
    "commands.md": "Commands",
    "your-own.md": "Your own code",
    "formats.md": "File formats",
    "measurements.md": "Measurements",
    "installing.md": "Installing",
}
# A link out of the docs' folder leads to the source code, so only its words are kept.
LINK_TO_CODE = re.compile(r"\[(?P<words>[^\]]+)\]\(\.\./[^)]+\)")
# A reader sees neither a picture's caption, nor a link's address, nor the marks of style.
UNSEEN = re.compile(r"!\[.*?\]\(.*?\)|\]\(.*?\)|[*`\[]")


def markdown_of(page: str) -> str:
    markdown = (DOCS / page).read_text("utf-8")
    return LINK_TO_CODE.sub(r"\g<words>", markdown)


def next_page_with(words: str, open_page: str) -> str:
    """Return the first page after the open one that has these words, or "" if no other has."""
    pages = list(PAGES)
    place = pages.index(open_page)
    for page in pages[place + 1 :] + pages[:place]:
        text = UNSEEN.sub("", markdown_of(page))
        on_one_line = " ".join(text.split())
        if words.lower() in on_one_line.lower():
            return page
    return ""
