"""Everything that can happen, each a pure function from a state and an argument to the next state."""
