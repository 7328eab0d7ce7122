"""The Puzzles panel."""

from page.state import PUZZLE_LEVELS, State
from page.views import controls
from page.views.elements import button, select, tag

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from page.views.elements import Node


def panel(state: State) -> "list[Node]":
    judgement, level = state.answer("judge"), state.puzzle_level
    mark = judgement["mark"] if judgement else ""
    text = state.jobs["pose"].error if state.status("pose") == "refused" else controls.hint_text(state)
    if mark == "solved":
        main = button("Next puzzle", "new_puzzle", level + 1, "primary")
    elif mark == "wrong":
        main = button("Try again", "retry_puzzle", kind="primary")
    else:
        main = controls.hint_button(state)
    levels = [(number, f"{number} of {PUZZLE_LEVELS}") for number in range(1, PUZZLE_LEVELS + 1)]
    return [
        tag("div.row.wide", main, button("Another like this", "new_puzzle", level)),
        controls.remark(judgement["sentence"] if mark in ("solved", "wrong") else text),
        tag(
            "div.card",
            select("Difficulty", "new_puzzle", levels, level),
            button("Open it in Analyze", "analyze_puzzle", enabled=state.goal),
        ),
        tag("div.card", controls.typed_move(state)),
    ]
