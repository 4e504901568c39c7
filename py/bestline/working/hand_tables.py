"""The tables that students fill in by hand."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from bestline.report.blocks import Block, row
from bestline.report.rounding import DIGITS, rounded, show
from bestline.working.problem import Problem

_MOST_ROWS = 20
_EXACT_DIGITS = 16


def _entry(value: Fraction, digits: int = DIGITS) -> str:
    exact = rounded(value, _EXACT_DIGITS) == value
    return show(value, _EXACT_DIGITS) if exact else f"≈ {show(value, digits)}"


def _table(
    title: str,
    columns: Sequence[str],
    n: int,
    entries: Callable[[int], Sequence[Fraction]],
    totals: Sequence[Fraction | None],
    with_means: bool,
) -> Block:
    whole = n <= _MOST_ROWS
    shown = range(n) if whole else [*range(8), n - 2, n - 1]
    rows = [row(f"{i + 1:,}", *map(_entry, entries(i))) for i in shown]
    if not whole:
        rows.insert(-2, row(*["⋮"] * (len(columns) + 1)))
    divisors = {"Total": 1, "Mean": n} if with_means else {"Total": 1}
    for label, divisor in divisors.items():
        rows.append(row(label, *("" if t is None else _entry(t / divisor, 10) for t in totals)))
    return Block(title, ("i", *columns), rows)


def hand_tables(problem: Problem) -> list[Block]:
    first, *others = _tables(problem)
    origin = f"{'−' if problem.shift > 0 else '+'} {show(abs(problem.shift), 60)}"
    legend = problem.legend + (f"u is {problem.given_x} {origin}." if problem.shift else "")
    return [replace(first, notes=[legend.strip()] if legend else []), *others]


def _tables(problem: Problem) -> list[Block]:
    sample, sums, n = problem.sample, problem.sums, len(problem.sample)
    x, y, weights = problem.x_letter, problem.y_letter, sample.weights
    names = [x, y, f"{x}²", f"{x}{y}", f"{y}²"]
    totals = [sums.x, sums.y, sums.xx, sums.xy, sums.yy]

    def products(i: int, x0: Fraction = Fraction(0), y0: Fraction = Fraction(0)) -> list[Fraction]:
        a, b = problem.x[i] - x0, sample.y[i] - y0
        return [a, b, a * a, a * b, b * b]

    if weights:
        return [
            _table(
                "The table of weighted sums",
                [x, y, "w", *(f"w{name}" for name in names[:4])],
                n,
                lambda i: [
                    *products(i)[:2],
                    weights[i],
                    *(weights[i] * p for p in products(i)[:4]),
                ],
                [None, None, sums.w, *totals[:4]],
                with_means=False,
            )
        ]
    tables = [_table("The table of sums", names, n, products, totals, with_means=True)]
    if sample.fixed_intercept is None:
        dx, dy, centred = f"{x} − {x}\u0304", f"{y} − {y}\u0304", sums.centred
        tables.append(
            _table(
                "The table of deviations",
                [dx, dy, f"({dx})²", f"({dx})({dy})", f"({dy})²"],
                n,
                lambda i: products(i, sums.mean_x, sums.mean_y),
                [centred.x, centred.y, centred.xx, centred.xy, centred.yy],
                with_means=False,
            )
        )
    return tables
