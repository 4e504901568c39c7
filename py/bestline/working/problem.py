"""The data as the working sees it: its letters, its sums, and the steps that all routes share."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import floor

from bestline.exact import Column
from bestline.fitting.fit import Fit
from bestline.fitting.sample import Sample
from bestline.fitting.sums import Sums
from bestline.notation import Notation
from bestline.report.equation import coefficients, right_side
from bestline.report.rounding import DIGITS, latex, magnitude
from bestline.working.sheet import Sheet, Step

# Past this ratio of Σx² to Sxx, a ten-digit calculator has too few digits left for the slope.
_FAR_FROM_ZERO = 10**7
SUM_TERMS = {"sum_x": "x", "sum_y": "y", "sum_xx": "x**2", "sum_xy": "x*y", "sum_yy": "y**2"}


def round_origin(x: Column) -> Fraction:
    """A round number just below the data."""
    step = Fraction(10) ** magnitude(x.high - x.low)
    return floor(x.low / step) * step


@dataclass(frozen=True)
class Problem:
    sample: Sample
    # None where every x is the same.
    fit: Fit | None
    notation: Notation

    @cached_property
    def _unshifted(self) -> Sums:
        return (
            self.fit.sums
            if self.fit
            else Sums.of(self.sample.x, self.sample.y, self.sample.weights)
        )

    @cached_property
    def shift(self) -> Fraction:
        far = self._unshifted.xx > _FAR_FROM_ZERO * self._unshifted.centred.xx
        free = self.fit and not self.fit.is_fixed and self.sample.is_least_squares
        return round_origin(self.sample.x) if far and free else Fraction(0)

    @cached_property
    def sums(self) -> Sums:
        return self._unshifted.about(self.shift, Fraction(0))

    @cached_property
    def x(self) -> Column:
        return self.sample.x.minus(self.shift) if self.shift else self.sample.x

    @property
    def given_x(self) -> str:
        return "x" if self.sample.x_transform.is_identity else "X"

    @property
    def x_letter(self) -> str:
        return "u" if self.shift else self.given_x

    @property
    def y_letter(self) -> str:
        return "y" if self.sample.y_transform.is_identity else "Y"

    @property
    def m(self) -> str:
        return self.notation.slope

    @property
    def b(self) -> str:
        return f"{self.notation.intercept}′" if self.shift else self.notation.intercept

    def weighted(self, term: str) -> str:
        return f"w*{term}" if self.sample.weights else term

    def sheet(self) -> Sheet:
        """A fresh worksheet, opened with the shift if there is one."""
        columns = {"x": self.x, "y": self.sample.y}
        if self.sample.weights:
            columns["w"] = self.sample.weights
        sheet = Sheet(self._spelling(), self._values(), columns)
        if self.fit:
            for name, shown in zip(("M", "B_given"), coefficients(self.fit), strict=True):
                sheet.digits[name] = max(DIGITS, len(shown.as_tuple().digits))
            sheet.digits["B"] = DIGITS if self.shift else sheet.digits["B_given"]
        if self.shift:
            sheet.digits["origin"] = 60
            sheet.step(
                f"{self.given_x} is so far from zero that a calculator would lose the digits that "
                f"matter, so work in u, which has the same slope, and shift back at the end.",
                ["u = given_x - origin"],
            )
        return sheet

    def _values(self) -> dict[str, Fraction]:
        sums, centred = self.sums, self.sums.centred
        values = {"n": sums.w, "origin": self.shift, "zero": Fraction(0)}
        for name in ("x", "y", "xx", "xy", "yy"):
            values[f"sum_{name}"] = getattr(sums, name)
            values[f"mean_{name}"] = getattr(sums, name) / sums.w
        values |= {"Sxx": centred.xx, "Sxy": centred.xy, "Syy": centred.yy}
        if self.fit:
            values |= {
                "M": self.fit.slope,
                "B": self.fit.at(self.shift),
                "B_given": self.fit.intercept,
            }
        return values

    def _spelling(self) -> dict[str, str]:
        x, y, w = self.x_letter, self.y_letter, "w " if self.sample.weights else ""
        m, given_b = self.notation.slope_latex, self.notation.intercept_latex
        b = f"{given_b}'" if self.shift else given_b
        products = {"x": x, "y": y, "xx": f"{x}^2", "xy": f"{x} {y}", "yy": f"{y}^2"}
        return {
            **{f"sum_{name}": rf"\sum {w}{product}" for name, product in products.items()},
            **{f"mean_{name}": rf"\overline{{{product}}}" for name, product in products.items()},
            **{"Sxx": f"S_{{{x}{x}}}", "Sxy": f"S_{{{x}{y}}}", "Syy": f"S_{{{y}{y}}}"},
            **{"x": f"{x}_i", "y": f"{y}_i", "w": "w_i", "n": r"\sum w" if w else "n"},
            **{"m": m, "b": b, "M": m, "B": b, "B_given": given_b, "E": "E", "zero": "0"},
            **{"u": "u", "given_x": self.given_x, "origin": f"{self.given_x}_0"},
            "dE_dm": rf"\frac{{\partial E}}{{\partial {m}}}",
            "dE_db": rf"\frac{{\partial E}}{{\partial {b}}}",
        }

    def add_sums(self, sheet: Sheet, *names: str) -> None:
        terms = {name: f"Sum({self.weighted(SUM_TERMS[name])})" for name in names}
        if self.sample.weights and self.sample.fixed_intercept is None:
            terms = {"n": "Sum(w)", **terms}
        points = (
            "the one point" if len(self.sample) == 1 else f"the n = {len(self.sample):,} points"
        )
        sheet.step(
            f"Add up the columns of the table over {points}.",
            [f"{name} = {term.replace('Sum', 'Terms')}" for name, term in terms.items()],
            [f"{name} = {{{term}}} = {{{name}}}" for name, term in terms.items()],
        )

    def add_means(self, sheet: Sheet, *names: str) -> None:
        means = {f"mean_{name}": f"sum_{name}/n" for name in names}
        sheet.work_out("Divide each sum by n to get its mean, written with a bar.", means)

    def add_slope(self, sheet: Sheet, text: str, top: str, bottom: str) -> bool:
        """The step that divides. False if it cannot, because every x is the same."""
        sheet.let("top", top)
        sheet.let("bottom", bottom)
        if self.fit is None:
            sheet.step(
                "Every x is the same, so the number that the slope would be divided by is zero: "
                "the points lie on a vertical line, and no slope is best.",
                [f"{bottom} = 0"],
                [f"{bottom} = {{{bottom}}} = {{bottom}}"],
            )
            return False
        if not self.sums.centred.yy and not self.fit.is_fixed:
            text += " Every y is the same, so the top is zero and the line is flat."
        elif len(self.sample) == 2 and not self.fit.is_fixed:
            text += " With two points, this is the rise over the run between them."
        quotient = f"({top})/({bottom})"
        halfway = "" if top in sheet.values else " = {top/bottom}"
        sheet.step(text, [f"M = {quotient}"], [f"M = {{{quotient}}}{halfway} = {{M}}"])
        return True

    def close(self, sheet: Sheet) -> list[Step]:
        """Shift back, and end at the line."""
        if self.fit is None:
            return sheet.finish()
        if self.shift:
            text = f"Shift back from u to {self.given_x}: only the intercept changes."
            sheet.work_out(text, {"B_given": "B - M*origin"})
        names = ("M", "B_given" if self.shift else "B")
        steps = sheet.finish()
        x, y = (
            self.given_x,
            self.notation.response_latex.replace("y", self.y_letter),
        )
        terms = [f"{sheet.spelling[names[0]]} {x}", sheet.spelling[names[1]]]
        general = " + ".join(terms[::-1] if self.notation.intercept_first else terms)
        relation = "=" if all(map(sheet.is_exact, names)) else r"\approx"
        line = right_side(sheet.shown(names[0]), sheet.shown(names[1]), x, self.notation, latex)
        steps.append(Step("This is the line.", [f"{y} = {general}"], [f"{y} {relation} {line}"]))
        return [replace(steps[0], text=self.legend + steps[0].text), *steps[1:]]

    @property
    def legend(self) -> str:
        transforms = ((self.sample.x_transform, "x"), (self.sample.y_transform, "y"))
        named = [
            f"{axis.upper()} is {t.label(axis)}" for t, axis in transforms if not t.is_identity
        ]
        return f"Here {' and '.join(named)}. " if named else ""
