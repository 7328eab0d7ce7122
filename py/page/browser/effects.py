"""The buttons that act on the browser instead of the state."""

from pyscript import document, window

from page.actions.navigating import MOST_PASTED
from page.address import url_of
from page.browser import transfer
from page.browser.app import App

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def copy(app: App, form: str) -> None:
    text = url_of(app.state) if form == "link" else app.state.answer("write")[form]

    def done(is_copied: bool) -> None:
        refusal = "error", "The browser would not copy. Select the text above, and copy it yourself."
        changes = (
            {"notice": ("note", "Copied."), "uncopied": ""} if is_copied else {"notice": refusal, "uncopied": text}
        )
        app.change(lambda state: state.but(**changes))

    transfer.copy(text, done)


def share_sheet(app: App, _: str) -> None:
    transfer.share(url_of(app.state), lambda: copy(app, "link"))


def download(app: App, form: str) -> None:
    shape, written = app.state.shape, app.state.answer("write")
    name = f"tictactoe-{shape.rows}x{shape.cols}.{form}"
    if form == "png":
        transfer.save_png(name, written["svg"], lambda: _complain(app, "The browser would not draw a PNG. Try SVG."))
    else:
        transfer.save_text(name, written[form])


def open_file(app: App, file: "Any", size: str = "", k: str = "") -> None:
    transfer.read_base64(
        file,
        MOST_PASTED,
        lambda content: app.do("open_file", content, size, k),
        lambda: _complain(app, f"The browser could not read {file.name}."),
    )


def focus(_: App, element_id: str) -> None:
    element = document.getElementById(element_id)
    if element:
        folded = element.closest("details")
        if folded:
            folded.open = True
        element.focus()


def _complain(app: App, message: str) -> None:
    app.change(lambda state: state.complaining(message))


EFFECTS: "dict[str, Callable[[App, str], None]]" = {
    "copy": copy,
    "share_sheet": share_sheet,
    "download": download,
    "focus": focus,
    "restart_engine": lambda app, _: app.engine.retry(),
    "reload": lambda app, _: window.location.reload(),
}
