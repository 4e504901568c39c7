import random

import pytest

from tests.support import as_text, line_of

# Anscombe, F. J. (1973), Graphs in Statistical Analysis, The American Statistician 27(1).
X = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
QUARTET = [
    (X, [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68], []),
    (X, [9.14, 8.14, 8.74, 8.77, 9.26, 8.1, 6.13, 3.1, 9.13, 7.26, 4.74], [("curvature", None)]),
    (X, [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73], [("outlier", 2)]),
    (
        [8] * 7 + [19] + [8] * 3,
        [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89],
        [("influence", 7)],
    ),
]


def troubles(x, y, **settings):
    return [
        (finding.kind, next(iter(finding.indices), None))
        for finding in line_of(as_text(x, y), **settings).findings
    ]


@pytest.mark.parametrize(("x", "y", "expected"), QUARTET)
def test_anscombes_quartet(x, y, expected):
    assert troubles(x, y) == expected
    assert line_of(as_text(x, y)).fit.n == 11


def test_spread_that_grows_is_named_and_weights_answer_it():
    chance, x = random.Random(3), range(1, 61)
    y = [round(2 * v + chance.gauss(0, v / 10), 3) for v in x]
    assert ("spread-grows", None) in troubles(x, y)
    assert troubles(x, y, weights="1/x2") == []


def test_replicates_reveal_a_zigzag():
    x = [level for level in range(6) for _ in range(3)]
    y = [v + v % 2 + (i % 3 - 1) / 20 for i, v in enumerate(x)]
    assert troubles(x, y) == [("lack-of-fit", None)]


def test_a_stray_end_point_is_an_outlier_and_not_a_curve():
    assert troubles(range(8), [0, 1.1, 1.9, 3, 4.1, 4.9, 6, 12]) == [("outlier", 7)]
    assert troubles(range(8), [0, 1, 2, 3, 4, 5, 6, 12]) == [("outlier", 7)]


def test_a_perfect_line_is_quiet():
    assert troubles(range(9), range(0, 27, 3)) == []
