"""The part of the script that finds the steepest and shallowest lines."""

from bestline.exports.script_errors import column_script, exactly
from bestline.inference.worst_lines import ALL_BARS, END_BARS
from bestline.line import Line
from bestline.report.worst_lines import named

_BOXES = """\
boxes = [
    (Fraction(xi) - dx, Fraction(xi) + dx, Fraction(yi) - dy, Fraction(yi) + dy)
    for xi, yi, dx, dy in zip(x, y, bar_x, bar_y)
]
"""
_THROUGH_ALL = '''

def greatest(floor, roof):
    """The line of greatest slope over one set of corners and under another, if there is one."""
    under, over = min(floor), max(roof)
    while over[0] > under[0]:
        m = (over[1] - under[1]) / (over[0] - under[0])
        under = max(floor, key=lambda p: p[1] - m * p[0])
        over = min(roof, key=lambda p: p[1] - m * p[0])
        if under[1] - m * under[0] <= over[1] - m * over[0]:
            return [(m, under[1] - m * under[0])]
    return []


allowed = []
for sign in (1, -1):
    for one, other in ((0, 1), (1, 0)):
        floor = [(box[one], min(sign * end for end in box[2:])) for box in boxes]
        roof = [(box[other], max(sign * end for end in box[2:])) for box in boxes]
        allowed += [(sign * m, sign * b) for m, b in greatest(floor, roof)]
'''
_THROUGH_ENDS = """\
first, last = (
    [(u, v) for box, xi in zip(boxes, x) if xi == end for u in box[:2] for v in box[2:]]
    for end in (min(x), max(x))
)
first, last = (
    [(f(u for u, _ in end), g(v for _, v in end)) for f in (min, max) for g in (min, max)]
    for end in (first, last)
)
allowed = [
    ((v1 - v0) / (u1 - u0), (v0 * u1 - v1 * u0) / (u1 - u0)) for u0, v0 in first for u1, v1 in last
]
"""
_PIVOTED = """\
boxes = [box for box in boxes if box[0] * box[1] > 0]
slopes = [[(v - intercept) / u for u in box[:2] for v in box[2:]] for box in boxes]
"""
_PIVOTED_THROUGH_ALL = """\
allowed = [(max(map(min, slopes)), intercept), (min(map(max, slopes)), intercept)]
"""
_PIVOTED_THROUGH_END = """\
away = [abs(box[0] + box[1]) for box in boxes]
farthest = max(away)
allowed = [(m, intercept) for own, far in zip(slopes, away) if far == farthest for m in own]
"""
_CHOOSING = """\
steepest, shallowest = sorted((max(allowed), min(allowed)), key=lambda line: -abs(line[0]))
"""
_PRINTING = """\
for i, part in enumerate(("slope", "intercept")):
    print("steepest_" + part, "=", float(steepest[i]))
    print("shallowest_" + part, "=", float(shallowest[i]))
    print(part + "_uncertainty", "=", float(abs(steepest[i] - shallowest[i]) / 2))
"""
# By the rule, and whether the intercept is fixed.
_FINDING = {
    (ALL_BARS, False): _THROUGH_ALL,
    (END_BARS, False): _THROUGH_ENDS,
    (ALL_BARS, True): _PIVOTED + _PIVOTED_THROUGH_ALL,
    (END_BARS, True): _PIVOTED + _PIVOTED_THROUGH_END,
}


def worst_lines_script(line: Line) -> str:
    if not (shown := line.worst_lines):
        return ""
    found, text = line.extreme_lines, "\n# The error bars, on the scale of the fit.\n"
    for name, bars in (("bar_x", line.bars.x), ("bar_y", line.bars.y)):
        text += column_script(name, bars) if bars else f"{name} = [0] * len(x)\n"
    text += _BOXES + _FINDING[found.rule, line.fit.is_fixed] + _CHOOSING
    for name, own in named(shown).items():
        if own != named(found)[name]:
            text += f"{name} = {exactly(own.slope)}, {exactly(own.intercept)}  # Placed by hand.\n"
    return text + _PRINTING
