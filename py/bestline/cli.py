"""The `bestline` command: the page's engine, for a terminal."""

import argparse
import io
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bestline.analysis import Answer
from bestline.errors import AmbiguityError, InputError
from bestline.exports.json_report import json_report
from bestline.exports.text_report import text_report
from bestline.reading.files.opening import open_bytes
from bestline.reading.limits import MAX_BYTES
from bestline.reading.values.numbers import form_of
from bestline.settings import CHOICES, ROW_NUMBER, Settings

_SECTIONS = ("points", "limits", "working")
# Each option sets the setting of the same name. Where there is no placeholder, it has choices.
_OPTIONS = {
    "reading": (
        ("x", "COL", "a header's text, a position counted from 1, or 'row' for the row number"),
        ("y", "COL", "a header's text, or a position counted from 1"),
        ("decimal", None, "the decimal mark, where a cell such as 1,200 is ambiguous"),
        ("date-order", None, "day or month first"),
        ("clock", None, "whether 12:30 is hours and minutes, or minutes and seconds"),
        ("separator", None, "what stands between the cells"),
        ("header", None, "whether the first row names the columns"),
        ("orientation", None, "whether x and y run down columns or along rows"),
    ),
    "fitting": (
        ("intercept", "B", "fix the intercept"),
        ("sigma-y", "COL", "the uncertainty of y"),
        ("sigma-x", "COL", "the uncertainty of x; with that of y, a York fit"),
        ("sigma-y-value", "S", "one uncertainty for every y"),
        ("sigma-x-value", "S", "one uncertainty for every x"),
        ("sigma-kind", None, "take uncertainties as given (the default), or rescale them"),
        ("weights", "COL|1/x|1/x2|1/y|1/y2", "relative weights"),
        ("method", None, "least squares by default"),
        ("variance-ratio", "R", "for Deming: var(x error) / var(y error), 1 by default"),
        ("x-transform", None, "fit against a function of x"),
        ("y-transform", None, "fit a function of y"),
    ),
    "results": (
        ("confidence", "LEVEL", "the level of every interval, 0.95 by default"),
        ("expected-slope", "M", "test the slope against this"),
        ("expected-intercept", "B", "test the intercept against this"),
        ("reading-sigma", "S", "a new reading's uncertainty, in a weighted fit"),
        ("reading-weight", "W", "a new reading's weight, in a weighted fit"),
        ("notation", None, "the letters of the equation"),
    ),
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bestline", description="Fit a straight line to data.")
    # argparse would take -1e-3 and "-5 -6" for options.
    parser._negative_number_matcher = re.compile(r"-[.,]?\d")
    add = parser.add_argument
    add("file", help="a CSV, TSV, TXT, DAT or .xlsx file, or - for standard input")
    add("--json", action="store_true", help="print JSON")
    add("--plot", metavar="OUT", type=Path, help="write the figure as SVG, PNG or PDF")
    for section in _SECTIONS:
        add(f"--{section}", action="store_true", help=f"add the {section}")
    groups = {title: parser.add_argument_group(title) for title in _OPTIONS}
    for title, options in _OPTIONS.items():
        for name, metavar, description in options:
            choices = CHOICES.get(name.replace("-", "_"))
            groups[title].add_argument(
                f"--{name}", metavar=metavar, choices=choices, help=description
            )
    add = groups["reading"].add_argument
    add("--sheet", metavar="NAME", help="a workbook's sheet, by name or position")
    add("--table", metavar="N", type=int, help="which of several tables; the largest by default")
    add("--x-range", nargs=2, metavar=("LO", "HI"), help="fit only this range of x")
    add("--exclude", metavar="ROW", type=int, action="append", help="leave a data row out")
    add("--include", metavar="ROW", type=int, action="append", help="put a summary row back")
    add = groups["results"].add_argument
    add("--predict", metavar="X", action="append", help="predict y at this x")
    add("--unknown", metavar='"Y Y ..."', dest="unknowns", action="append", help="find x from y")
    return parser


def _read(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None


def _run(options: dict[str, Any]) -> str:
    opened = open_bytes(_read(options.pop("file")), options.pop("sheet"))
    sections = [section for section in _SECTIONS if options.pop(section)]
    write, plot = json_report if options.pop("json") else text_report, options.pop("plot")
    options["x_from"], options["x_to"] = options.pop("x_range") or (None, None)
    options["decimal"] = options["decimal"] or opened.decimal
    for name in ("sigma_x", "sigma_y"):
        # A number that cannot be a position is one uncertainty for all.
        if options[name] and not options[name].isdecimal() and form_of(options[name]):
            options[f"{name}_value"] = options.pop(name)
    answer = Answer(opened.text, Settings.from_flat(options))
    report = write(answer.line, sections)
    if plot:
        from bestline.figures.files import write_figure

        write_figure(answer, plot)
    return report


def _explain(error: InputError) -> str:
    if not isinstance(error, AmbiguityError):
        return str(error)
    option = "--" + error.setting.replace("_", "-")
    answers = (
        f"  {option} {'row' if choice.value == ROW_NUMBER else choice.value}: {choice.label}"
        for choice in error.choices
    )
    return "\n".join([f"{error} Say what to do with:", *answers])


def main(arguments: Sequence[str] | None = None) -> int:
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    try:
        print(_run(vars(_parser().parse_args(arguments))))
    except InputError as error:
        print(f"bestline: {_explain(error)}", file=sys.stderr)
        return 2
    return 0
