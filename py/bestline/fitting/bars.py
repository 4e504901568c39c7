"""Error bars as they are drawn: on the scale of the fit, whether or not they weight it."""

from dataclasses import dataclass

from bestline.exact import Column
from bestline.expressions.arithmetic import DomainError
from bestline.fitting.data import Data, FitOptions, PointsError
from bestline.fitting.transforms import Transform


@dataclass(frozen=True)
class Bars:
    """How far each point's bars reach to either side of it."""

    x: Column | None
    y: Column | None

    @classmethod
    def of(cls, data: Data, options: FitOptions) -> "Bars":
        return cls(
            _carried(data.sigma_x, data.x, options.x_transform, "x"),
            _carried(data.sigma_y, data.y, options.y_transform, "y"),
        )

    def __bool__(self) -> bool:
        return bool(self.x or self.y)


def _carried(
    sigma: Column | None, values: Column, transform: Transform, axis: str
) -> Column | None:
    if not sigma:
        return None
    if sigma.low < 0:
        negative = [index for index, size in enumerate(sigma.numerators) if size < 0]
        raise PointsError(f"the uncertainty of {axis} is negative", negative)
    if transform.is_identity:
        return sigma
    try:
        return sigma.times(transform.forward.derivative("v").over({"v": values})).sizes()
    except DomainError as fault:
        problem = f"the uncertainty of {axis} cannot be carried through the transform"
        raise PointsError(problem, fault.rows) from None
