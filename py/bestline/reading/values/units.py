"""Units: telling one from a word, and finding one in a header."""

import re

CURRENCY_SIGNS = "$£€¥₹₩₽₺₪₫฿¢"
CURRENCY_CODES = "USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|SEK|NOK|DKK|PLN|BRL"

_PREFIXED = "m|g|s|A|K|N|J|W|V|C|F|T|H|L|l|M|S|B|Pa|Hz|Ω|Ω|[oO]hms?|mol|eV|Wh|Ah|bar|rad|cal|Bq|Gy"
_WORDS = (
    "sec|min|h|hr|d|day|wk|week|month|yr|year|second|minute|hour|in|inch|inches|ft|feet|yd|mi|mile"
    "|lb|oz|gal|mph|kph|psi|atm|torr|mmhg|rpm|ppm|ppb|db|deg|degc|degree|abs|au|lx|lux|count|cc|kg"
    "|gram|meter|metre|volt|amp|newton|kr|zł"
)
_ONE = rf"(?:[pnµμumcdhkMG]?(?:{_PREFIXED})|(?i:(?:{_WORDS})s?)|[°º][CFK]?|[℃℉%‰])"
_POWER = r"(?:\^?-?\d|[⁻¹²³]+)?"
_KNOWN = (
    rf"(?:1?/)?{_ONE}{_POWER}(?:[/·*]{_ONE}{_POWER}){{0,3}}|[{CURRENCY_SIGNS}]|{CURRENCY_CODES}"
)
_IN_BRACKETS = re.compile(r"(.*\S)\s*[(\[]([^()\[\]]{1,20})[)\]]")
_AFTER_MARK = re.compile(r"(.*\S)(?: ?/ ?|, | in |_)(\S{1,12})")


def is_known_unit(text: str) -> bool:
    return bool(re.fullmatch(_KNOWN, text))


def is_currency(unit: str) -> bool:
    return any(sign in unit for sign in CURRENCY_SIGNS) or unit in CURRENCY_CODES.split("|")


def unit_key(unit: str) -> str:
    """One spelling for 'kg', 'KG' and 'kgs', which still tells mW from MW."""
    unit = unit.rstrip(".").replace("μ", "µ").replace("º", "°").replace(" ", "")
    if len(unit) > 2 and "/" not in unit:
        unit = unit.removesuffix("s")
    keeps_case = len(unit) == 1 or (len(unit) <= 3 and unit[:1] in "mM" and unit.lower() != "min")
    return unit[:1] + unit[1:].lower() if keeps_case else unit.lower()


def split_heading(heading: str) -> tuple[str, str]:
    """'Mass (g)' and 'Mass / g' are the name 'Mass' and the unit 'g'."""
    if len(heading) <= 200:
        if (match := _IN_BRACKETS.fullmatch(heading)) and match[1].lower() not in ("ln", "log"):
            return match[1], match[2]
        if (match := _AFTER_MARK.fullmatch(heading)) and is_known_unit(match[2]):
            return (heading, "") if is_known_unit(heading) else (match[1], match[2])
    return heading, ""
