"""The page's side of settling, as static/js/work.js does it."""

from tests.support import ask


class Work:
    def __init__(self, text, **settings):
        self.text, self.settings, self.memory, self.notices = text, settings, None, []

    def _settle(self, text, chosen, changes, **details):
        before = {"text": self.text, "settings": self.settings}
        details |= {"memory": self.memory} if self.memory else {}
        settings = {name: v for name, v in (self.settings | chosen).items() if v is not None}
        reply = ask(text, "settle", settings, before=before, changes=changes, **details)
        self.text, self.memory, self.notices = text, reply["memory"], reply["notices"]
        self.settings = {name: value for name, value in reply["settings"].items() if value != []}
        return self

    def type(self, at, added="", gone=0):
        text = self.text[:at] + added + self.text[at + gone :]
        return self._settle(text, {}, [], typed=[[at, gone, len(added)]])

    def paste(self, text):
        return self._settle(text, {}, ["new-data"])

    def choose(self, **chosen):
        return self._settle(self.text, chosen, list(chosen))

    @property
    def notice(self):
        return " ".join(notice["text"] for notice in self.notices)
