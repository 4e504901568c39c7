"""The tables of the Statistics tab."""

from fractions import Fraction

from bestline.fitting.fit import Fit
from bestline.inference.distributions import f_tail
from bestline.inference.parameters import Estimate, Interval, Parameters, reference_df
from bestline.line import Line
from bestline.report.blocks import UNDEFINED, Block, Cell, figure, row
from bestline.report.expected import expected_text
from bestline.report.period import has_period
from bestline.report.replicates import lack_of_fit_block
from bestline.report.rounding import (
    level,
    show,
    show_interval,
    show_p,
    show_share,
    with_uncertainty,
)
from bestline.report.serial import serial_blocks
from bestline.report.summary import on_degrees, why_undefined
from bestline.report.variables import spread_block


def interval_text(bounds: Interval | None) -> str:
    return show_interval(*bounds) if bounds else UNDEFINED


def estimate_cells(value: Fraction, se: Fraction | None) -> tuple[str, str]:
    return (show(value), UNDEFINED) if se is None else with_uncertainty(value, se)


def statistics_blocks(line: Line) -> list[Block]:
    fit, parameters = line.fit, line.parameters
    blocks = [_parameters(line), *serial_blocks(line), spread_block(line)]
    if fit.sample.method.gives_standard_errors and fit.n:
        blocks.append(_whole_fit(fit, parameters))
    if fit.sse is not None and fit.total is not None:
        blocks.append(_anova(fit, fit.sse, fit.total))
    if line.settings.selection.replicates:
        blocks.insert(1, lack_of_fit_block(line))
    return blocks


def _parameters(line: Line) -> Block:
    fit, parameters, notation = line.fit, line.parameters, line.notation
    letter = "z" if reference_df(fit) is None or fit.sample.method.slope_interval else "t"
    rows, notes = [], []
    for stat, symbol, estimate in (
        ("slope", notation.slope, parameters.slope),
        ("intercept", notation.intercept, parameters.intercept),
    ):
        t, p = (
            figure(estimate.t, f"{stat}_t", _four),
            figure(estimate.p, f"{stat}_p", show_p),
        )
        value, se, bounds = row(*_cells(estimate))
        if stat == "slope" and parameters.needs_correction:
            # The card has the corrected error, so the textbook one is found here.
            se = figure(estimate.se, "slope_se", lambda _, text=se.text: text)
        per = ", per day" if stat == "slope" and has_period(line) else ""
        rows.append(row(f"{stat.capitalize()} {symbol}{per}", value, se, bounds, t, p))
        if expected := estimate.against_expected:
            against = f"… against {expected_text(expected.expected, expected.sigma)}"
            if expected.is_normal and letter == "t":
                against += ", by z"
            p = figure(expected.p, f"{stat}_expected_p", show_p)
            rows.append(row(against, "", "", "", _four(expected.t), p))
        if estimate.t is None:
            missing = f"{letter} and p are" if estimate.se is not None else "standard error is"
            notes.append(f"The {stat}'s {missing} undefined: {why_undefined(fit, f'{stat}_se')}.")
    if crossing := parameters.x_intercept:
        rows.append(row("x-intercept", *_cells(crossing), "", ""))
        if crossing.se is not None and crossing.interval is None:
            notes.append("The slope is too uncertain for the x-intercept to have an interval.")
    if own := fit.sample.method.slope_interval:
        notes.append(
            own.note
            if parameters.slope.interval
            else f"The points are too few for a {level(parameters.confidence)} interval."
        )
    elif fit.covariance:
        basis = "the normal distribution" if letter == "z" else f"t {on_degrees(fit)}"
        notes.append(f"Intervals and tests use {basis}. {_sides(parameters.slope)}")
    columns = ["", "Estimate", "Standard error", f"{level(parameters.confidence)} interval"]
    return Block("Slope and intercept", [*columns, letter, "p"], rows, notes)


def _sides(slope: Estimate) -> str:
    if not slope.against_zero or slope.against_zero.alternative == "two-sided":
        return "p is two-sided, against zero."
    return (
        f"The slope's p is one-sided: it tests for a slope {slope.against_zero.alternative} than "
        "zero, or than the expected value. The intercept's p and the intervals are two-sided."
    )


def _four(value: Fraction) -> str:
    return show(value, 4)


def _cells(estimate: Estimate) -> tuple[str, str, str]:
    return *estimate_cells(estimate.value, estimate.se), interval_text(estimate.interval)


def _whole_fit(fit: Fit, parameters: Parameters) -> Block:
    between = fit.covariance.between if fit.covariance and not fit.is_fixed else None
    rows = [
        row("Degrees of freedom", Cell(f"{fit.df:,}", "df", fit.df)),
        row("Covariance of slope and intercept", figure(between, "covariance")),
    ]
    if fit.sample.is_least_squares:
        adjusted = figure(fit.adjusted_r_squared, "adjusted_r_squared", show_share)
        rows.append(row("Adjusted R² (uncentred)" if fit.is_fixed else "Adjusted R²", adjusted))
    if fit.chi_squared is not None:
        reduced = fit.chi_squared / fit.df if fit.df else None
        rows.append(row("χ² per degree of freedom", figure(reduced)))
        rows.append(row("p of χ²", figure(parameters.chi_squared_p, "chi_squared_p", show_p)))
    return Block("The fit as a whole", (), rows)


def _anova(fit: Fit, sse: Fraction, total: Fraction) -> Block:
    p = None if fit.f is None else f_tail(fit.f, 1, fit.df)
    explained = figure(total - sse)
    rows = [
        row("Line", "1", explained, explained, figure(fit.f, "f"), figure(p, write=show_p)),
        row("Residual", f"{fit.df:,}", figure(sse, "sse"), figure(fit.residual_variance), "", ""),
        row("Total", f"{fit.df + 1:,}", figure(total), "", "", ""),
    ]
    notes = ["The sums of squares are weighted."] if fit.sample.weights else []
    if fit.is_fixed:
        notes.append("The total is taken about the fixed intercept, not about the mean.")
    if fit.sample.absolute:
        notes.append("F is undefined: with absolute uncertainties, χ² takes its place.")
    elif fit.f is None:
        notes.append(f"F is undefined: {why_undefined(fit, 'f')}.")
    columns = ("", "df", "Sum of squares", "Mean square", "F", "p")
    return Block("Analysis of variance", columns, rows, notes)
