"""The letters that a course uses for the line."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Notation:
    slope: str
    intercept: str
    intercept_first: bool = False
    response: str = "y"

    @property
    def response_latex(self) -> str:
        return _latex(self.response)

    @property
    def slope_latex(self) -> str:
        return _latex(self.slope)

    @property
    def intercept_latex(self) -> str:
        return _latex(self.intercept)


def _latex(symbol: str) -> str:
    return symbol.replace("₀", "_0").replace("₁", "_1").replace("ŷ", r"\hat{y}")


NOTATIONS = {
    "mx+b": Notation("m", "b"),
    "ax+b": Notation("a", "b"),
    "a+bx": Notation("b", "a", intercept_first=True),
    "b0+b1x": Notation("b₁", "b₀", intercept_first=True, response="ŷ"),
}
