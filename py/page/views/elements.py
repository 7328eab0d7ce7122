"""The trees that views return, and the few controls that they all use.

An element is `(tag, attributes, children)`. A string is always text, never markup. None holds a place, so that what
follows it keeps its identity, and the focus, when something comes or goes.
"""

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    Attributes = Mapping[str, object]
    Element = tuple[str, Attributes, Sequence["Node"]]
    Node = Element | str | None


def tag(selector: str, *children: "Node", **attributes: object) -> "Element":
    """`tag("p.note", "text", aria_live="polite")`. An attribute that is None or False is left out."""
    name, _, classes = selector.partition(".")
    named = {key.rstrip("_").replace("_", "-"): value for key, value in attributes.items()}
    if classes:
        named["class"] = classes.replace(".", " ")
    return name, named, children


def button(
    label: "Node", action: str, argument: object = "", kind: str = "", enabled: object = True, **attributes: object
) -> "Element":
    """A button that is not `enabled` stays focusable: disabling the focused one would throw the keyboard out."""
    disabled = None if enabled else "true"
    return tag(
        "button." + kind, label, type="button", data_do=action, data_with=argument, aria_disabled=disabled, **attributes
    )


def toggle(label: "Node", action: str, argument: str, is_on: bool, enabled: object = True) -> "Element":
    return button(label, action, argument, "", enabled, aria_pressed="true" if is_on else "false")


def checkbox(label: str, action: str, argument: str, is_on: bool) -> "Element":
    return tag("label.check", tag("input", type="checkbox", checked=is_on, data_flip=action, data_with=argument), label)


def select(label: str, action: str, options: "Iterable[tuple[object, str]]", chosen: object) -> "Element":
    choices = [tag("option", text, value=value) for value, text in options]
    menu = tag("select", *choices, id=action, data_choose=action, value=chosen)
    return tag("div.field", tag("label", label, for_=action), menu)


def field(label: str, **attributes: object) -> "Element":
    return tag("label.field", tag("span", label), tag("input", autocomplete="off", **attributes))


def row(*children: "Node") -> "Element":
    return tag("div.row", *children)


def table(caption: str, headings: "Iterable[str]", rows: "Iterable[Sequence[Node]]") -> "Element":
    """The first cell of each row heads it. A wide table scrolls by itself, not with the page."""
    head = tag("thead", tag("tr", *[tag("th", heading, scope="col") for heading in headings]))
    body = [tag("tr", tag("th", cells[0], scope="row"), *[tag("td", cell) for cell in cells[1:]]) for cells in rows]
    return scroller(caption, tag("table", head, tag("tbody", *body)))


def scroller(label: str, content: "Node", kind: str = "") -> "Element":
    return tag("div.scroller." + kind, content, role="group", aria_label=label, tabindex=0)


def number(count: int) -> str:
    return f"{count:,}"
