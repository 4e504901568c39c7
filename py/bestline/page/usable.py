"""A setting that cannot be used is ignored, with a message, so that the rest still gives a line."""

from collections.abc import Callable
from dataclasses import dataclass

from bestline.analysis import Answer
from bestline.errors import AmbiguityError, HiddenLineError, InputError, RowsError, SettingsError
from bestline.reading.selection.columns import find_column
from bestline.settings import GROUPS, Refers, Setting, Settings
from bestline.settings.references import Flat, columns_in, referring

Trial = Callable[[Answer], object]


@dataclass(frozen=True)
class Ignored:
    names: tuple[str, ...]
    reason: str


def usable(answer: Answer, flat: Flat) -> tuple[Settings, list[Ignored]]:
    ignored: list[Ignored] = []
    for groups, trial in ((("selection", "model"), _fit), (("queries",), _queries)):
        boxes = [each.name for group in groups for each in GROUPS[group] if _is_typed(each)]
        while error := _fault(answer, flat, trial):
            if not (names := _at_fault(answer, flat, trial, error, boxes)):
                return Settings.from_flat(flat), ignored
            ignored.append(Ignored(names, str(error)))
            flat = _without(flat, names)
    return Settings.from_flat(flat), ignored


def _is_typed(declared: Setting) -> bool:
    # Other settings point at the formulas' columns, and a formula shows its own mistake.
    is_formula = declared.name == "formulas"
    return (
        not is_formula
        and declared.kind in (str, str | None, tuple[str, ...])
        and not declared.allowed
    )


def _fit(answer: Answer) -> object:
    # Among several lines, a fault in the settings would pass for each line's own.
    try:
        _ = answer.lines[0].sample
    except SettingsError:
        raise
    except InputError:
        pass
    return answer.fit


def _queries(answer: Answer) -> object:
    return answer.line.parameters, answer.line.predictor


def _without(flat: Flat, names: tuple[str, ...]) -> Flat:
    return {name: value for name, value in flat.items() if name not in names}


def _fault(answer: Answer, flat: Flat, trial: Trial) -> InputError | None:
    settings = Settings.from_flat(flat)
    try:
        trial(answer.with_settings(settings))
    except HiddenLineError:
        pass
    except InputError as error:
        return error
    return None


def _at_fault(
    answer: Answer,
    flat: Flat,
    trial: Trial,
    error: InputError,
    boxes: list[str],
) -> tuple[str, ...]:
    """The settings that the error names, or else the box without which it goes away."""
    if isinstance(error, SettingsError):
        return tuple(name for name in error.names if name in flat)
    if isinstance(error, AmbiguityError | RowsError):
        return ()
    if gone := _without_a_column(answer, flat, error):
        return gone
    for name in filter(flat.__contains__, boxes):
        other = _fault(answer, _without(flat, (name,)), trial)
        if str(other) != str(error) and not isinstance(other, AmbiguityError):
            return (name,)
    return ()


def _without_a_column(answer: Answer, flat: Flat, error: InputError) -> tuple[str, ...]:
    """The setting whose column the text no longer has. For x and y, no other column would do."""
    for name, value in referring(_without(flat, ("x", "y")), Refers.COLUMN).items():
        try:
            table = answer.with_settings(Settings.from_flat(flat)).table
        except InputError:
            return ()
        try:
            for column in columns_in(name, value):
                find_column(table, column)
        except InputError as fault:
            if str(fault) == str(error):
                return (name,)
    return ()
