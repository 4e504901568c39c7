"""A script for several lines: each line's own script, and then their comparison."""

from collections.abc import Sequence

from bestline.exports.script import line_script, whole_script
from bestline.exports.script_errors import has_errors
from bestline.report.blocks import Block
from bestline.several.family import Family, why_unfitted

_CROSSINGS = """

print("=== Comparison ===")
for (first, m1, b1, _, v1), (second, m2, b2, _, v2) in itertools.combinations(lines, 2):
    if m1 != m2:
        at = (b2 - b1) / (m1 - m2)
        print(first, "and", second, "cross at x =", float(at), "y =", float(m1 * at + b1))
        if v1 and v2:
            variance = sum(height + (at - x0) ** 2 * tilt for x0, height, tilt in (v1, v2))
            print("  x_se =", math.sqrt(variance / (m1 - m2) ** 2))
"""
_TESTS = """

def centred_sums(points):
    total = sum(w for _, _, w in points)
    x0 = sum(w * x for x, _, w in points) / total
    y0 = sum(w * y for _, y, w in points) / total
    return (
        sum(w * (x - x0) ** 2 for x, _, w in points),
        sum(w * (x - x0) * (y - y0) for x, y, w in points),
        sum(w * (y - y0) ** 2 for _, y, w in points),
    )


def sse(sxx, sxy, syy):
    return syy - sxy**2 / sxx


groups = [points for _, _, _, points, _ in lines]
everything = [point for points in groups for point in points]
each = [centred_sums(points) for points in groups]
within = [sum(column) for column in zip(*each)]
separate, parallel = sum(sse(*sums) for sums in each), sse(*within)
single = sse(*centred_sums(everything))
n, k = len(everything), len(groups)
print("common slope =", float(within[1] / within[0]))
for name, simpler, larger, df in (
    ("equal slopes:", parallel, separate, n - 2 * k),
    ("equal intercepts:", single, parallel, n - k - 1),
):
"""
_F = """\
    if larger and df:
        f = (simpler - larger) / (k - 1) / (larger / df)
        print(name, "F =", float(f), "on", k - 1, "and", df)
"""
_CHI_SQUARED = """\
    print(name, "chi-squared =", float(simpler - larger), "on", k - 1)
"""


def family_script(family: Family, shown: Sequence[Block]) -> str:
    comparison, body = family.comparison, "lines = []\n"
    has_tests = comparison is not None and comparison.has_tests
    for line in family.lines:
        # Names are written with ascii(), which leaves no way out of a string.
        body += f'\n\nline_name = {line.source.name!a}\nprint("===", line_name, "===")\n'
        if why := why_unfitted(line):
            body += f"print({why!a})\n"
            continue
        points = "list(zip(x, y, w))" if has_tests else None
        spread = "(centre, centre_variance, slope_variance)" if has_errors(line) else None
        body += line_script(line)
        body += f"lines.append((line_name, slope, intercept, {points}, {spread}))\n"
    if comparison and comparison.has_one_unit:
        body += _CROSSINGS
    if has_tests:
        body += _TESTS + (_CHI_SQUARED if family.fitted[0].sample.absolute else _F)
    return whole_script("Several lines", body, shown)
