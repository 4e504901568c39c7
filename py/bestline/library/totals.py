"""`fit_totals`."""

from fractions import Fraction
from typing import Any

from bestline.errors import InputError
from bestline.fitting.totals import SYMBOLS, Totals
from bestline.library.options import read_options
from bestline.library.result import Result, result_of
from bestline.library.values import native, ratio
from bestline.reading.totals.reader import Stated, variables
from bestline.totals import totals_line

# As in the JSON and in Python's usual case.
_RENAMED = {"s_x": "sd_x", "s_y": "sd_y", "Sxx": "sxx", "Sxy": "sxy", "Syy": "syy"}
# To `fit`, sigma_x and sigma_y are error bars.
_KEYWORDS = {_RENAMED.get(name, name): name for name in SYMBOLS if not name.startswith("sigma")}


def fit_totals(**given: Any) -> Result:
    """Fit the least-squares line to totals, where the points themselves are not known.

    Args:
        n, sum_x, sum_y, sum_xx, sum_xy: These give the line. `sum_yy` adds r and the errors.
        mean_x, mean_y, sd_x, sd_y, r: So do these, with sample SDs. `n` adds the errors.
        sxx, sxy, syy, var_x, var_y, cov: With the means, these may stand in for the SDs and r.
        **given: Also any option of `fit` that needs no points, such as `confidence`.

    Returns:
        The line, as a `Result`. What the totals do not determine is None.

    Raises:
        InputError: The totals are too few, or no data could have given them.

    Examples:
        >>> fit_totals(mean_x=170, mean_y=68, sd_x=8, sd_y=12, r=0.6)
        <Result: y = 0.9x − 85, R² = 0.36>
        >>> fit_totals(n=5, sum_x=15, sum_y=310, sum_xx=55, sum_xy=978).exact.slope
        Fraction(24, 5)
    """
    stated = {}
    for keyword, name in _KEYWORDS.items():
        if (value := native(given.pop(keyword, None))) is not None:
            try:
                stated[name] = Fraction(*ratio(value))
            except InputError as error:
                raise InputError(f"{keyword}: {error}.") from None
    settings = read_options(given)
    x, y = variables("x", "y", settings.selection, "point")
    return result_of(totals_line(Stated(Totals.of(stated), False, x, y, "point", ()), settings))
