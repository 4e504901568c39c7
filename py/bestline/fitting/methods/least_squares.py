"""Ordinary, weighted and fixed-intercept least squares: one routine over one set of sums."""

from dataclasses import replace
from fractions import Fraction

from bestline.errors import InputError
from bestline.exact import literal
from bestline.fitting.fit import Covariance, Fit
from bestline.fitting.method import SQUARED_RESIDUALS, Method
from bestline.fitting.sample import Sample
from bestline.fitting.sums import Sums

# Logarithms carry 40 guard digits. Relative to the data, anything smaller is their rounding.
_ROUNDING = Fraction(1, 10**32)
CENTRE_SCRIPT = """\
x0 = sum(wi * xi for wi, xi in zip(w, x)) / sum(w)
y0 = sum(wi * yi for wi, yi in zip(w, y)) / sum(w)
"""
SUMS_SCRIPT = """\
sxx = sum(wi * (xi - x0) ** 2 for wi, xi in zip(w, x))
sxy = sum(wi * (xi - x0) * (yi - y0) for wi, xi, yi in zip(w, x, y))
"""


def _fit(sample: Sample, sums: Sums) -> Fit:
    """The line turns about a pivot: the mean point, or the fixed intercept."""
    fixed = sample.fixed_intercept
    pivot_x, pivot_y = (sums.mean_x, sums.mean_y) if fixed is None else (Fraction(0), fixed)
    about = sums.about(pivot_x, pivot_y)
    if not about.xx:
        raise InputError("Every x is zero, so every slope fits equally well. Add another x.")
    slope = about.xy / about.xx
    intercept = pivot_y - slope * pivot_x
    sse = about.yy - slope * about.xy
    if sample.rounded:
        if slope * about.xy <= _ROUNDING**2 * about.yy:
            slope = Fraction(0)
        if abs(intercept) <= _ROUNDING * abs(pivot_y):
            intercept = Fraction(0)
        if sse <= _ROUNDING**2 * about.yy:
            sse = Fraction(0)
    df = len(sample) - (2 if fixed is None else 1)
    scale = Fraction(1) if sample.absolute else sse / df if df else None
    covariance = None
    if scale is not None:
        of_slope = scale / about.xx
        of_pivot = scale / sums.w if fixed is None else 0
        covariance = Covariance(of_slope, of_pivot + pivot_x**2 * of_slope, -pivot_x * of_slope)
    return Fit(
        sample,
        sums,
        slope,
        intercept,
        exact=not sample.rounded,
        df=df,
        covariance=covariance,
        sse=sse,
        total=about.yy,
        chi_squared=sse if sample.absolute else None,
    )


def _script(fit: Fit) -> str:
    weights = "" if fit.sample.is_weighted else "w = [1] * len(x)\n"
    pivot = f'x0, y0 = 0, Fraction("{literal(fit.intercept)}")\n' if fit.is_fixed else CENTRE_SCRIPT
    return f"{weights}{pivot}{SUMS_SCRIPT}slope = sxy / sxx\nintercept = y0 - slope * x0\n"


def scatter_script(fit: Fit) -> str:
    return (
        "sse = sum(wi * (yi - slope * xi - intercept) ** 2 for wi, xi, yi in zip(w, x, y))\n"
        f"scale = {'1' if fit.sample.absolute else 'sse / df'}\n"
    )


def _covariance_script(fit: Fit) -> str:
    return (
        f"{scatter_script(fit)}slope_variance = scale / sxx\n"
        f"centre, centre_variance = x0, {'0' if fit.is_fixed else 'scale / sum(w)'}\n"
    )


ORDINARY = Method(
    name="ordinary",
    title="ordinary least squares",
    accepts=("intercept",),
    fit=_fit,
    gives_standard_errors=True,
    minimises=SQUARED_RESIDUALS,
    script=_script,
    covariance_script=_covariance_script,
)
WEIGHTED = replace(
    ORDINARY,
    name="weighted",
    title="weighted least squares",
    accepts=("intercept", "sigma_y", "weights"),
    selected_by=("sigma_y", "weights"),
)
