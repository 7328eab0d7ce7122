"""Share, Open and Help."""

from page.address import url_of
from page.keys import SHORTCUTS
from page.state import State
from page.views.controls import icon_button
from page.views.elements import button, checkbox, field, row, tag

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from page.views.elements import Element, Node

TITLES = {"share": "Share", "open": "Open a position", "help": "How to play"}
KEYS = (
    ("Arrows", "On the board, go from cell to cell. Elsewhere, ← and → step through the moves"),
    ("Enter", "Play the cell"),
    ("Esc", "Close, or unselect"),
)


def dialog(state: State, notice: "Node") -> "Element":
    body = {"share": _share, "open": _open, "help": _help}[state.dialog](state)
    heading = row(tag("h2.grow", TITLES[state.dialog], id="dialog-title"), icon_button("close", "Close", "show_dialog"))
    return tag(
        "dialog",
        tag("div.stack", heading, tag("div.stack", *body, id=state.dialog), notice),
        aria_labelledby="dialog-title",
    )


def _share(state: State) -> "list[Node]":
    ready = state.answer("write")
    forms = (("text", "Text"), ("python", "Python list"), ("emoji", "Emoji"), ("embed", "Embed code"))
    files = (("svg", "SVG picture"), ("png", "PNG picture"), ("sgf", "SGF game"))
    with_values = checkbox(
        "Put the move values in the picture", "flip_picture_values", "", state.picture_values is not None
    )
    return [
        field("Link", value=url_of(state), readonly=True),
        row(
            button("Copy link", "copy", "link", "primary", autofocus=True),
            button("Share…", "share_sheet") if state.can_share else None,
        ),
        tag("h3", "Copy as"),
        row(*[button(label, "copy", form, enabled=ready) for form, label in forms]),
        tag("h3", "Download"),
        row(*[button(label, "download", form, enabled=ready) for form, label in files]),
        with_values if state.answer("analyze") else tag("small", "In Analyze, a picture can show the move values too."),
        tag("small", "These work once the engine is running.") if state.engine != "ready" else None,
        tag("textarea", readonly=True, rows=5, value=state.uncopied, aria_label="Text to copy")
        if state.uncopied
        else None,
    ]


def _open(state: State) -> "list[Node]":
    entry = tag(
        "textarea",
        name="text",
        rows=7,
        value=state.draft,
        placeholder="XO.\n.X.\nO..",
        spellcheck="false",
        autofocus=True,
    )
    return [
        tag(
            "form.stack",
            tag("label.stack", "Paste a grid, a list, moves, SGF or a link", entry),
            tag(
                "div.row.sizes",
                field("Size (optional)", name="size", placeholder="15x15"),
                field("In a row (optional)", name="k", placeholder="5", inputmode="numeric"),
            ),
            row(tag("button.primary", "Open it"), tag("p", "Reading…") if state.reading else None),
            tag("label.stack", "Or choose a file", tag("input", type="file", data_file=True)),
            data_submit="open",
        ),
        tag("small", "You can also paste, or drop a file, anywhere on the page."),
    ]


def _help(state: State) -> "list[Node]":
    keys = list(KEYS) + [(key, meaning) for key, meaning, _, _ in SHORTCUTS]
    return [
        tag(
            "p", f"X moves first. The first to get {state.shape.k} or more in a row, across, down or diagonally, wins."
        ),
        tag("p", "“Win in 2” is proved, and counts the winner's own moves. Whatever is not proved says so."),
        tag("h3", "Keys"),
        tag("dl.keys", *[tag("div", tag("dt", tag("kbd", key)), tag("dd", meaning)) for key, meaning in keys]),
        checkbox("Use the single-key shortcuts", "flip_shortcuts", "", state.shortcuts),
    ]
