"""The predictions and unknowns that were typed. A bad one never hides the others."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bestline.errors import InputError, quoted
from bestline.expressions.arithmetic import DomainError
from bestline.inference.prediction import Prediction, Predictor, Unknown
from bestline.reading.unknowns import as_row, read_dilution
from bestline.reading.values.variable import Variable
from bestline.settings.queries import UnknownRow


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


def unknowns(typed: Sequence[str | UnknownRow], predictor: Predictor, y: Variable) -> list[Unknown]:
    """One that cannot be read has no readings, and its note says why."""
    found = []
    for row in map(as_row, typed):
        try:
            found.append(replace(_solved(row, predictor, y), name=row.name))
        except InputError as error:
            found.append(Unknown((), None, note=str(error), name=row.name))
    if found and not any(each.readings for each in found):
        raise InputError(found[0].note)
    return found


def _solved(row: UnknownRow, predictor: Predictor, y: Variable) -> Unknown:
    with _quoting(row.readings):
        found = predictor.solve(tuple(y.read_all(row.readings, "An unknown's reading")))
    return replace(found, dilution=read_dilution(row.dilution, y)) if row.dilution else found


@contextmanager
def _quoting(text: str) -> Iterator[None]:
    try:
        yield
    except DomainError as fault:
        raise InputError(f"{quoted(text)} cannot be transformed: {fault.reason}.") from None
