"""The predictions and unknowns that were typed. A bad one never hides the others."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bestline.errors import InputError, quoted
from bestline.expressions.arithmetic import DomainError
from bestline.inference.prediction import Prediction, Predictor, Unknown
from bestline.reading.unknowns import as_row, read_dilution
from bestline.reading.values.variable import Origin, Variable
from bestline.settings.queries import Queries, UnknownRow


def predictions(typed: Sequence[str], predictor: Predictor, x: Variable) -> list[Prediction]:
    found = []
    for text in typed:
        try:
            with _quoting(text):
                found.append(predictor.predict(x.read(text, "The x to predict at")))
        except InputError as error:
            found.append(Prediction(None, note=str(error)))
    if found and all(each.x is None for each in found):
        raise InputError(found[0].note)
    return found


def unknowns(queries: Queries, predictor: Predictor, y: Variable) -> list[Unknown]:
    """One that cannot be read has no readings, and its note says why."""
    if queries.raw_readings and queries.unknowns and not y.origin:
        raise InputError("Raw readings need a y that is computed from one column.")
    origin, found = y.origin if queries.raw_readings else None, []
    for row in map(as_row, queries.unknowns):
        try:
            found.append(replace(_solved(row, predictor, y, origin), name=row.name))
        except InputError as error:
            found.append(Unknown((), None, note=str(error), name=row.name))
    if found and not any(each.readings for each in found):
        raise InputError(found[0].note)
    return found


def _solved(row: UnknownRow, predictor: Predictor, y: Variable, origin: Origin | None) -> Unknown:
    with _quoting(row.readings):
        readings = (origin.raw if origin else y).read_all(row.readings, "An unknown's reading")
        found = predictor.solve(tuple(map(origin.carry, readings) if origin else readings))
    return replace(found, dilution=read_dilution(row.dilution, y)) if row.dilution else found


@contextmanager
def _quoting(text: str) -> Iterator[None]:
    try:
        yield
    except DomainError as fault:
        raise InputError(f"{quoted(text)} cannot be transformed: {fault.reason}.") from None
