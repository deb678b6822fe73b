import pytest

from kb.translate.information import mutual_information
from tests.support import shared


def test_the_formula_reproduces_the_papers_table():
    lines = shared("papers/mutual-information.txt").read_text().splitlines()
    rows = [cells[2:] for line in lines if len(cells := line.split("\t")) == 6 and cells[2].isdigit()]
    assert len(rows) == 19
    for f_x, f_y, f_xy, published in rows:
        assert mutual_information(int(f_x), int(f_y), int(f_xy), 5_000_000) == pytest.approx(
            float(published), abs=2e-4
        )


def test_an_unseen_pair_has_no_information():
    assert mutual_information(5, 0, 0, 100) is None
