"""A script for several lines: each line's own script, and then their comparison."""

import re

from bestline.exports.script import python_script
from bestline.several.family import Family, why_unfitted

_IMPORT = re.compile(r"^(?:import \w+|from \w+ import .*)\n", re.MULTILINE)
_CROSSINGS = """
print("=== Comparison ===")
for (first, m1, b1, _), (second, m2, b2, _) in itertools.combinations(lines, 2):
    if m1 != m2:
        cross = (b2 - b1) / (m1 - m2)
        print(first, "and", second, "cross at", float(cross), float(m1 * cross + b1))
"""
_TESTS = '''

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


groups = [points for _, _, _, points in lines]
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
'''
_F = """\
    if larger and df:
        print(name, "F =", float((simpler - larger) / (k - 1) / (larger / df)), "on", k - 1, "and", df)
"""
_CHI_SQUARED = """\
    print(name, "chi-squared =", float(simpler - larger), "on", k - 1)
"""


def family_script(family: Family) -> str:
    comparison, imports, parts = family.comparison, {"import itertools\n"}, ["lines = []\n"]
    has_tests = comparison is not None and comparison.has_tests
    for line in family.lines:
        # Names are written with ascii(), which leaves no way out of a string.
        parts.append(f'\n\nline_name = {line.source.name!a}\nprint("===", line_name, "===")\n')
        if why := why_unfitted(line):
            parts.append(f"print({why!a})\n")
            continue
        _, _, script = python_script(line).partition('"""\n')
        imports.update(_IMPORT.findall(script))
        points = "list(zip(x, y, w))" if has_tests else "None"
        parts += [_IMPORT.sub("", script).lstrip(), f"lines.append((line_name, slope, intercept, {points}))\n"]
    if comparison and comparison.has_one_unit:
        parts.append(_CROSSINGS)
    if has_tests:
        parts += [_TESTS, _CHI_SQUARED if family.fitted[0].sample.absolute else _F]
    ordered = "".join(sorted(imports, key=lambda text: (text.startswith("from"), text)))
    return f'"""Several lines, as fitted in Bestline."""\n\n{ordered}\n{"".join(parts)}'
