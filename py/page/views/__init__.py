"""Pure functions from the state to a tree of elements."""
