"""The searches by threats and by fours on 15×15. test_cutoffs.py holds both to the plain solver on small boards."""

from random import Random

import pytest

from engine.gomoku import GOMOKU, WINS_BY_THREES, after_nodes, gaps, gomoku
from positions import random_game
from tictactoe.engine import Engine, threat_moves
from tictactoe.engine.bitboard import Bitboard
from tictactoe.engine.depth_first import DepthFirstSearch
from tictactoe.engine.fours import win_by_fours
from tictactoe.engine.grid import members
from tictactoe.engine.patterns import Threat
from tictactoe.engine.questions import ANY
from tictactoe.engine.threat_moves import FOURS_ONLY
from tictactoe.engine.threat_search import ThreatFrame
from tictactoe.rules.position import Position
from tictactoe.rules.shape import Shape
from tictactoe.work import NodeCounter, finish, limited

MANY_FOURS = Position(
    ".....XX..O..O.O/O.XX..X.O...OX./..O..O.X..O..../OOX..O......XXO/OO..XX.....X..X/......O..OO..../XOX...XX..XXXOO/"
    "...O..OO......./.....XOO...OX.O/XOXO....X...OO./XXX..O.......X./X....XXXOX.XX../O...X....OX.OO./O.X.O......OO../"
    "OOXXO..XOX.XOXX"
)
LONG_FOURS = Position(
    ".X..........XOX/......X.X....O./...XO.X......../..X.......O...X/OXO.O..O...O.OO/O.........X..O./.......O..X...O/"
    ".X.......O.O.../XXO..OO.....O../.......X....X../....XX........O/.X.OX.........X/XX..O.X......../......O.O....../"
    "....X......O.X."
)


def find_win(board, quiet=0, size=100_000):
    counter = NodeCounter()
    search = DepthFirstSearch(size, counter)
    return finish(search.run(ThreatFrame(Bitboard.of(board), True, ANY, quiet, {}))), counter.nodes


@pytest.mark.parametrize(
    ("xs", "os", "run"),
    [
        ("e8 f8 g8", "a1 a15 o1", Threat.FOUR),
        ("f8 g8", "a1 a15", Threat.OPEN_THREE),
        ("f8 g8", "e8 a1", Threat.CLOSED_THREE),
        ("g8", "a1", Threat.OPEN_TWO),
        ("g8", "f8", Threat.CLOSED_TWO),
    ],
)
def test_a_pattern_names_the_best_run_that_a_mark_would_make(xs, os, run):
    node = Bitboard.of(gomoku(xs, os))
    assert node.grid.patterns[node.mine & node.grid.through[GOMOKU.named("h8")]].best is run


def test_a_win_by_fours_beyond_the_quick_look_is_found_and_holds_by_the_rules():
    board, search, fours = LONG_FOURS, DepthFirstSearch(100_000, NodeCounter()), 0
    assert win_by_fours(Bitboard.of(board), ANY, NodeCounter()) is None
    while True:
        answer = finish(search.run(ThreatFrame(Bitboard.of(board), True, ANY, FOURS_ONLY, {})))
        board, fours = board.play(answer.move), fours + 1
        if answer.plies == 3:
            break
        assert not gaps(board.cells, "O", 1)
        [block] = {cell for [cell] in gaps(board.cells, "X", 1)}
        board = board.play(block)
    assert fours > 10
    assert not gaps(board.cells, "O", 1)
    assert len({cell for [cell] in gaps(board.cells, "X", 1)}) > 1


def test_a_long_win_by_fours_is_solved_in_few_nodes():
    engine = Engine()
    assert after_nodes(engine, engine.solve(MANY_FOURS), 10_000).result == "X"


def test_the_search_by_threats_takes_the_same_nodes():
    """A new count means that the search changed."""
    assert [find_win(board)[1] for board in WINS_BY_THREES] == [17, 576, 101, 36, 36, 139]


@pytest.mark.parametrize("board", WINS_BY_THREES[:3])
def test_the_search_by_threats_needs_no_table(board):
    assert find_win(board, size=0)[0].wins


def test_a_quiet_first_move_is_proved_against_every_reply():
    """On the empty board no move makes a threat."""
    board = Position.empty(7, 7, 4)
    assert find_win(board)[0] is None
    answer, _ = find_win(board, quiet=1)
    after, engine = board.play(answer.move), Engine()
    for reply in Random(0).sample(after.legal_cells, 8):
        assert finish(engine.wins_within(after.play(reply), "X", answer.plies - 2))


def test_a_carrier_leaves_out_only_cells_that_change_nothing_on_open_boards(monkeypatch):
    """Here a mark can give the defender a new four, which small boards seldom show. The twin has no carriers."""
    rng, wins = Random(0), []
    while len(wins) < 40:
        board = random_game(rng, rng.choice([Shape(6, 7, 4), Shape(9, 9, 5)]), rng.randint(4, 24)).board
        if not board.is_over and not (node := Bitboard.of(board)).wins():
            search = DepthFirstSearch(10_000, NodeCounter()).run(ThreatFrame(node.passed(), True, ANY, 0, {}))
            if (answer := finish(limited(search, 1000))) and answer.plies >= 7:
                wins.append((node, answer))
    monkeypatch.setattr(threat_moves, "_carrier", lambda *_: 0)
    outside = [(node.play(cell), win.plies) for node, win in wins for cell in members(node.empty & ~win.carrier)]
    for node, plies in outside:
        assert finish(DepthFirstSearch(10_000, NodeCounter()).run(ThreatFrame(node, True, plies, 0, {})))
    assert len(outside) > 300
