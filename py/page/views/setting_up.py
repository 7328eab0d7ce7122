"""The Set up panel."""

from page.state import State
from page.views import controls
from page.views.elements import button, row, tag, toggle

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from page.views.elements import Node

BRUSHES = (("cycle", "X, O, empty"), ("X", "X"), ("O", "O"), (".", "Erase"))


def panel(state: State) -> "list[Node]":
    check = state.answer("check")
    problems = check["problems"] if check else []
    is_possible = check and not problems
    brushes = [toggle(label, "choose_brush", brush, state.brush == brush) for brush, label in BRUSHES]
    return [
        tag("div.row.wide", *brushes, role="group", aria_label="What a click places"),
        tag("div", *[tag("p.problem", problem["message"]) for problem in problems], aria_live="polite"),
        button("Swap X and O", "swap_marks", kind="primary") if check and check["swap_mends"] else None,
        tag(
            "div.row.wide",
            button("Analyze it", "choose_view", "analyze", "primary" if is_possible else "", is_possible),
            button("Play from here", "play_from_here", enabled=is_possible and not state.is_over),
        ),
        button("Show a game that gets here", "show_game", enabled=is_possible and check["game"]),
        tag("div.card", controls.size(state), row(controls.turning(), button("Clear", "new_game"))),
        tag("div.card", controls.typed_move(state)),
    ]
