"""The actions by name, as elements (`data-do`), keys and alarms refer to them."""

from page.actions import editing, experimenting, moving, navigating, studying
from page.questions import settle
from page.state import State

MODULES = (moving, editing, studying, experimenting, navigating)

# These adjust the place in the browser's history; any other change of the link is a step that Back undoes.
MINOR = ("go_to", "step", "toggle", "computer_move", "trace_step", "trace_tick", "trace_skip", "trace_stop")


def perform(state: State, name: str, *arguments: str) -> State:
    [action] = [getattr(module, name) for module in MODULES if hasattr(module, name)]
    return settle(action(state, *arguments))
