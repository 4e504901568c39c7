"""The part of the script that works out standard errors, intervals, tests and limits."""

import textwrap
from fractions import Fraction

from bestline.errors import InputError
from bestline.exact import Column, literal
from bestline.inference.calibration import detection_limits
from bestline.inference.parameters import Comparison, reference_df
from bestline.line import Line

_STUDENT = '''
def p_of(t):
    """Two-sided, from Student's t, by the series of the incomplete beta function."""
    square = float(t) ** 2
    a, b, z = df / 2, 0.5, df / (df + square)
    if square < 25:
        a, b, z = b, a, square / (df + square)
    factor = math.exp(math.lgamma(a + b) - math.lgamma(a + 1) - math.lgamma(b))
    total = term = z**a * (1 - z) ** b * factor
    k = 0
    while term > 1e-17 * total:
        term *= z * (a + b + k) / (a + 1 + k)
        total, k = total + term, k + 1
    return 1 - total if square < 25 else total
'''
_NORMAL = '''
def p_of(z):
    """Two-sided, from the normal distribution, since the uncertainties are known."""
    return math.erfc(abs(z) / math.sqrt(2))
'''
_TOOLS = """

def critical(level):
    low, high = 1e-3, 1e100
    for _ in range(64):
        middle = math.sqrt(low * high)
        low, high = (middle, high) if p_of(middle) > 1 - level else (low, middle)
    return low


def around(value, se):
    return float(value - margin * se), float(value + margin * se)


def line_variance(at):
    return centre_variance + (at - centre) ** 2 * slope_variance


margin = critical(confidence)
slope_se, intercept_se = math.sqrt(slope_variance), math.sqrt(line_variance(0))
"""
_R_SQUARED = """\
print("r_squared =", float(1 - sse / sum(wi * (yi - y0) ** 2 for wi, yi in zip(w, y))))
"""
_X_INTERCEPT = """\
x_intercept = -intercept / slope
print("x_intercept =", float(x_intercept))
print("x_intercept_se =", math.sqrt(line_variance(x_intercept) / slope**2))
"""
_LIMITS = """
noise = math.sqrt(scale / slope**2)
at_blank = 1 + float(line_variance(0) / scale)
print("lod =", 3.3 * noise)
print("loq =", 10 * noise)
print("din_decision =", critical(0.98) * noise * math.sqrt(at_blank))
print("din_detection =", 2 * critical(0.98) * noise * math.sqrt(at_blank))
"""
_DIN_QUANTITATION = """\
k = (3 * critical(0.99) * noise) ** 2
root = math.sqrt((k * x0 / sxx) ** 2 + (1 - k / sxx) * k * at_blank)
print("din_quantitation =", k * at_blank / (k * x0 / sxx + root))
"""
_SERIAL = """
# Serial correlation, from the residuals in order of time.
ordered = sorted(zip(x, y, w))
e = [float(yi - slope * xi - intercept) * math.sqrt(wi) for xi, yi, wi in ordered]
squares = sum(v * v for v in e)
lag1 = sum(a * b for a, b in zip(e, e[1:])) / squares
effective_n = len(e) * min(1, (1 - lag1) / (1 + lag1))
print("durbin_watson =", sum((a - b) ** 2 for a, b in zip(e, e[1:])) / squares)
print("lag1 =", lag1)
print("effective_n =", effective_n)
"""
_CORRECTED = """\
usual_df, df = df, effective_n - (len(e) - df)
corrected_se = slope_se * math.sqrt(usual_df / df)
reach, df = critical(confidence) * corrected_se, usual_df
print("corrected_slope_se =", corrected_se)
print("corrected_slope_ci =", (float(slope - reach), float(slope + reach)))
"""


def exactly(value: Fraction) -> str:
    return f'Fraction("{literal(value)}")'


def column_script(name: str, column: Column) -> str:
    values = " ".join(map(literal, column))
    lines = textwrap.fill(values, 88, break_on_hyphens=False, break_long_words=False)
    return f'{name} = [Fraction(v) for v in """\n{lines}\n""".split()]\n'


def has_errors(line: Line) -> bool:
    try:
        return bool(line.parameters.slope.se and line.sample.method.covariance_script)
    except InputError:
        return False


def errors_script(line: Line) -> str:
    write = line.sample.method.covariance_script
    if not (write and has_errors(line)):
        return ""
    return inference_script(line, "len(x)", write(line.fit), _R_SQUARED)


def inference_script(line: Line, count: str, covariance: str, r_squared: str) -> str:
    """The three pieces of code are all that differ between points and totals."""
    fit, parameters = line.fit, line.parameters
    text = f"\ndf, confidence = {count} - {fit.n - fit.df}, {float(parameters.confidence)}\n"
    text += f"{covariance}\n{_NORMAL if reference_df(fit) is None else _STUDENT}{_TOOLS}"
    for name, estimate in (("slope", parameters.slope), ("intercept", parameters.intercept)):
        if estimate.se:
            text += f'print("{name}_se =", {name}_se)\n'
            text += f'print("{name}_ci =", around({name}, {name}_se))\n'
        text += _test(name, f"{name}_p", estimate.against_zero)
        text += _test(name, f"{name}_expected_p", estimate.against_expected)
    if fit.r_squared is not None:
        text += r_squared
    if fit.chi_squared is not None:
        text += 'print("chi_squared =", float(sse))\n'
    return text + (_X_INTERCEPT if fit.slope else "")


def interval_script(line: Line) -> str:
    """For a method whose interval and test do not come from a standard error."""
    own, parameters = line.sample.method.slope_interval, line.parameters
    if not (own and own.script and parameters.slope.interval):
        return ""
    level = f"statistics.NormalDist().inv_cdf({float((1 + parameters.confidence) / 2)})"
    text = f'\nz = {level}\n{own.script}\n{_NORMAL}\n\nprint("slope_ci =", slope_ci)\n'
    slope = parameters.slope
    for key, test in (
        ("slope_p", slope.against_zero),
        ("slope_expected_p", slope.against_expected),
    ):
        if test and not test.sigma:
            text += f't = deviate({exactly(test.expected)})\nprint("{key} =", {_p(test)})\n'
    return text


def _p(test: Comparison) -> str:
    if test.alternative == "two-sided":
        return "p_of(t)"
    side = ">" if test.alternative == "greater" else "<"
    return f"p_of(t) / 2 if t {side} 0 else 1 - p_of(t) / 2"


def _test(name: str, key: str, test: Comparison | None) -> str:
    if test is None:
        return ""
    gap = f"({name} - {exactly(test.expected)})" if test.expected else name
    se = f"math.hypot({name}_se, {float(test.sigma)})" if test.sigma else f"{name}_se"
    return f't = {gap} / {se}\nprint("{key} =", {_p(test)})\n'


def serial_script(line: Line) -> str:
    if not (has_errors(line) and line.serial and line.sample.is_least_squares):
        return ""
    is_corrected = line.serial.widening and reference_df(line.fit)
    return _SERIAL + (_CORRECTED if is_corrected else "")


def limits_script(line: Line) -> str:
    if not (line.settings.queries.limits and has_errors(line)):
        return ""
    limits = detection_limits(line.fit)
    if limits.lod is None:
        return ""
    return _LIMITS + (_DIN_QUANTITATION if limits.din_quantitation else "")
