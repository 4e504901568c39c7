"""What the library returns: a `Result` for one line."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, wraps
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

import numpy as np

from bestline.analysis.family import Family
from bestline.analysis.line import SERIAL, Line
from bestline.analysis.predictions import Prediction
from bestline.apps.library.options import DEFAULTS, read_options
from bestline.apps.library.tables import frame_of, heights, in_given_order
from bestline.exact.floats import Floats
from bestline.exact.rationals import to_float
from bestline.language.errors import InputError
from bestline.language.locales import in_locale
from bestline.language.messages import gettext, ngettext
from bestline.language.numbers import rounding_to, separated, show_share, spell
from bestline.present.exports.json_report import (
    FIGURES,
    SECTIONS,
    Records,
    prediction_record,
    unknown_record,
)
from bestline.present.exports.latex import working_as_latex
from bestline.present.exports.markdown import working_as_markdown
from bestline.present.exports.script import python_script
from bestline.present.exports.text import html_report, text_report
from bestline.present.report.equation import AS_FITTED, counts_time, time_since
from bestline.present.report.statistics import fitted_and_residual
from bestline.reading.arrays.sequences import kept
from bestline.reading.arrays.values import is_date, is_duration, is_many, native
from bestline.reading.typed import read_typed, values_in
from bestline.settings.fitting import MAX_QUERIES

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


class Record(SimpleNamespace):
    """One of the JSON's objects, with its keys as attributes. `vars()` makes it a dict."""


Method = TypeVar("Method", bound=Callable[..., Any])


def written_as_chosen(method: Method) -> Method:
    """Run a method under the fit's locale and rounding. Results are lazy, so any may write."""

    @wraps(method)
    def written(self: Any, *arguments: Any, **keywords: Any) -> Any:
        settings = self._source.settings
        with in_locale(settings.selection.locale), rounding_to(settings.display.rounding):
            return method(self, *arguments, **keywords)

    return cast(Method, written)


class Working(list[Record]):
    """The derivation's steps. It prints as Markdown, and a notebook typesets it."""

    def __init__(self, line: Line) -> None:
        super().__init__(plain(SECTIONS["working"](line)["working"]))
        self._source = line

    @written_as_chosen
    def markdown(self, route: str | None = None) -> str:
        """Every route, or the one with this name, such as "sums"."""
        return working_as_markdown(self._source, route)

    @written_as_chosen
    def latex(self, route: str | None = None) -> str:
        """Every route, or the one with this name, as a document for pdfLaTeX."""
        return working_as_latex(self._source, route)

    def __str__(self) -> str:
        return self.markdown()

    def _repr_markdown_(self) -> str:
        return self.markdown()


class Figures:
    """Has keys of the JSON as attributes, each worked out when it is first read."""

    _finders: ClassVar[Mapping[str, Callable[[Any], Any]]]

    def __init__(self, source: Line | Family) -> None:
        self._source = source

    def __getattr__(self, key: str) -> Any:
        if key not in self._finders:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {key!r}")
        vars(self)[key] = value = self._find(key)
        return value

    @written_as_chosen
    def _find(self, key: str) -> Any:
        return plain(self._finders[key](self._source))

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._finders})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Figures) and self._source == other._source


