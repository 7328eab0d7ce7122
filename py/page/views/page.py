"""The whole page."""

from page.address import url_of
from page.state import State
from page.views import controls
from page.views.board import board
from page.views.elements import button, tag
from page.views.status import status

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from typing import Any

    from page.views.elements import Element, Node

TABS = (
    ("play", "Play", "playing"),
    ("analyze", "Analyze", "analyzing"),
    ("setup", "Set up", "setting_up"),
    ("puzzles", "Puzzles", "puzzling"),
    ("lab", "Lab", "lab"),
)


def page(state: State) -> "Element":
    if state.embed:
        leave = tag("a", "Full board", href=url_of(state), target="_blank", rel="noopener")
        panel: list[Node] = [
            _late("puzzling").main_button(state) if state.mode == "puzzles" else controls.stepping(state),
            leave,
        ]
    else:
        [panel] = [_late(module).panel(state) for name, _, module in TABS if name == state.view]
    notice = _notice(state)
    return tag(
        "div.page." + ("embed" if state.embed else state.view),
        tag("header.unseen", tag("h1", "Tic-tac-toe")) if state.embed else _header(state),
        tag(
            "main",
            status(state),
            tag(
                "div.table",
                board(state),
                _late("lab").position(state) if state.view == "lab" and not state.embed else None,
            ),
            tag("div.panel", *panel, id=state.view),
            tag("p.unseen", state.announcement, aria_live="polite"),
            tag("div.toast", None if state.dialog else notice),
        ),
        _late("dialogs").dialog(state, notice) if state.dialog else tag("dialog"),
    )


def _late(module: str) -> "Any":
    """A module of views, compiled only when it is first shown, so that the board comes up sooner."""
    return __import__("page.views." + module, None, None, ["*"])


def _header(state: State) -> "Element":
    tabs = [button(label, "choose_view", name, aria_current=name == state.view and "page") for name, label, _ in TABS]
    return tag(
        "header",
        tag("h1", "Tic-tac-toe"),
        tag("nav", *tabs, aria_label="Mode"),
        tag(
            "div.tools",
            button("Open", "show_dialog", "open", "quiet"),
            button("Share", "show_dialog", "share", "quiet"),
            button("Help", "show_dialog", "help", "quiet"),
        ),
    )


def _notice(state: State) -> "Element":
    kind, text = state.notice or ("", "")
    return tag(
        "div.notice." + kind,
        tag(
            "p.grow",
            tag("span", text, role="alert") if kind == "error" else text,
            aria_live=kind != "error" and "polite",
        ),
        button("Reload", "reload") if kind == "update" else None,
        controls.icon_button("close", "Dismiss", "dismiss") if kind else None,
    )
