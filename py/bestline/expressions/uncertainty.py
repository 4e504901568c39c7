"""The ± in a formula -> independent errors, each marked wherever it enters."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from bestline.errors import InputError
from bestline.expressions.tree import Apply, Tree, levels, names_in, substituted

MAX_ERRORS = 20
MAX_OPERATIONS = 300
_MAX_DEPTH = 120
# Apply(ERROR, (u, name)) has the value of u, and varies with the error of that name.
ERROR = "error"


@dataclass(frozen=True)
class Uncertain:
    """A formula, with those that it builds on written into it, so that shared errors cancel."""

    tree: Tree
    # Each error's standard uncertainty, as a formula. An error that has none here is zero.
    spreads: Mapping[str, Tree] = field(default_factory=dict)

    @property
    def nominal(self) -> Tree:
        return nominal(self.tree)

    @property
    def names(self) -> set[str]:
        """What the value and the uncertainty are worked out from."""
        return names_in(self.nominal).union(*map(names_in, self.spreads.values()))

    @property
    def size(self) -> int:
        """How many operations it takes."""
        trees = self.tree, *self.spreads.values()
        parts = (part for tree in trees for level in levels(tree) for part in level)
        return sum(part.operation != ERROR for part in parts)


def nominal(tree: Tree) -> Tree:
    """Without its uncertainties."""
    if not isinstance(tree, Apply):
        return tree
    if tree.operation in ("±", ERROR):
        return nominal(tree.operands[0])
    return Apply(tree.operation, tuple(map(nominal, tree.operands)))


def mark_errors(tree: Tree, own_name: str, earlier: Mapping[str, Uncertain]) -> Uncertain:
    """A name is one variable however often it appears, and its error is called by that name."""
    spreads: dict[str, Tree] = {}
    used = {name: earlier[name] for name in sorted(names_in(tree) & earlier.keys())}
    values = {name: each.nominal for name, each in used.items()}

    def declare(error: str, spread: Tree) -> None:
        if spreads.setdefault(error, spread) != spread:
            raise InputError("one value is given two different uncertainties.")

    def marked(part: Tree) -> Tree:
        match part:
            case Fraction():
                return part
            case str():
                return Apply(ERROR, (used[part].tree if part in used else part, part))
            case Apply("±", (value, spread)):
                inner = marked(value)
                error = value if isinstance(value, str) else f"{own_name} ±{len(spreads)}"
                declare(error, substituted(_absolute(nominal(spread), nominal(value)), values))
                return inner if isinstance(value, str) else Apply(ERROR, (inner, error))
        return Apply(part.operation, tuple(map(marked, part.operands)))

    for name in names_in(nominal(tree)) & used.keys():
        for error, spread in used[name].spreads.items():
            declare(error, spread)
    whole = Uncertain(marked(tree), spreads)
    if len(spreads) > MAX_ERRORS:
        raise InputError(f"it is over the limit of {MAX_ERRORS} uncertainties.")
    if whole.size > MAX_OPERATIONS or sum(1 for _ in levels(whole.tree)) > _MAX_DEPTH:
        raise InputError(
            f"with the formulas that it uses, it is nested too deep or is over the limit of "
            f"{MAX_OPERATIONS} operations."
        )
    return whole


def _absolute(spread: Tree, value: Tree) -> Tree:
    match spread:
        case Apply("%", (percent,)):
            return Apply("*", (Apply("abs", (value,)), Apply("/", (percent, Fraction(100)))))
    return spread
