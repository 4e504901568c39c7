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


TITRANT = [0, 5, 10, 15, 20, 24, 25, 26, 30, 35, 40]


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (TITRANT, [1, 1.18, 1.37, 1.6, 1.95, 2.69, 7, 11.29, 11.96, 12.22, 12.36]),
        (TITRANT, [2.87, 4.14, 4.57, 4.92, 5.35, 6.12, 8.72, 11.29, 11.96, 12.22, 12.36]),
        (
            [0, 10, 20, 24, 24.9, 25, 25.1, 26, 30, 40, 50],
            [1, 1.37, 1.95, 2.69, 3.7, 7, 10.3, 11.29, 11.96, 12.36, 12.52],
        ),
        (range(12), [0.01, -0.01, 0, 0.23, 0.94, 1.01, 0.99, 1, 1.01, 0.99, 1, 1.01]),
        (range(12), [0.01, -0.01, 0, 0.01, 0.99, 1.01, 0.99, 1, 1.01, 0.99, 1, 1.01]),
    ],
)
def test_a_steep_s_is_a_curve(x, y):
    assert troubles(x, y) == [("curvature", None)]


@pytest.mark.parametrize(
    ("y", "wrong"),
    [
        ([5.1, 560, 5.9, 6.3, 610, 7.2, 7.4, 770, 8.3, 870, 910, 9.6], (1, 4, 7, 9, 10)),
        ([2.1, 39, 6.1, 80, 9.9, 12.1, 140, 16.1], (1, 3, 6)),
    ],
)
def test_gross_outliers_up_to_half_of_the_points(y, wrong):
    (finding,) = line_of(as_text(range(len(y)), y)).findings
    assert (finding.kind, finding.indices) == ("outlier", wrong)


def test_rounding_of_x_or_to_three_figures_is_no_shape():
    assert troubles([round(i / 2.54, 1) for i in range(30)], range(0, 300, 10)) == []
    x = [round(1.37 * i * i, 2) for i in range(1, 31)]
    assert troubles(x, [float(f"{2.54 * v:.3g}") for v in x]) == []


@pytest.mark.parametrize("method", ["deming", "theil-sen"])
def test_one_point_decides_any_methods_line(method):
    assert troubles(*QUARTET[3][:2], method=method) == [("influence", 7)]


def test_two_far_points_cannot_hide_each_other():
    x, y = [*range(1, 9), 100, 101], [5, 3, 6, 4, 5, 4, 6, 3, 50, 51]
    assert [(f.kind, f.indices) for f in line_of(as_text(x, y)).findings] == [("influence", (8, 9))]


def test_a_run_at_the_end_of_a_slope_is_outliers_that_may_begin_a_curve():
    y = [5.1, 6.9, 9.2, 5.9, 8.1, 9.8, 12.1, 14, 16.1, 17.9, 20.2, 21.9]
    (finding,) = line_of(as_text(range(12), y)).findings
    assert (finding.kind, finding.indices, finding.variant) == ("outlier", (0, 1, 2), "end")
