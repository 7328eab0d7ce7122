"""Brings the DOM in line with a view's tree, touching only what changed. Text is only ever set as text."""

from pyscript import document

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from typing import Any

    from page.views.elements import Attributes, Node

SVG = "http://www.w3.org/2000/svg"
CONTROLS = ("input", "select", "textarea")


class Mounted:
    """A node of the tree, and the DOM node that shows it."""

    def __init__(self, node: "Node", followed: "list[Any]", in_svg: bool = False) -> None:
        self.node, self.in_svg = node, in_svg
        self.children: list[Mounted] = []
        if not isinstance(node, tuple):
            self.dom = document.createTextNode(node or "")
            return
        name = node[0]
        self.dom = document.createElementNS(SVG, name) if in_svg or name == "svg" else document.createElement(name)
        self.node = name, {}, ()
        self.update(node, followed)

    def update(self, node: "Node", followed: "list[Any]") -> None:
        """Elements that newly ask to be in view (`data-follow`) are added to `followed`."""
        old = self.node
        if node is old or node == old:
            return
        if not isinstance(node, tuple) and not isinstance(old, tuple):
            self.dom.data = node or ""
        elif isinstance(node, tuple) and isinstance(old, tuple) and _is_same_element(old, node):
            self._update_children(node[2], followed, self.in_svg or node[0] == "svg")
            self._update_attributes(node[0], old[1], node[1], followed)
        else:
            fresh = Mounted(node, followed, self.in_svg)
            self.dom.replaceWith(fresh.dom)
            self.dom, self.children = fresh.dom, fresh.children
        self.node = node

    def _update_children(self, nodes: "Any", followed: "list[Any]", in_svg: bool) -> None:
        for child, node in zip(self.children, nodes):
            child.update(node, followed)
        while len(self.children) > len(nodes):
            self.children.pop().dom.remove()
        added = [Mounted(node, followed, in_svg) for node in nodes[len(self.children) :]]
        if added:
            self.dom.append(*[child.dom for child in added])
            self.children += added

    def _update_attributes(self, tag: str, old: "Attributes", new: "Attributes", followed: "list[Any]") -> None:
        changes = [(name, value) for name, value in new.items() if value != old.get(name)]
        for name, value in changes + [(name, None) for name in old if name not in new]:
            if name == "style":
                self.dom.style.cssText = value or ""  # The content security policy forbids the attribute.
            elif name == "checked":
                self.dom.checked = bool(value)
            elif name == "value" and tag in CONTROLS:
                self.dom.value = "" if value is None else str(value)
            elif value is not None and value is not False:
                self.dom.setAttribute(name, "" if value is True else str(value))
                if name == "data-follow":
                    followed.append(self.dom)
            elif name in old:
                self.dom.removeAttribute(name)
        if tag == "select":
            self.dom.value = str(new["value"])  # Its options may have changed under the same value.


def _is_same_element(old: "Any", new: "Any") -> bool:
    return bool(old[0] == new[0] and (not old[1] or old[1].get("id") == new[1].get("id")))


def bring_into_view(element: "Any") -> None:
    """Scroll the nearest scroller, and never the page, so that `element` shows."""
    scroller = element.closest(".scroller")
    inner, outer = element.getBoundingClientRect(), scroller.getBoundingClientRect()
    if inner.top < outer.top or inner.bottom > outer.bottom:
        scroller.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2
    if inner.width < outer.width and (inner.left < outer.left or inner.right > outer.right):
        scroller.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2
