import tempfile
import unittest
from pathlib import Path

from . import manual
from .__main__ import TABLES
from .programs import ROOT, MeasureError, numbers


class Manual(unittest.TestCase):
    def test_only_the_marked_table_is_rewritten(self):
        def page(table):
            other = "<!-- scripts/measure ab -->\n| kept |\n|---|\n"
            return f"≤\n\n{other}\n<!-- scripts/measure a -->\n{table}\n| kept too |\n"

        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "page.md")
            path.write_text(page("| old |\n|---|\n| 1 |\n"), "utf-8")
            manual.rewrite(manual.page_of("a", Path(folder)), "a", [["", "new"], [r"\1", "2"]])
            self.assertEqual(path.read_text("utf-8"), page("| | new |\n|---|---|\n| \\1 | 2 |\n"))
            self.assertRaises(MeasureError, manual.page_of, "b", Path(folder))

    def test_every_table_has_its_place_and_every_place_its_table(self):
        docs = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
        self.assertEqual(docs.count("<!-- scripts/measure "), len(TABLES))
        for name in TABLES:
            manual.page_of(name, ROOT / "docs")

    def test_figures_are_rounded_without_an_exponent(self):
        figures = [manual.figure(it) for it in (0.0164, 2.04, 16_940, 1_000_000)]
        self.assertEqual(figures, ["0.016", "2", "17,000", "1,000,000"])

    def test_durations_are_read_in_milliseconds_and_a_missing_line_is_an_error(self):
        self.assertEqual(
            numbers("# in @, @ or @", "3 in 500µs, 1.5 ms or 2s"), [[3, 0.5, 1.5, 2000]]
        )
        self.assertRaises(MeasureError, numbers, "took @", "it failed")
