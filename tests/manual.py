"""Reads the code blocks of the manual."""

import re

from searchlab.core.resources import resource

PAGES = [resource("README.md"), *sorted(resource("docs").glob("*.md"))]


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def file_named_by(block):
    """A block that belongs in our source begins by saying where."""
    named = re.match(r"# app/(\S+)\n", block)
    return named and named[1]
