"""The whole page."""

from page.address import url_of
from page.state import State
from page.views import analyzing, controls, dialogs, lab, playing, puzzling, setting_up
from page.views.board import board
from page.views.elements import button, tag
from page.views.status import status

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from page.views.elements import Element, Node

TABS = (
    ("play", "Play", playing.panel),
    ("analyze", "Analyze", analyzing.panel),
    ("setup", "Set up", setting_up.panel),
    ("puzzles", "Puzzles", puzzling.panel),
    ("lab", "Lab", lab.panel),
)


def page(state: State) -> "Element":
    if state.embed:
        leave = tag("a", "Full board", href=url_of(state), target="_blank", rel="noopener")
        panel: list[Node] = [
            puzzling.main_button(state) if state.mode == "puzzles" else controls.stepping(state),
            leave,
        ]
    else:
        [panel] = [view(state) for name, _, view in TABS if name == state.view]
    notice = _notice(state)
    return tag(
        "div.page." + ("embed" if state.embed else state.view),
        tag("header.unseen", tag("h1", "Tic-tac-toe")) if state.embed else _header(state),
        tag(
            "main",
            status(state),
            tag("div.table", board(state), lab.position(state) if state.view == "lab" and not state.embed else None),
            tag("div.panel", *panel, id=state.view),
            tag("p.unseen", state.announcement, aria_live="polite"),
            tag("div.toast", None if state.dialog else notice),
        ),
        dialogs.dialog(state, notice),
    )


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
