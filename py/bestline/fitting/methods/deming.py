"""Deming regression, with jackknife errors."""

from decimal import Decimal, localcontext
from fractions import Fraction

from bestline.errors import InputError
from bestline.exact import context, literal, to_decimal
from bestline.fitting.fit import Covariance, Fit
from bestline.fitting.method import Method, Objective
from bestline.fitting.methods.least_squares import CENTRE_SCRIPT, SUMS_SCRIPT
from bestline.fitting.sample import LONG_SAMPLE, Sample
from bestline.fitting.sums import Sums

_DIGITS = 60
_SCRIPT = f"""\
w = [1] * len(x)
{CENTRE_SCRIPT}{SUMS_SCRIPT}\
excess = ratio * sum((yi - y0) ** 2 for yi in y) - sxx
root = math.sqrt(excess**2 + 4 * ratio * sxy**2)
slope = 2 * sxy / (root - excess) if excess < 0 else (excess + root) / (2 * ratio * sxy)
intercept = y0 - slope * x0
"""
_JACKKNIFE_SCRIPT = """\
# The jackknife: the line's slope and its height at x0, with each point left out in turn.
n, syy, slopes, heights = len(x), sum((yi - y0) ** 2 for yi in y), [], []
for u, v in ((xi - x0, yi - y0) for xi, yi in zip(x, y)):
    xx, xy, yy = (s - d * n / (n - 1) for s, d in ((sxx, u * u), (sxy, u * v), (syy, v * v)))
    excess = ratio * yy - xx
    root = math.sqrt(excess**2 + 4 * ratio * xy**2)
    slopes.append(2 * xy / (root - excess) if excess < 0 else (excess + root) / (2 * ratio * xy))
    heights.append((slopes[-1] * u - v) / (n - 1))
shift = -statistics.covariance(slopes, heights) / statistics.variance(slopes)
centre, spread = x0 + Fraction(shift), (n - 1) ** 2 / n
slope_variance = spread * statistics.variance(slopes)
centre_variance = spread * statistics.variance(h + m * shift for h, m in zip(heights, slopes))
"""


def _fit(sample: Sample, sums: Sums) -> Fit:
    centred, df = sums.centred, len(sample) - 2
    if sums.on_one_line:
        # That is the line, whatever the ratio.
        slope = centred.xy / centred.xx
        covariance = Covariance(Fraction(0), Fraction(0), Fraction(0)) if df else None
    else:
        with localcontext(context(_DIGITS)):
            exact = (centred.xx, centred.xy, centred.yy, sample.variance_ratio)
            moments = [to_decimal(value, _DIGITS) for value in exact]
            found = _slope(*moments)
            if found is None:
                raise InputError(
                    "x and y are uncorrelated, and Deming's line is vertical or has no direction."
                )
            slope = Fraction(found)
            covariance = _jackknife(sample, sums, slope, moments)
    intercept = sums.mean_y - slope * sums.mean_x
    return Fit(sample, sums, slope, intercept, exact=False, df=df, covariance=covariance)


def _slope(xx: Decimal, xy: Decimal, yy: Decimal, ratio: Decimal) -> Decimal | None:
    excess = ratio * yy - xx
    root = (excess * excess + 4 * ratio * xy * xy).sqrt()
    # Two forms of one root of a quadratic: each is free of cancellation on its own side.
    if excess < 0:
        return 2 * xy / (root - excess)
    return (excess + root) / (2 * ratio * xy) if xy else None


def _jackknife(
    sample: Sample, sums: Sums, slope: Fraction, moments: list[Decimal]
) -> Covariance | None:
    spreads = None
    if len(sample) > LONG_SAMPLE:
        # Imported late because it needs numpy.
        from bestline.fitting.deming_jackknife import spreads_in_floats

        spreads = spreads_in_floats(sample, sums, slope)
    spreads = spreads or _spreads_in_decimals(sample, sums, moments)
    if spreads is None:
        return None
    (of_slope, between, of_height), mean_x = spreads, sums.mean_x
    of_intercept = of_height - 2 * mean_x * between + mean_x**2 * of_slope
    return Covariance(of_slope, max(of_intercept, Fraction(0)), between - mean_x * of_slope)


def _spreads_in_decimals(
    sample: Sample, sums: Sums, moments: list[Decimal]
) -> list[Fraction] | None:
    n, (xx, xy, yy, ratio) = len(sample), moments
    pull, noise = Decimal(n) / (n - 1), xx.scaleb(10 - _DIGITS)
    slopes, heights = [], []
    across, up = sample.x.decimals_from(sums.mean_x), sample.y.decimals_from(sums.mean_y)
    for u, v in zip(across, up, strict=True):
        rest = xx - pull * u * u
        slope = _slope(rest, xy - pull * u * v, yy - pull * v * v, ratio) if rest > noise else None
        if slope is None:
            return None
        slopes.append(slope)
        # The height at x̄, above ȳ, of the line through the other points.
        heights.append((slope * u - v) / (n - 1))

    def spread(a: list[Decimal], b: list[Decimal]) -> Fraction:
        mean_a, mean_b = sum(a, Decimal(0)) / n, sum(b, Decimal(0)) / n
        products = ((p - mean_a) * (q - mean_b) for p, q in zip(a, b, strict=True))
        return Fraction(sum(products, Decimal(0)) / pull)

    return [spread(slopes, slopes), spread(slopes, heights), spread(heights, heights)]


def _constants(sample: Sample) -> dict[str, Fraction]:
    return {"R": sample.variance_ratio}


def _script(fit: Fit) -> str:
    return f'ratio = Fraction("{literal(fit.sample.variance_ratio)}")\n{_SCRIPT}'


DEMING = Method(
    name="deming",
    title="Deming regression",
    accepts=("variance_ratio",),
    fit=_fit,
    gives_standard_errors=True,
    minimises=Objective(
        "Deming's line minimises the squared distances to the points, measured in a direction "
        "set by R, the variance of the error in x over that of the error in y.",
        (r"E = \sum_{i} \frac{(${y}_i - $m ${x}_i - $b)^2}{1 + R $m^2}",),
        _constants,
    ),
    script=_script,
    covariance_script=lambda _: _JACKKNIFE_SCRIPT,
)
