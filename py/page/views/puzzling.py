"""The Puzzles panel."""

from page.state import PUZZLE_LEVELS, State
from page.views import controls
from page.views.elements import button, select, tag

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from page.views.elements import Element, Node


def panel(state: State) -> "list[Node]":
    levels = [(number, f"{number} of {PUZZLE_LEVELS}") for number in range(1, PUZZLE_LEVELS + 1)]
    return [
        tag("div.row.wide", main_button(state), button("Another like this", "new_puzzle", state.puzzle_level)),
        controls.remark(_remark(state)),
        tag(
            "div.card",
            select("Difficulty", "new_puzzle", levels, state.puzzle_level),
            button("Open it in Analyze", "analyze_puzzle", enabled=state.goal),
        ),
        tag("div.card", controls.typed_move(state)),
    ]


def main_button(state: State) -> "Element":
    mark = (state.answer("judge") or {}).get("mark")
    if mark == "solved":
        return button("Next puzzle", "new_puzzle", state.puzzle_level + 1, "primary")
    return button("Try again", "undo", kind="primary") if mark == "wrong" else controls.hint_button(state)


def _remark(state: State) -> str:
    judgement = state.answer("judge")
    if judgement and judgement["mark"] != "right":
        return str(judgement["sentence"])
    return state.jobs["pose"].error if state.status("pose") == "refused" else controls.hint_text(state)
