"""What `fit` and `fit_file` return when several lines are asked for."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from bestline.exports.html_report import family_html
from bestline.exports.json_lines import family_report
from bestline.exports.script_lines import family_script
from bestline.exports.text_lines import family_text
from bestline.library.result import Result, plain, result_of, what_x_is
from bestline.report.lines import family_blocks
from bestline.several.family import Family, why_unfitted

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Lines(SimpleNamespace):
    """Several fitted lines. Every key of the command's JSON is an attribute.

    It is also a sequence of its lines, which can be looked up by name.

    Attributes:
        lines: A `Result` for each, with its `name`. One that cannot be fitted has only the
            figures' names, with None in `slope`, and a `note` that says why.
        comparison: `summary`, the tests of `slopes` and `intercepts`, `common_slope`, and
            `pairs` with their crossings. None with fewer than two fitted lines.
        splits: Where x is split.

    Examples:
        >>> lines = bestline.fit([1, 2, 3, 1, 2, 3], [2, 4, 6, 7, 6, 5], group=list("aaabbb"))
        >>> lines["b"].slope, lines.comparison.pairs[0].y
        (-1.0, 5.333333333333333)
    """

    lines: list[Any]
    _family: Family

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.lines)

    def __getitem__(self, key: str | int) -> Any:
        """By name, or by position counted from 0."""
        named = {line.name: line for line in self}
        try:
            return named[key] if isinstance(key, str) else self.lines[key]
        except LookupError as error:
            names = ", ".join(map(repr, named))
            hint = f"A number is a position from 0, and the names are {names}."
            raise type(error)(f"There is no line {key!r}. {hint}") from None

    def __contains__(self, key: object) -> bool:
        return any(key is line or key == line.name for line in self)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw every line with its points, and their crossings. Returns the Axes.

        >>> from matplotlib.figure import Figure
        >>> ax = Figure().add_subplot()
        >>> bestline.fit([1, 2, 3], {"a": [2, 4, 7], "b": [3, 2, 1]}).plot(ax) is ax
        True
        """
        from bestline.figures.on_axes import plot_fit

        return plot_fit(self._family.on_view, ax, self._family)

    def summary(self) -> str:
        """The report that the command prints.

        >>> bestline.fit(range(6), [4, 2, 0, 1, 2, 3], split=2).summary()[:28]
        'The lines cross at x = 2. Th'
        """
        return family_text(self._family)

    def script(self) -> str:
        """A Python script that reproduces every line and their comparison.

        >>> "cross" in bestline.fit(range(6), [4, 2, 0, 1, 2, 3], split=2).script()
        True
        """
        return family_script(self._family, family_blocks(self._family))

    def __repr__(self) -> str:
        each = (f"{line.name}: {line.equation or 'not fitted'}" for line in self)
        return f"<Lines: {'; '.join([*each, *what_x_is(self._family.on_view)])}>"

    def _repr_html_(self) -> str:
        return family_html(self._family)


def outcome_of(family: Family) -> Result | Lines:
    """A `Result` for one line, and `Lines` for several."""
    if not family.is_several or family.settings.display.line:
        return result_of(family.require_chosen())
    attributes = plain(family_report(family))
    for index, line in enumerate(family.lines):
        if not why_unfitted(line):
            attributes.lines[index] = result = result_of(line)
            result.name, result.note = line.source.name, None
    return Lines(**vars(attributes), _family=family)
