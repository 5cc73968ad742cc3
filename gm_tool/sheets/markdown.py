"""Writing Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence

_INLINE = re.compile(r"[\\`*_\[\]<>|~#$]|&(?=#?\w+;)")
_BLOCK_START = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])(?=\s|$|(?<=[-=])[-=])")


def escape(text: str) -> str:
    """One line of text, safe in a paragraph, a heading or a table's cell."""
    return _BLOCK_START.sub(r"\1\\\2", _INLINE.sub(r"\\\g<0>", " ".join(text.split())))


def paragraphs(text: str) -> str:
    """Several lines, each still a line of its own."""
    parts = re.split(r"\n\s*\n", text.strip())
    return "\n\n".join("  \n".join(map(escape, part.splitlines())) for part in parts)


def table(titles: Sequence[str], rows: Iterable[Sequence[str]], is_numeric: Sequence[bool]) -> str:
    rule = ["--:" if numeric else "---" for numeric in is_numeric]
    lines = [map(escape, titles), rule, *(map(escape, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def document(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
