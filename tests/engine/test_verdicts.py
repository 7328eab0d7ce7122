from itertools import islice

import pytest

from positions import empty, position
from tictactoe.engine import Engine
from tictactoe.engine.bitboard import Bitboard
from tictactoe.results import Analysis, Result
from tictactoe.rules.marks import EMPTY, O, X
from tictactoe.rules.position import Position
from tictactoe.work import finish


def solve(text, k=None):
    analysis = finish(Engine().solve(position(text, k)))
    return analysis.result, analysis.move, analysis.plies


def test_wins_at_once_rather_than_later():
    assert solve("XXO/OX./O..") == (X, (2, 1), 1)


def test_a_last_move_that_fills_the_board_can_win():
    assert solve("XOO/XOX/.XO") == (X, (2, 0), 1)


def test_a_diagonal_into_the_last_column_of_an_oblong_board_wins():
    assert finish(Engine().solve(position(".X../..X./OO.X", k=3))) == Analysis(Result.X, None, 0, True)
    assert solve(".X../..X./OO..", k=3) == (X, (2, 3), 1)


def test_joining_two_runs_into_a_longer_one_wins():
    assert solve("XX.X./O.O.O", k=3) == (X, (0, 2), 1)


def test_solving_the_empty_board_does_not_spoil_a_later_answer():
    engine = Engine()
    assert finish(engine.solve(empty(3, 3))).result == Result.DRAW
    assert finish(engine.solve(position("X../..O/..."))).result == X


@pytest.mark.parametrize("method", [Engine.solve, Engine.analyze])
def test_a_finished_game_has_a_result_and_no_move(method):
    assert finish(method(Engine(), position("XXX/OO./..."))) == Analysis(Result.X, None, 0, True)
    assert finish(method(Engine(), position("XOX/OXO/XOX"))) == Analysis(Result.X, None, 0, True)
    assert finish(method(Engine(), position("XOX/XOO/OXX"))) == Analysis(Result.DRAW, None, None, True)


def test_only_the_winner_of_a_finished_game_wins_within_no_plies():
    won = position("XXX/OO./...")
    assert [finish(Engine().wins_within(won, side, 0)) for side in (X, O)] == [True, False]
    assert not finish(Engine().wins_within(position("XX./OO./..."), X, 0))


SIGNATURE = {
    (3, 3, 3): (Result.DRAW, 264),
    (3, 4, 3): (Result.X, 100),
    (4, 4, 3): (Result.X, 18),
    (4, 4, 4): (Result.DRAW, 1),
    (4, 5, 4): (Result.DRAW, 327),
    (4, 6, 4): (Result.DRAW, 8_982),
    (5, 5, 4): (Result.DRAW, 9_504),
    (5, 6, 4): (Result.X, 2_161),
    (6, 6, 4): (Result.X, 1_982),
    (6, 6, 5): (Result.DRAW, 15),
    (7, 7, 5): (Result.DRAW, 5_191),
}
"""The published result of each empty board, and the nodes that it takes. A new count means that the search changed."""


def test_empty_boards_have_their_published_results_and_the_same_node_counts():
    found = {}
    for board in SIGNATURE:
        engine = Engine()
        found[board] = finish(engine.solve(empty(*board))).result, engine.nodes
    assert found == SIGNATURE


@pytest.mark.parametrize(("board", "plies"), [((3, 4, 3), 7), ((4, 4, 3), 5), ((5, 6, 4), 11), ((6, 6, 4), 11)])
def test_wins_on_empty_boards_have_their_known_lengths(board, plies):
    engine = Engine()
    assert finish(engine.wins_within(empty(*board), X, plies))
    assert not finish(engine.wins_within(empty(*board), X, plies - 1))


def test_work_on_one_position_helps_the_next():
    warm, cold = Engine(), Engine()
    after = empty(5, 5, 4).play(12)
    finish(warm.solve(empty(5, 5, 4)))
    before = warm.nodes
    assert not finish(warm.wins_within(after, X, 99))
    assert not finish(cold.wins_within(after, X, 99))
    assert warm.nodes - before < cold.nodes / 10


def test_every_snapshot_of_an_analysis_lists_every_empty_cell():
    board = empty(20, 20).play(210)
    cells = [board.shape.row_col(cell) for cell in board.holding(EMPTY)]
    assert all([label.move for label in found.moves] == cells for found in islice(Engine().analyze(board), 30))


def test_a_pairing_is_given_where_one_is_found():
    engine = Engine()
    pairs = finish(engine.pairing(empty(5, 5, 5), X))
    assert len({cell for pair in pairs for cell in pair}) == 2 * len(pairs)
    assert all(any(set(pair) <= set(line) for pair in pairs) for line in empty(5, 5, 5).shape.lines())
    assert finish(engine.pairing(position("XOX/XOO/OX."), O)) == ()
    assert finish(engine.pairing(empty(3, 3), X)) is None
    assert finish(engine.pairing(position("XXX/OO./..."), X)) is None


def test_ranking_puts_a_win_first_and_else_a_block():
    engine = Engine()
    assert engine.ranked(empty(3, 3))[0] == 4
    assert engine.ranked(position("OO./.../XX."))[0] == 8
    assert engine.ranked(position("XX./.../O.."))[0] == 2
    assert sorted(engine.ranked(position("XX./.../O.."))) == [2, 3, 4, 5, 7, 8]


@pytest.mark.parametrize("method", [Engine.solve, Engine.analyze])
def test_an_unproved_position_has_no_result_no_move_and_no_line(method):
    snapshots = islice(method(Engine(), empty(15, 15)), 200)
    assert {(found.result, found.move, found.line) for found in snapshots} == {(None, None, ())}


@pytest.mark.parametrize("board", [(3, 3, 3), (3, 4, 3), (4, 5, 4), (5, 6, 4)])
def test_when_o_starts_the_sides_change_places_and_the_work_is_the_same(board):
    by_x, by_o = Engine(), Engine()
    expected, found = finish(by_x.solve(empty(*board))), finish(by_o.solve(Position.empty(*board, first=O)))
    assert found.result == {X: O}.get(expected.result, expected.result)
    assert (found.plies, found.line, by_o.nodes) == (expected.plies, expected.line, by_x.nodes)


def test_one_table_serves_the_same_marks_with_either_side_to_move():
    engine = Engine()
    for first in (X, O, X):
        board = Position("X.O/X.O/...", first=first)
        assert finish(engine.solve(board)).result == first
        assert [finish(engine.wins_within(board, side, 9)) for side in (X, O)] == [first == X, first == O]


@pytest.mark.parametrize("rules", ["misere", "gravity"])
def test_the_prover_refuses_rules_under_which_its_cutoffs_are_unsound(rules):
    with pytest.raises(ValueError, match=f"not sound under {rules}"):
        Bitboard.of(Position(rules=rules))
