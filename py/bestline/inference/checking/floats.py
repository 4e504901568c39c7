"""A transform on floats, for checks that must try several quickly."""

import numpy as np

from bestline.arrays import Floats
from bestline.expressions.operations import OPERATIONS
from bestline.expressions.tree import Apply, Tree
from bestline.fitting.transforms import Transform


def transformed(transform: Transform, values: Floats) -> Floats:
    """Not finite where it is undefined."""
    with np.errstate(all="ignore"):
        return _evaluated(transform.forward.tree, values)


def steepness(transform: Transform, values: Floats) -> Floats:
    """What a small error in each value is multiplied by."""
    with np.errstate(all="ignore"):
        return np.abs(_evaluated(transform.forward.derivative("v").tree, values))


def _evaluated(tree: Tree, values: Floats) -> Floats:
    if not isinstance(tree, Apply):
        return values if isinstance(tree, str) else np.full_like(values, float(tree))
    operands = [_evaluated(operand, values) for operand in tree.operands]
    if tree.operation == "Group":
        return operands[0]
    return np.asarray(getattr(np, OPERATIONS[tree.operation].of_floats)(*operands))
