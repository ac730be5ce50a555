"""Finds and rewrites the manual's tables. Each follows a line `<!-- scripts/measure NAME -->`."""

import re
from pathlib import Path

from .programs import MeasureError

#: The headings, and then the rows.
Table = list[list[str]]


def page_of(name: str, docs: Path) -> Path:
    pages = [page for page in docs.glob("*.md") if _marked(name).search(page.read_text("utf-8"))]
    if len(pages) != 1:
        raise MeasureError(f"{len(pages)} pages in {docs} have a table marked {name!r}; one must")
    return pages[0]


def rewrite(page: Path, name: str, table: Table) -> None:
    text = _marked(name).sub(lambda old: old[1] + markdown(table), page.read_text("utf-8"))
    page.write_text(text, "utf-8")


def markdown(table: Table) -> str:
    headings, *rows = ["|" + "".join(f" {c} |" if c else " |" for c in row) + "\n" for row in table]
    return "".join([headings, "|" + "---|" * len(table[0]) + "\n", *rows])


def figure(value: float, unit: str = "", digits: int = 2) -> str:
    """No more digits than a repeat of the run would agree on, and no exponent."""
    return f"{float(f'{value:.{digits}g}'):,.10g} {unit}".strip()


def span(values: list[float], unit: str = "") -> str:
    low, high = figure(min(values)), figure(max(values))
    return f"{low if low == high else f'{low} to {high}'} {unit}".strip()


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def _marked(name: str) -> re.Pattern[str]:
    return re.compile(rf"^(<!-- scripts/measure {re.escape(name)} -->\n)(?:\|.*\n)+", re.MULTILINE)
