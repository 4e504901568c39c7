"""A sum of multiples of exact columns, such as the residuals, worked out only where it is read."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bestline.exact import Column


@dataclass(frozen=True)
class Combination:
    """constant + Σ factor × column."""

    terms: Sequence[tuple[Fraction, Column]]
    constant: Fraction = Fraction(0)

    @classmethod
    def of(cls, column: Column) -> "Combination":
        return cls([(Fraction(1), column)])

    def __len__(self) -> int:
        return len(self.terms[0][1])

    def __getitem__(self, index: int) -> Fraction:
        return sum((factor * column[index] for factor, column in self.terms), self.constant)
