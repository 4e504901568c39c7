"""`fit` and `fit_file`."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from os import PathLike
from typing import Any

from bestline.analysis import Answer
from bestline.disk import read_file
from bestline.errors import AmbiguityError, InputError
from bestline.library.arguments import sort_arguments
from bestline.library.lines import Lines, outcome_of
from bestline.library.options import read_options
from bestline.library.result import Result
from bestline.library.several import family_through
from bestline.reading.files.opening import open_bytes
from bestline.reading.values.numbers import form_of
from bestline.settings import GROUPS, ROW_NUMBER

_SIGMAS = ("sigma_x", "sigma_y")
_FOR_FILES = {each.name for each in GROUPS["layout"]} | {
    "sheet",
    "include",
    "decimal",
    "dates",
    "missing",
    "where",
}


def fit(xs: Any = None, ys: Any = None, /, *, data: Any = None, **options: Any) -> Result | Lines:
    """Fit a straight line to numbers.

    Args:
        xs, ys: Sequences, numpy arrays or pandas Series of one length, paired by position, and
            also taken as `x` and `y`. They hold numbers, dates or durations. A float counts as
            its shortest decimal, so 0.1 is one tenth. A point with NaN or None is left out, and
            listed in `left_out`. A Series gives its name to the axis.
        data: A data frame or a dict. Then a column's name may stand for any sequence.
        column: Columns to compute from x, y and `data`, such as "T2 = ((y ± 0.2)/20)^2".
            Then y="T2" fits it, and sigma_y="T2" takes its uncertainty.
        sigma_y, sigma_x: Standard uncertainties: a sequence, or one number for all points,
            or a percentage such as "5%". With both, the line is York's.
        sigma_kind: "absolute" (the default) takes them as given, "relative" rescales them,
            and "shown" draws them without changing the fit.
        worst_lines: Find the steepest and shallowest lines through the error bars.
        weights: A sequence of relative weights, or "1/x", "1/x2", "1/y" or "1/y2".
        intercept: Fix the intercept at this number.
        method: "least-squares" (the default), "deming" or "theil-sen".
        x_transform, y_transform: "ln", "log10", "reciprocal", "square" or "sqrt".
        x_range: Fit only the points from one x to another, as (low, high).
        group: A sequence of labels, for a line for each.
        split: An x, several, or "auto", for a line on each side.
        replicates: With several y, in a data frame, dict or 2-D array, fit one line to all.
        exclude: Rows to leave out, counted from 1.
        derive: Quantities to work out, such as "g = 4*pi^2/slope". They are then in `derived`.
        confidence: The level of every interval, 0.95 by default.
        **options: Any other option of the command, with _ for -, such as `expected_slope`.

    Returns:
        The line, as a `Result`. With `group`, `split` or several y, `Lines`.

    Raises:
        InputError: The data or an option cannot be used. It is a kind of ValueError.

    Examples:
        >>> line = fit([1, 2, 3, 4, 5], [52, 60, 57, 70, 71])
        >>> line
        <Result: y = 4.8x + 47.6, n = 5, R² = 0.8409>
        >>> line.exact.slope
        Fraction(24, 5)
        >>> fit([1, 2, 3], [2.1, None, 5.9], sigma_y=0.2, intercept=0).left_out[0].reason
        'y is missing'
        >>> fit([1, 4, 9], [20, 40, 60], column="T2 = (y/10)^2", y="T2").slope
        4.0
    """
    if misplaced := sorted(_FOR_FILES & options.keys()):
        raise InputError(f"The option {misplaced[0]} is about reading a file, so use fit_file.")
    with _naming_the_option():
        sequences, settings = sort_arguments(xs, ys, data, options)
        group = sequences.pop("group", None)
        return outcome_of(family_through(sequences, group, settings))


def fit_file(
    path: str | PathLike[str], *, sheet: str | int | None = None, **options: Any
) -> Result | Lines:
    """Fit a straight line to a table in a file, read as the command reads it.

    Args:
        path: A text file or a workbook.
        sheet: A workbook's sheet, by name or by position counted from 1.
        x, y: The columns, by heading or by position counted from 1. y may be a list of them.
        group: A column, for a line for each of its values.
        where: The rows to fit, as {column: value}. A value may be a list of those allowed.
        sigma_y, sigma_x: A column of uncertainties, or a float that serves for all points.
        weights: A column of relative weights, or "1/x", "1/x2", "1/y" or "1/y2".
        column: Columns to compute, such as "T2 = ((t ± 0.2)/20)^2", which `y="T2"` then fits.
        **options: Those of `fit`, and the command's options for reading, such as `decimal`.

    Returns:
        The line, as a `Result`. With `group`, `split` or several y, `Lines`.

    Raises:
        InputError: The file cannot be read or fitted, or an option cannot be used. Where the
            data is ambiguous, the message names the option that settles it.

    Examples:
        >>> from pathlib import Path
        >>> _ = Path("run.csv").write_text("Mass (g),Stretch (cm)\\n10,1.9\\n20,4.1\\n30,6.0\\n")
        >>> fit_file("run.csv", x="Mass", y="Stretch").slope
        0.205
    """
    if not isinstance(path, str | PathLike):
        raise InputError(f"fit_file takes a file's path, and not a {type(path).__name__}.")
    for name in _SIGMAS:
        given = options.get(name)
        is_percentage = isinstance(given, str) and given.endswith("%") and form_of(given)
        if is_percentage or not isinstance(given, str | Integral | list | tuple | None):
            options[f"{name}_value"] = options.pop(name)
    opened = open_bytes(read_file(path), None if sheet is None else str(sheet))
    options |= {name: value for name, value in opened.settings.items() if not options.get(name)}
    with _naming_the_option():
        answer = Answer(opened.text, read_options(options))
        answer.require_formulas()
        return outcome_of(answer.family)


@contextmanager
def _naming_the_option() -> Iterator[None]:
    try:
        yield
    except AmbiguityError as question:
        words: dict[object, str] = {ROW_NUMBER: "row"} if question.setting == "x" else {}
        answers = (
            f"{question.setting}={words.get(choice.value, choice.value)!r} ({choice.label})"
            for choice in question.choices
        )
        raise InputError(f"{question} Pass {' or '.join(answers)}.") from None