class Result(Figures):
    """A fitted line. Every key of the command's JSON is an attribute.

    Figures are floats, or None where they are undefined. An interval is (low, high).

    Attributes:
        slope, slope_se, slope_ci, slope_t, slope_p: The slope, and how far to trust it.
        intercept, intercept_se, intercept_ci, intercept_t, intercept_p: The same.
        n, df, sse, r, r_squared, residual_sd, chi_squared: The fit as a whole.
        equation: The line as text.
        checks: The troubles found, each with a `kind`, a `p` and a `message`.
        left_out: The rows not fitted, each with its `row`, counted from 1, and a `reason`.
        assumptions: What reading a file assumed, each with a `message` and its `alternatives`.

    Examples:
        >>> line = bestline.fit([1, 2, 3, 4, 5], [52, 60, 57, 70, 71])
        >>> [round(end, 2) for end in line.slope_ci]
        [0.96, 8.64]
    """

    _finders = FIGURES

    def __init__(self, line: Line) -> None:
        super().__init__(line)
        self._line = line
        _refuse_years(line)
        _require_answers(line)

    @written_as_chosen
    def __call__(self, x: Any) -> Any:
        """y on the line, in the original units, for a number or an array of any shape.

        It is NaN where x is missing, or where a transform leaves no y.

        >>> line = bestline.fit([1, 2, 3], [3, 5, 7])
        >>> line(10), line([0, float("nan")]).tolist()
        (21.0, [1.0, nan])
        """
        if not is_many(x):
            return float(self([x])[0])
        if getattr(x, "ndim", 1) > 1:
            return self(np.ravel(x)).reshape(x.shape)
        x = kept(x)
        self._check_kind(next((each for each in x if native(each) is not None), None))
        return heights(self._line, x)

    @cached_property
    @written_as_chosen
    def exact(self) -> Record:
        """`slope` and `intercept` as Fractions, or None where the fit is not exact.

        >>> bestline.fit([1, 2, 3], [2, 4, 7]).exact.intercept
        Fraction(-2, 3)
        """
        fit = self._line.fit
        return Record(
            slope=fit.slope if fit.exact else None, intercept=fit.intercept if fit.exact else None
        )

    @cached_property
    @written_as_chosen
    def fitted(self) -> Floats:
        """On the scale of the fit and in the order given, with NaN where a point was left out.

        >>> bestline.fit([1, 2, 3, 4], [2, 5, 5, None]).fitted.tolist()
        [2.5, 4.0, 5.5, nan]
        """
        return in_given_order(self._line, fitted_and_residual(self._line.fit)[0])

    @cached_property
    @written_as_chosen
    def residuals(self) -> Floats:
        """y less `fitted`, in the same form.

        >>> bestline.fit([1, 2, 3, 4], [2, 5, 5, None]).residuals.tolist()
        [-0.5, 1.0, -0.5, nan]
        """
        return in_given_order(self._line, fitted_and_residual(self._line.fit)[1])

    @written_as_chosen
    def to_frame(self, table: str = "points") -> "DataFrame":
        """A pandas data frame with a row for each of the "points" or "parameters", or one "fit".

        >>> bestline.fit([1, 2, 3], [2, 4, 7]).to_frame("parameters").value.round(2).tolist()
        [2.5, -0.67]
        """
        return frame_of([self._line], table, are_named=False)

    @written_as_chosen
    def predict(self, x: Any) -> Any:
        """Read y off the line, in the original units.

        Args:
            x: A number, or a sequence of them. Over dates: a date, or a number of days.

        Returns:
            A record of `x`, `y`, `se`, `confidence_interval`, `prediction_interval`,
            `extrapolated` and `note`. For a sequence, a list of them. Where x is missing,
            so are the figures. For y alone, `line(x)` is much quicker.

        Raises:
            InputError: x is not a number, or cannot be transformed.

        Examples:
            >>> bestline.fit([1, 2, 3, 4, 5], [52, 60, 57, 70, 71]).predict(6).y
            76.4
        """
        given = list(x) if is_many(x) else [x]
        rows = [row for row, each in enumerate(given) if native(each) is not None]
        found = [Prediction(None, note=gettext("{name} is missing", name="x"))] * len(given)
        for start in range(0, len(rows), MAX_QUERIES):
            batch = rows[start : start + MAX_QUERIES]
            asked = self._asking("predict", [given[row] for row in batch])
            _refuse_years(asked)
            if any(isinstance(given[row], str) for row in batch):
                _refuse_lists(asked)
            for row, prediction in zip(batch, asked.predictions, strict=True):
                found[row] = prediction
        records = plain(list(map(prediction_record, found)))
        return records if is_many(x) else records[0]

    @written_as_chosen
    def unknown(self, *readings: Any, name: str | None = None, dilution: Any = None) -> Any:
        """Read x off the line, from one sample's readings of y.

        Args:
            *readings: One reading, or several replicates.
            name: What the sample is called.
            dilution: How many times it was diluted before it was read.

        Returns:
            A record of `readings`, `x`, `se`, `confidence_interval`, `extrapolated`, `note`,
            `name` and `dilution`, with the sample's own `x`, `se` and interval in `undiluted`.

        Raises:
            InputError: A reading is not a number, or cannot be transformed.

        Examples:
            >>> bestline.fit([1, 2, 3, 4, 5], [52, 60, 57, 70, 71]).unknown(61.5, 62.5).x
            3.0
        """
        replicates = readings[0] if len(readings) == 1 else readings
        row = {"name": name, "readings": replicates, "dilution": dilution}
        return plain(unknown_record(self._asking("unknowns", [row]).unknowns[0]))

    @written_as_chosen
    def plot(
        self, ax: "Axes | None" = None, *, color: Any = None, label: str | None = None
    ) -> "Axes":
        """Draw the points and the line, with any bands that the fit's options ask for.

        Args:
            ax: The matplotlib Axes to draw on. Without one, pyplot makes a new figure.
            color: Any of matplotlib's. Without one, each fit on an Axes has its own.
            label: A name, to stand before the equation in the legend.

        Returns:
            The Axes.

        Examples:
            >>> from matplotlib.figure import Figure
            >>> ax = Figure().add_subplot()
            >>> bestline.fit([1, 2, 3], [2, 4, 7], confidence_band=True).plot(ax) is ax
            True
        """
        from bestline.present.figures.on_axes import plot_fit

        return plot_fit(self._line, ax, colour=color, name=label)

    @written_as_chosen
    def plot_agreement(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the Bland–Altman plot, in percent if `agreement` asks for that. Returns the Axes.

        >>> from matplotlib.figure import Figure
        >>> ax = Figure().add_subplot()
        >>> bestline.fit([1, 2, 3], [1.1, 1.9, 3.2]).plot_agreement(ax).get_ylabel()
        'y − x'
        """
        from bestline.present.figures.on_axes import plot_agreement

        return plot_agreement(self._line, ax)

    @written_as_chosen
    def summary(self) -> str:
        """The report that the command prints.

        >>> bestline.fit([1, 2, 3], [2, 4, 7]).summary().splitlines()[0]
        'y = 2.5x − 0.6667'
        """
        return text_report(self._line, ())

    def script(self) -> str:
        """A Python script that repeats the fit, and checks least squares with statsmodels.

        >>> exec(bestline.fit([1, 2, 3], [3, 5, 7]).script(), {})  # doctest: +ELLIPSIS
        y = 2x + 1
        ...
        """
        if self._line.is_joint:
            return python_script(Family(self._line.siblings, self._line.settings))
        # One of several lines is fitted alone, from its own points.
        points, settings = (
            replace(self._line.points, heading="", group="", part=""),
            self._line.settings,
        )
        settings = replace(settings, model=replace(settings.model, split=()))
        return python_script(Family([Line(points, settings)], settings))

    @cached_property
    @written_as_chosen
    def working(self) -> Working:
        """The derivation on these numbers: steps with a `route`, `text`, `symbols` and `numbers`.

        >>> bestline.fit([1, 2, 3], [3, 5, 7]).working[-1].numbers
        'y = 2x + 1'
        """
        return Working(self._line)

    @cached_property
    @written_as_chosen
    def points(self) -> Any:
        """A record for each fitted point, with its fitted value, residual and influence.

        >>> [point.residual for point in bestline.fit([1, 2, 3], [2, 5, 5]).points]
        [-0.5, 1.0, -0.5]
        """
        return plain(SECTIONS["points"](self._line)["points"])

    @cached_property
    @written_as_chosen
    def limits(self) -> Any:
        """The detection limits. They raise InputError for any but the ordinary fit.

        >>> round(bestline.fit([1, 2, 3, 4, 5], [52, 60, 57, 70, 71]).limits.loq, 2)
        7.94
        """
        return plain(SECTIONS["limits"](self._line)["limits"])

    @cached_property
    @written_as_chosen
    def standards(self) -> Any:
        """Each point read back off the line, with its recovery. Defined where `limits` is.

        >>> bestline.fit([1, 2, 3], [3, 5, 7]).standards[0].recovery_percent
        100.0
        """
        return plain(SECTIONS["limits"](self._line)["standards"])

    def _check_kind(self, x: Any) -> None:
        """Where dates or durations come in, x is refused wherever `predict` would refuse it."""
        variable = self._line.points.x_variable
        if x is not None and (variable.calendar or is_date(x) or is_duration(x)):
            asked = self._asking("predict", [x])
            _refuse_years(asked)
            read_typed(asked.settings.queries.predict[0], variable, gettext("The x to predict at"))

    def _asking(self, query: str, values: Any) -> Line:
        settings, asked = self._line.settings, read_options({query: values}).queries
        queries = replace(
            settings.queries, predict=asked.predict, unknowns=asked.unknowns, bias_at=()
        )
        return replace(self._line, settings=replace(settings, queries=queries))

    @written_as_chosen
    def __repr__(self) -> str:
        parts = [self.equation, *what_x_is(self._line)]
        if self.n:
            parts.append(f"n = {spell(self.n)}")
        if (r_squared := self._line.fit.r_squared) is not None:
            parts.append(f"R² = {show_share(r_squared)}")
        if left_out := self._line.points.left_out:
            parts.append(ngettext("{count} left out", "{count} left out", len(left_out)))
        return f"<Result: {separated(parts)}>"

    @written_as_chosen
    def _repr_html_(self) -> str:
        return html_report(self._line)


def _refuse_lists(line: Line) -> None:
    """Each x has one place in the result, so a string cannot hold several."""
    x = line.points.x_variable
    for typed in line.settings.queries.predict:
        if len(values_in([typed], x)) != 1:
            read_typed(typed, x, gettext("The x to predict at"))


def _refuse_years(line: Line) -> None:
    """Over dates a number counts days, and 2030 is far more likely to be meant as a year."""
    calendar, typed = line.points.x_variable.calendar, line.settings.queries.predict
    years = [re.fullmatch(r"\+((?:1[89]|2[01])\d\d)", each) for each in typed]
    if calendar and calendar.has_years and years and years[0] and all(years):
        raise InputError(
            gettext(
                "x is a date, so {number} could be a year or a number of days. Pass {year} for the "
                "year, or {days} for the days.",
                number=years[0][1],
                year=repr(years[0][1]),
                days=repr(f"{years[0][1]} days"),
            )
        )


def what_x_is(line: Line) -> list[str]:
    """A note that x counts days, if it is dates. The summary may choose another unit."""
    since = time_since(line, AS_FITTED)
    return [counts_time("x", since)] if since else []


# Each answers an option, and may find fault with it.
_ANSWERS = (
    *("slope_expected_p", "derived", "worst_lines", "predictions", "unknowns"),
    *("agreement", "bias_at", "reach", "offset_line"),
)


def _require_answers(line: Line) -> None:
    """Raise any fault in the data or the options now, and not when a figure is first read."""
    settings, keys = line.settings, ["slope"]
    if settings.model.errors == SERIAL:
        keys.append("serial")
    if settings.queries != DEFAULTS.queries:
        keys += _ANSWERS
    if settings.display != DEFAULTS.display:
        keys.append("equation")
    with rounding_to(settings.display.rounding):
        for key in keys:
            FIGURES[key](line)


def plain(value: Any) -> Any:
    """A part of the JSON with floats for its fractions, and records for its objects."""
    match value:
        case Fraction():
            return to_float(value)
        case dict():
            return Record(**{key: plain(item) for key, item in value.items()})
        case Records():
            return [Record(**fields) for fields in value]
        case list() | tuple():
            return type(value)(map(plain, value))
    return value
