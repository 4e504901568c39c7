"""The part of the script that reads predictions, unknowns and the standards off the line."""

from bestline.exact import Column
from bestline.exports.script_errors import exactly, has_errors
from bestline.fitting.transforms import Transform
from bestline.inference.calibration import back_calculate
from bestline.line import Line
from bestline.report.unknowns import title_of

_PREDICT = """

def predict(at, *wanted):
    u = to_x(at)
    v = slope * u + intercept
    print("prediction at", float(at), "=", float(from_y(v)))
    if "se" in wanted:
        print("  se =", math.sqrt(line_variance(u) / y_gain(from_y(v))))
    if "confidence" in wanted:
        print("  confidence_interval =", back(from_y, v, line_variance(u)))
    if "prediction" in wanted:
        print("  prediction_interval =", back(from_y, v, line_variance(u) + reading_variance(u, v)))

"""
_UNKNOWN = """

def unknown(name, readings, dilution, *wanted):
    v = sum(map(to_y, readings)) / len(readings)
    u = (v - intercept) / slope
    print(name, "=", float(dilution * from_x(u)))
    if wanted:
        variance = (reading_variance(u, v) / len(readings) + line_variance(u)) / slope**2
    if "se" in wanted:
        print("  se =", dilution * math.sqrt(variance / x_gain(from_x(u))))
    if "confidence" in wanted:
        print("  confidence_interval =", [dilution * end for end in back(from_x, u, variance)])

"""
_BACK = '''

def back(restore, value, variance):
    """An interval on the scale of the fit, in the original units."""
    return sorted(float(restore(Fraction(end))) for end in around(value, math.sqrt(variance)))
'''
_RECOVERIES = """
for xi, yi in zip(map(from_x, x), y):
    found = from_x((yi - intercept) / slope)
    print("standard", float(xi), "reads back as", float(found))
    if xi:
        print("  recovery_percent =", float(100 * found / xi))
"""


def scales_script(line: Line) -> str:
    """The functions that the other three parts call."""
    queries, sample = line.settings.queries, line.sample
    if not (queries.predict or queries.unknowns or queries.recoveries):
        return ""
    text = _scale("x", sample.x_transform, sample.data.x)
    text += _scale("y", sample.y_transform, sample.data.y)
    if has_errors(line):
        text += _BACK
        if variance := _reading_variance(line):
            text += f"\n\ndef reading_variance(u, v):\n    return {variance}\n"
    return text


def _scale(axis: str, transform: Transform, data: Column) -> str:
    inverse = transform.inverse.python({"v": "max(v, 0)" if transform.is_never_negative else "v"})
    sign = "-" if transform.is_even and data.high <= 0 else ""
    functions = {
        f"to_{axis}": transform.forward.python(),
        f"from_{axis}": sign + inverse,
        f"{axis}_gain": transform.gain.python(),
    }
    return "".join(f"\n\ndef {name}(v):\n    return {body}\n" for name, body in functions.items())


def _reading_variance(line: Line) -> str | None:
    """As `Predictor.reading_variance` has it."""
    predictor, sample = line.predictor, line.sample
    if predictor.reading_weight:
        return f"scale / {exactly(predictor.reading_weight)}"
    if sigma := predictor.reading_sigma or sample.data.common_sigma:
        size = f"({exactly(sigma.size)} * from_y(v))" if sigma.is_share else exactly(sigma.size)
        return f"y_gain(from_y(v)) * {size} ** 2" + (" * scale" if sample.y_variance else "")
    if rule := sample.options.weight_rule:
        return f"scale / ({rule.python({'x': 'u', 'y': 'v'})})"
    return "scale" if sample.is_ordinary else None


def _wanted(line: Line, **figures: object) -> str:
    defined = (name for name, figure in figures.items() if figure is not None)
    return "".join(f', "{name}"' for name in defined) if has_errors(line) else ""


def predictions_script(line: Line) -> str:
    calls = [
        f"predict({exactly(p.x)}"
        + _wanted(line, se=p.se, confidence=p.confidence_interval, prediction=p.prediction_interval)
        + ")\n"
        for p in line.predictions
        if p.x is not None and p.y is not None
    ]
    return f"{_PREDICT}\n{''.join(calls)}" if calls else ""


def unknowns_script(line: Line) -> str:
    calls = [
        f"unknown({title_of(each, index)!a}, [{', '.join(map(exactly, each.readings))}], "
        + exactly(each.dilution)
        + _wanted(line, se=each.se, confidence=each.confidence_interval)
        + ")\n"
        for index, each in enumerate(line.unknowns)
        if each.x is not None
    ]
    return f"{_UNKNOWN}\n{''.join(calls)}" if calls else ""


def recoveries_script(line: Line) -> str:
    fit = line.fit
    if not line.settings.queries.recoveries:
        return ""
    found = (back_calculate(fit, index).back_calculated for index in range(fit.n))
    return _RECOVERIES if None not in found else ""
