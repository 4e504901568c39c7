"""Answer the page's requests, keeping the last analysis so that nothing is worked out twice."""

import json
from contextlib import AbstractContextManager
from dataclasses import fields, is_dataclass
from typing import Any

from bestline.analysis.answer import Answer
from bestline.apps.page.protocol import KINDS, Ignored
from bestline.language.errors import HiddenLineError, InputError, SettingsError
from bestline.language.locales import ENGLISH, format_of, in_locale, read_catalogue
from bestline.language.numbers import rounding_to
from bestline.settings import Settings
from bestline.settings.changes import Flat, without

# The parts of the result that say how the data was read, and ask about it.
_OPEN_IN_RESULT = {"reading", "message", "ignored"}


class Session:
    def __init__(self) -> None:
        self._answer = Answer.of("", Settings())
        self._judged: tuple[str, Flat] | None = None
        self._usable: tuple[Settings, list[Ignored]] = Settings(), []
        self._format, self._catalogue = format_of(None), ENGLISH

    def handle(self, message: str, text: str | None = None) -> str:
        """`text` is the data, sent only when it has changed. Bad input becomes a 'problem'."""
        request = json.loads(message)
        if text is not None and text != self._answer.text:
            self._answer = Answer.of(text, self._answer.settings)
        try:
            with self._in_locale(request["settings"].get("locale") or request.get("locale")):
                reply = self._reply_in_locale(request)
        except InputError as error:
            return _to_json({"problem": str(error)})
        return _encoded(reply)

    def _in_locale(self, tag: object) -> AbstractContextManager[None]:
        """The locale to write in. A tag that is no text is refused later, with the settings."""
        tag = tag if isinstance(tag, str) else None
        if self._format != format_of(tag):
            self._format = format_of(tag)
            self._forget()
        return in_locale(tag, self._catalogue)

    def _forget(self) -> None:
        """Drop what was worked out, since it holds messages and numbers in the old locale."""
        self._answer, self._judged = Answer.of(self._answer.text, Settings()), None

    def _reply_in_locale(self, request: Any) -> Any:
        """The browser's locale serves until the user picks one, and never enters the work."""
        browser = {"locale": request.get("locale")}
        if not browser["locale"] or "locale" in request["settings"]:
            return self._reply(request)
        for state in (request, request.get("before", {})):
            if "settings" in state:
                state["settings"] = browser | state["settings"]
        reply = self._reply(request)
        if "settings" in reply:
            reply["settings"] = {n: v for n, v in reply["settings"].items() if n not in browser}
        return reply

    def _reply(self, request: Any) -> Any:
        if request["kind"] == "settle":
            return KINDS["settle"].handler(self._answer, request)
        self._take_settings(request)
        with rounding_to(self._answer.settings.display.rounding):
            return self._reply_unless_hidden(request)

    def _reply_unless_hidden(self, request: Any) -> Any:
        name, kind = request["kind"], KINDS[request["kind"]]
        handler = kind.handler
        is_open = kind.is_open or (name in ("figure", "targets") and request["name"] == "guess")
        if is_open or not self._answer.settings.model.hide_best:
            return handler(self._answer, request)
        # `Line.fit` refuses while the line is hidden, but sums and means would give it away too.
        if name != "result":
            raise HiddenLineError
        parts = handler(self._answer, request).items()
        return {key: part if key in _OPEN_IN_RESULT else None for key, part in parts}

    def _take_settings(self, request: Any) -> None:
        if "changes" in request or "version" in request:
            request["settings"] = KINDS["settle"].handler(self._answer, request)["settings"]
        if self._judged != (judged := (self._answer.text, request["settings"])):
            self._usable, self._judged = _usable(self._answer, request["settings"]), judged
        settings, request["ignored"] = self._usable
        self._answer = self._answer.with_settings(settings)

    def open_file(
        self, content: bytes, sheet: str = "", encoding: str = "", locale: str = ""
    ) -> str:
        """The file's text becomes the data, so the page need not send it back."""
        from bestline.reading.files.opening import open_bytes

        try:
            with self._in_locale(locale):
                opened = open_bytes(content, sheet or None, encoding or None, locale)
        except InputError as error:
            return _to_json({"problem": str(error)})
        self._answer = Answer.of(opened.text, Settings())
        reply = _as_dict(opened)
        reply["attached"] = reply.pop("text")
        return _encoded(reply)

    def use_catalogue(self, mo: bytes) -> None:
        """Speak another language."""
        self._catalogue = read_catalogue(mo)
        self._forget()


def _usable(answer: Answer, flat: Flat) -> tuple[Settings, list[Ignored]]:
    """The settings without those that cannot be used, so that the rest still give a line."""
    ignored: list[Ignored] = []
    while True:
        settings = Settings.from_flat(flat)
        error = _settings_error(answer.with_settings(settings))
        if not (names := tuple(name for name in (error.names if error else ()) if name in flat)):
            return settings, ignored
        ignored.append(Ignored(names, str(error)))
        flat = without(flat, names)


def _settings_error(answer: Answer) -> SettingsError | None:
    # The first line is asked by itself, as among several a fault would pass for each line's own.
    for trial in (
        lambda: answer.settings.display.rounding,
        lambda: answer.lines[0].sample,
        lambda: (answer.line.parameters, answer.line.predictor, answer.line.significance),
        lambda: answer.line.prediction_confidence,
    ):
        try:
            trial()
        except SettingsError as error:
            return error
        except InputError:
            pass
    return None


def _encoded(reply: Any) -> str:
    attached = [reply.pop("attached")] if "attached" in reply else []
    return "\n".join([_to_json(reply), *attached])


def _to_json(view: object) -> str:
    return json.dumps(view, default=_as_dict, allow_nan=False)


def _as_dict(value: object) -> dict[str, Any]:
    if not is_dataclass(value):
        raise TypeError(type(value))
    return {field.name: getattr(value, field.name) for field in fields(value)}
