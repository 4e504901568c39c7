"""The Python library. The package itself offers these names."""

from bestline.errors import InputError
from bestline.library.functions import fit, fit_file
from bestline.library.lines import Lines
from bestline.library.result import Result
from bestline.library.totals import fit_totals

__all__ = ["InputError", "Lines", "Result", "fit", "fit_file", "fit_totals"]
