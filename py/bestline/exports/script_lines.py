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
df = n - 2 * k
variance = variance_of(separate, df)
print("common slope =", float(within[1] / within[0]))
print("  se =", math.sqrt(variance_of(parallel, n - k - 1) / within[0]))
for name, simpler, larger, rest in (
    ("equal slopes:", parallel, separate, df),
    ("equal intercepts:", single, parallel, n - k - 1),
):
    if variance_of(larger, rest):
        report(name, (simpler - larger) / variance_of(larger, rest), k - 1, rest)

pairs = []
for (first, one), (second, other) in itertools.combinations(zip(lines, each), 2):
    difference, square = second[1] - first[1], variance * (1 / one[0] + 1 / other[0])
    name = f"{second[0]} - {first[0]}"
    print(name, "slope difference =", float(difference), "se =", math.sqrt(square))
    if square:
        pairs.append((tail(difference**2 / square, 1, df), name))
"""
_HOLM = """\
holm = 0
for rank, (p, name) in enumerate(sorted(pairs)):
    holm = max(holm, min(1, (len(pairs) - rank) * p))
    print(name, "Holm's p =", holm)
"""
_F = '''

def variance_of(sse, df):
    return sse / df if df else 0


def tail(gain, df, rest):
    """Of F = gain / df, by the series of the incomplete beta function."""
    a, b, z = rest / 2, df / 2, rest / (rest + gain)
    is_turned = z > (a + 1) / (a + b + 2)
    if is_turned:
        a, b, z = b, a, 1 - z
    if not z:
        return 1.0
    size = math.lgamma(a + b) - math.lgamma(a + 1) - math.lgamma(b)
    total = term = math.exp(size + a * math.log(z) + b * math.log(1 - z))
    step = 0
    while term > 1e-17 * total:
        term *= float(z) * (a + b + step) / (a + 1 + step)
        total, step = total + term, step + 1
    return 1 - total if is_turned else total


def report(name, gain, df, rest):
    print(name, "F =", float(gain / df), "on", df, "and", rest)
'''
_CHI_SQUARED = '''

def variance_of(sse, df):
    """The uncertainties are absolute."""
    return 1


def tail(gain, df, rest):
    """Of chi-squared."""
    half = float(gain) / 2
    if half <= 0:
        return 1.0
    powers = (df / 2 - step for step in range(1, df // 2 + 1))
    total = sum(math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in powers)
    return total + (math.erfc(math.sqrt(half)) if df % 2 else 0)


def report(name, gain, df, rest):
    print(name, "chi-squared =", float(gain), "on", df)
'''
# It ends either `report`.
_P = """\
    print(name, "p =", tail(gain, df, rest))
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
        body += _CHI_SQUARED if family.fitted[0].sample.absolute else _F
        # Where the data chose the division, any p would be far too small.
        body += _TESTS if comparison and comparison.is_chosen else _P + _TESTS + _HOLM
    return whole_script("Several lines", body, shown)
