"""Values in the words that people see. They count the winner's own moves, not plies. Runs on MicroPython too."""


def distance(plies: int, exact: bool) -> str:
    moves = (plies + 1) // 2
    return f"in {moves}" if exact else f"in at most {moves}"


def verdict(result: str | None, plies: int | None, exact: bool) -> str:
    """A position's value: "X wins in 2", "O has won", "Draw" or "Not proved"."""
    if result is None:
        return "Not proved"
    if result == "draw":
        return "Draw"
    return f"{result} wins {distance(plies, exact)}" if plies else f"{result} has won"


def outcome(mover: str, result: str | None) -> str:
    """What a result is to the side that moves: "win", "draw", "loss" or "unknown"."""
    return "unknown" if result is None else "draw" if result == "draw" else "win" if result == mover else "loss"


def label(mover: str, result: str | None, plies: int | None, exact: bool) -> str:
    """A move's value for the side that plays it: "win in 2", "draw", "loss in at most 3" or "not proved"."""
    if result is None:
        return "not proved"
    return outcome(mover, result) + (" " + distance(plies, exact) if plies else "")


def listed(names: list[str], joiner: str = "and") -> str:
    return "".join(names) if len(names) < 2 else ", ".join(names[:-1]) + " " + joiner + " " + names[-1]
