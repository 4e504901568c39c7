"""Ordinary, weighted and fixed-intercept least squares: one routine over one set of sums."""

from fractions import Fraction

from bestline.errors import InputError
from bestline.fitting.fit import Covariance, Fit
from bestline.fitting.sample import Sample
from bestline.fitting.sums import Sums

# Logarithms carry 40 guard digits. Relative to the data, anything smaller is their rounding.
_ROUNDING = Fraction(1, 10**32)


def least_squares(sample: Sample, sums: Sums) -> Fit:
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
        slope *= slope * about.xy > _ROUNDING**2 * about.yy
        intercept *= abs(intercept) > _ROUNDING * abs(pivot_y)
        sse *= sse > _ROUNDING**2 * about.yy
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
