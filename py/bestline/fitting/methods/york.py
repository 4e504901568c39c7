"""Errors in both axes, after York, Evensen, Martínez and De Basabe Delgado (2004)."""

import textwrap

from bestline.exact import to_decimal
from bestline.fitting.fit import Fit
from bestline.fitting.method import Method, Objective
from bestline.fitting.methods.least_squares import CENTRE_SCRIPT, scatter_script
from bestline.fitting.sample import Sample
from bestline.fitting.sums import Sums

_SCRIPT = f"""\
# Bisect York's equation, between two slopes that enclose the least chi-squared.
for _ in range(60):
    slope = (low + high) / 2
    w = [Fraction(1 / (sy**2 + (slope * sx) ** 2)) for sx, sy in zip(sigma_x, sigma_y)]
{textwrap.indent(CENTRE_SCRIPT, "    ")}\
    descent = sum(
        wi**2 * ((xi - x0) * sy**2 + slope * (yi - y0) * sx**2) * (yi - y0 - slope * (xi - x0))
        for wi, xi, yi, sx, sy in zip(w, x, y, sigma_x, sigma_y)
    )
    low, high = (slope, high) if descent > 0 else (low, slope)
intercept = y0 - slope * x0
"""
_COVARIANCE_SCRIPT = """\
adjusted = [
    x0 + wi * ((xi - x0) * sy**2 + slope * (yi - y0) * sx**2)
    for wi, xi, yi, sx, sy in zip(w, x, y, sigma_x, sigma_y)
]
centre = sum(wi * a for wi, a in zip(w, adjusted)) / sum(w)
centre_variance = scale / sum(w)
slope_variance = scale / sum(wi * (a - centre) ** 2 for wi, a in zip(w, adjusted))
"""


def _fit(sample: Sample, sums: Sums) -> Fit:
    # Imported late because it needs numpy.
    from bestline.fitting.york_solver import solve

    assert sample.x_variance and sample.y_variance
    return solve(sample, sums, sample.x_variance, sample.y_variance)


def _script(fit: Fit) -> str:
    x, y = fit.sample.x, fit.sample.y
    reach = (abs(fit.slope) or (y.high - y.low) / (x.high - x.low)) / 50
    low, high = (float(to_decimal(end, 3)) for end in (fit.slope - reach, fit.slope + reach))
    return f"low, high = {low}, {high}\n{_SCRIPT}"


YORK = Method(
    name="york",
    title="York regression",
    accepts=("sigma_x", "sigma_y"),
    selected_by=("sigma_x",),
    fit=_fit,
    gives_standard_errors=True,
    minimises=Objective(
        "York's line minimises the squared residuals, each divided by the variance that the "
        "point's two uncertainties give it; there is no closed formula, so it is found by "
        "iteration.",
        (
            r"\chi^2 = \sum_{i} \frac{(${y}_i - $m ${x}_i - $b)^2}"
            r"{\sigma_{$y,i}^2 + $m^2 \sigma_{$x,i}^2}",
        ),
    ),
    script=_script,
    covariance_script=lambda fit: scatter_script(fit) + _COVARIANCE_SCRIPT,
)
