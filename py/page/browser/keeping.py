"""Where the state outlives the page: the address bar, and local storage. Either may refuse."""

from pyscript import window

from page import memory
from page.browser.bridge import attempt, long_text
from page.state import State

RETRY_MILLISECONDS = 1000


class AddressBar:
    def __init__(self) -> None:
        self.link = ""
        self._is_behind = False

    def read(self) -> str:
        return long_text(lambda: window.location.hash).lstrip("#")

    def base(self) -> str:
        return f"{window.location.origin}{window.location.pathname}#"

    def write(self, link: str, is_step: bool) -> None:
        """`is_step` gives the link an entry of its own in the history."""
        if link != self.link:
            self.link = link
            self._put(is_step)

    def _put(self, is_step: bool) -> None:
        attempt("history", "pushState" if is_step else "replaceState", None, "", "#" + self.link)
        # Browsers ration these calls: some throw, and some ignore them.
        if self.read() != self.link and not self._is_behind:
            self._is_behind = True
            window.setTimeout(self._catch_up, RETRY_MILLISECONDS)

    def _catch_up(self) -> None:
        self._is_behind = False
        self._put(False)


class Storage:
    """Its key holds the site's folder, so that two copies under one origin keep their own."""

    def __init__(self) -> None:
        self._key = "tictactoe:" + window.URL.new(".", window.location.href).pathname
        self._saved = ""

    def load(self, state: State) -> State:
        text = attempt("localStorage", "getItem", self._key)
        state = memory.recall(state, text) if isinstance(text, str) else state
        self._saved = memory.remembered(state)
        return state

    def save(self, state: State) -> None:
        text = memory.remembered(state)
        if text != self._saved and not state.embed:
            self._saved = text
            attempt("localStorage", "setItem", self._key, text)  # If refused, the page works, and forgets.
