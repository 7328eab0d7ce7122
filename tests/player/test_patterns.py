from collections import Counter
from operator import mul
from random import Random

import pytest

from positions import random_shape
from tictactoe.player.gomoku.evaluation import Network
from tictactoe.player.gomoku.fitted import FITTED
from tictactoe.player.gomoku.layout import GROUPS, Layout
from tictactoe.player.gomoku.patterns import BUILDERS, OTHERS, Pattern, features_of, patterns_along, sums_of
from tictactoe.player.gomoku.policy import HOT, Policy
from tictactoe.player.search import NO_MOVE, SCORE_UNIT
from tictactoe.rules.board import Board
from tictactoe.rules.shape import DIRECTIONS, Shape

SUMS = [sums_of(group) for group in GROUPS]


@pytest.mark.parametrize(
    ("stretch", "freestyle", "exact"),
    [
        ("11*11", "FIVE", "FIVE"),
        ("111*11", "FIVE", "NOTHING"),
        ("011*10", "OPEN_FOUR", "OPEN_FOUR"),
        ("1011*10", "OPEN_FOUR", "FOUR"),
        ("101*101", "OPEN_FOUR", "OPEN_FOUR"),
        ("11*10", "FOUR", "FOUR"),
        ("0110*10", "FOUR", "FOUR"),
        ("001*100", "OPEN_THREE", "OPEN_THREE"),
        ("010*10", "OPEN_THREE", "OPEN_THREE"),
        ("01*10", "THREE", "THREE"),
        ("010*010", "THREE", "THREE"),
        ("001*00", "OPEN_TWO", "OPEN_TWO"),
        ("1*0000", "TWO", "TWO"),
        ("00*000", "ONE", "ONE"),
        ("11*1", "NOTHING", "NOTHING"),
    ],
)
def test_what_a_mark_would_make(stretch, freestyle, exact):
    found = (patterns_along(stretch.replace("*", "0"), 5, is_exact)[stretch.index("*")] for is_exact in (False, True))
    assert [Pattern(pattern).name for pattern in found] == [freestyle, exact]


def test_no_two_sets_of_patterns_have_the_same_sum():
    assert len(sums_of(BUILDERS)) == len(sums_of(OTHERS)) == 70
    assert max(sums_of(BUILDERS)) < 256


def patterns_at(planes, cell):
    return Counter(SUMS[0][planes[0][cell]] + SUMS[1][planes[1][cell]])


def recount(board, side, cell):
    """The patterns of one cell, from the marks around it."""
    shape, (row, col), found = board.shape, board.shape.row_col(cell), Counter()
    for down, right in DIRECTIONS:
        places = [(row + n * down, col + n * right) for n in range(-19, 20)]
        marks = [board.cells[shape.cell(*place)] if shape.holds(*place) else "#" for place in places]
        text = "".join({side: "1", ".": "0"}.get(mark, "#") for mark in marks)
        before, after = text[:19].split("#")[-1], text[19:].split("#")[0]
        if board.cells[cell] == ".":
            found[Pattern(patterns_along(before + after, shape.k, board.rules == "exact")[len(before)])] += 1
    del found[Pattern.NOTHING]
    return found


@pytest.mark.parametrize("rules", ["freestyle", "exact"])
def test_patterns_equal_a_recount_and_agree_with_the_rules_after_any_moves_and_undos(rules):
    rng = Random(3)
    for shape in [Shape(9, 9, 5), Shape(3, 20, 12), *(random_shape(rng, 8) for _ in range(20))]:
        layout = Layout(shape, (rules == "exact",) * 2, memory=rng.choice([0, 10**4, 10**6]))
        history = [(Board(shape, rules=rules), 0, layout.count(0))]
        for _ in range(shape.size):
            if len(history) > 1 and rng.random() < 0.25:
                history.pop()
                continue
            board, marks, sums = history[-1]
            cell, side = rng.choice(board.holding(".")), rng.randrange(2)
            after = marks | layout.bits[side][cell]
            history.append((board.with_mark(cell, "XO"[side]), after, layout.update(sums, marks, after, cell)))
            assert history[-1][2] == layout.count(after)
        board, _, sums = history[-1]
        for side, mark in enumerate("XO"):
            planes = layout.planes(sums, side)
            for cell in range(shape.size):
                found = patterns_at(planes, cell)
                assert found == recount(board, mark, cell)
                assert (Pattern.FIVE in found) == (board.cells[cell] == "." and board.completes_line(cell, mark))


@pytest.mark.parametrize(("side", "k"), [(9, 5), (20, 5), (20, 3)])
def test_the_evaluation_is_the_network_applied_to_the_counts_of_patterns(side, k):
    rng, layout, [weights] = Random(side), Layout(Shape(side, side, k), (False, False), 10**6), FITTED["freestyle"]
    evaluator = Network(weights.units)
    for _ in range(10):
        planes = random_planes(layout, rng.sample(range(side * side), 24))
        inputs = [1]
        for builders, others in planes[:2], planes[2:]:
            inputs += map(sum, zip(*(features_of(BUILDERS)[total] for total in builders), strict=True))
            inputs += [sum(Pattern.OPEN_FOUR in SUMS[1][total] for total in others), 0]
        units = [max(0, sum(map(mul, unit, inputs))) for unit in weights.units]
        assert evaluator.evaluate(planes) / SCORE_UNIT == pytest.approx(sum(units[::2]) - sum(units[1::2]), abs=1e-6)


def random_planes(layout, cells):
    return layout.planes(layout.count(sum(layout.bits[ply % 2][cell] for ply, cell in enumerate(cells))), 0)


@pytest.mark.parametrize("shape", [Shape(6, 11, 5), Shape(20, 2, 4), Shape(8, 8, 3)])
def test_heat_reaches_the_cells_in_line_and_at_a_knights_move_and_does_not_wrap_round(shape):
    planes = random_planes(Layout(shape, (False, False), 10**6), Random(0).sample(range(shape.size), 8))
    given = [HOT if max(SUMS[0][total], default=0) >= Pattern.OPEN_THREE else total > 0 for total in planes[0]]

    def share(one, other):
        near, far = sorted(abs(a - b) for a, b in zip(shape.row_col(one), shape.row_col(other), strict=True))
        return 2 if 0 < far < 4 and near in (0, far) else (near, far) == (1, 2)

    expected = [sum(share(cell, other) * heat for other, heat in enumerate(given)) for cell in range(shape.size)]
    assert any(expected)
    assert list(Policy(shape, []).inputs(planes, (NO_MOVE, NO_MOVE))[4]) == expected


def test_the_policy_gives_mirror_images_the_same_costs():
    shape, [weights] = Shape(11, 11, 5), FITTED["freestyle"]
    layout, policy, found = Layout(shape, (False, False), 10**6), Policy(shape, weights.policy), []
    moves = Random(1).sample(range(shape.size), 20)
    for image in shape.symmetries():
        played = [image[cell] for cell in moves]
        cells = [image[cell] for cell in range(shape.size) if cell not in moves]
        ranked = policy.rank(random_planes(layout, played), cells, False, (played[-1], played[-2]), shape.size)
        found.append(list(map(dict(zip(*ranked, strict=True)).get, cells)))
    assert len(set(found[0])) > 10
    assert found == found[:1] * 8
