"""The loop: something happens, the state changes, and the page, the engine and the address follow."""

from pyscript import config, document, window

from page import address, replies
from page.actions import catalog
from page.browser import dom, transfer
from page.browser.engine import Engine
from page.browser.keeping import AddressBar, Storage
from page.questions import settle
from page.state import State
from page.views.page import page

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from collections.abc import Callable


class App:
    def __init__(self) -> None:
        self.bar, self._storage = AddressBar(), Storage()
        self.engine = Engine(config["engine"]["bytes"], self.change)
        seed = 1 + int(window.Math.random() * 65536)
        self.state = self._storage.load(State(seed=seed, base=self.bar.base(), can_share=transfer.can_share()))
        self._alarm: tuple[str, int, int] | None = None
        self._screen = dom.Screen(document.getElementById("boot"), self._tell_engine_status)
        self.engine.start()
        self.follow_address()

    def follow_address(self) -> None:
        text = self.bar.read()
        state = address.follow(self.state, text) if text else self.state
        # A broken link stays in the address bar, for its owner to mend, until the board changes.
        is_broken = text and state.notice is not self.state.notice and state.notice is not None
        self.bar.link = address.link_of(state) if is_broken else text
        self._show(settle(state), False)

    def do(self, action: str, *arguments: str) -> None:
        self._show(catalog.perform(self.state, action, *arguments), action not in catalog.MINOR)

    def change(self, change: "Callable[[State], State]") -> None:
        """For what is not a named action: the engine's news, and the outcome of a copy or a download."""
        state = change(self.state)
        if state is not self.state:
            self._show(settle(state), bool(self.state.reading) and not state.reading)

    def _show(self, state: State, is_step: bool) -> None:
        before, self.state = self.state, state
        self.engine.follow(state.jobs)
        self.bar.write(address.link_of(state), is_step and not state.embed)
        had_focus = document.activeElement.tagName != "BODY"
        if replies.engine_status(state) != "ready":  # "ready" waits until all that the engine said is drawn.
            self._tell_engine_status()
        self._screen.draw(page(state))
        if state.dialog != before.dialog:
            dialog = document.querySelector("dialog")
            dialog.showModal() if state.dialog else dialog.close()
        if had_focus and not state.dialog and document.activeElement.tagName == "BODY":
            self.focus_cursor()  # The control that had the focus is gone.
        self._storage.save(state)
        self._set_alarm(replies.alarm(state))

    def _tell_engine_status(self) -> None:
        document.documentElement.setAttribute("data-engine", replies.engine_status(self.state))

    def focus_cursor(self) -> None:
        document.querySelector('.cell[tabindex="0"]').focus()

    def _set_alarm(self, alarm: tuple[str, int, int] | None) -> None:
        if alarm and alarm != self._alarm:
            window.setTimeout(lambda: self.do(alarm[0], "") if self._alarm is alarm else None, alarm[2])
        if alarm != self._alarm:
            self._alarm = alarm
