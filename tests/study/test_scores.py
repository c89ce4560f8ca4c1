"""Against worked examples: Brooke (1996), Sauro and Lewis (2016), and sums done by hand."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_1samp

from assistant.study import stats
from assistant.study.questionnaires import QUESTIONNAIRES
from assistant.study.script import latin_square


@pytest.mark.parametrize(
    ("name", "answers", "score"),
    [
        ("SUS", [5, 4, 2, 1, 2, 3, 2, 4, 5, 2], 55),  # 4+1+1+4+1+2+1+1+4+3 = 22, times 2.5
        ("SUS", [5, 1] * 5, 100),
        ("SUS", [1, 5] * 5, 0),
        ("SUS", [None, 1] + [5, 1] * 4, 95),
        ("SUS", [None] * 3 + [3] * 7, None),
        ("SEQ", [6], 6),
        ("NASA-TLX", [70, 10, 55, 25, 60, 20], 40),
        ("NASA-TLX", [70, 10, 55, 25, 60, None], None),
    ],
)
def test_questionnaires(name, answers, score):
    assert QUESTIONNAIRES[name].score(answers) == score


def test_completion_and_time():
    assert stats.adjusted_wald(7, 10) == pytest.approx((10, 0.7, 0.392, 0.897), abs=1e-3)
    assert stats.adjusted_wald(5, 5) == pytest.approx((5, 1, 0.511, 1), abs=1e-3)
    times = [94, 95, 96, 113, 121, 132, 190, 193, 255, 298]
    assert stats.geometric_mean(times) == pytest.approx((10, 145.5, 107, 198), abs=0.6)


def test_paired_differences():
    differences = [3, -1, 4, 6, 2, 5]
    test = ttest_1samp(differences, 0)
    assert stats.paired_p(differences) == pytest.approx(test.pvalue)
    assert stats.mean(differences)[2:] == pytest.approx(tuple(test.confidence_interval()))
    assert stats.holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])


@given(st.integers(1, 12))
def test_the_square_balances_places_and_neighbours(count):
    rows = latin_square(count)
    assert all(sorted(row) == list(range(count)) for row in rows)
    places = Counter(place for row in rows for place in enumerate(row))
    neighbours = Counter(pair for row in rows for pair in pairwise(row))
    assert (len(places), len(neighbours)) == (count**2, count * (count - 1))
    assert len(set(places.values())) == 1 >= len(set(neighbours.values()))
