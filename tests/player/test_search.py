from itertools import islice
from random import Random

import pytest

from engine.gomoku import GOMOKU, WINS_BY_THREES, after_nodes, gomoku
from positions import random_shape
from tictactoe import prove, verify
from tictactoe.engine import Engine
from tictactoe.player import Player
from tictactoe.player.estimators import search_for
from tictactoe.player.search import ENTRY_BYTES
from tictactoe.rules.board import Board
from tictactoe.rules.game import Game
from tictactoe.rules.position import Position
from tictactoe.work import NodeCounter, Task, finish, latest_within

QUIET = gomoku("h8 i9 g10", "h9 g8")
QUIET_WIN = gomoku("g12 h10 i10 h8", "f13 j11 j10 i9")


def best(board, slices, count=1, player=None):
    return finish(latest_within((player or Player()).estimates(board, board.legal_cells, count), slices))


@pytest.mark.parametrize("board", WINS_BY_THREES)
def test_sees_a_win_by_threes_that_the_prover_confirms(board):
    [found] = best(board, 250)
    assert found.chance == 1
    assert finish(Engine().solve(board.play(found.line[0]))).result == board.mover


@pytest.mark.parametrize("method", [Player.solve, Player.analyze])
@pytest.mark.parametrize("moves", [[], ["h11"]], ids=["for the mover", "against the mover"])
def test_its_hunt_leads_the_prover_to_a_win_that_takes_the_prover_alone_longer(method, moves):
    board, player, alone = Game(QUIET_WIN, moves).position, Player(), Engine()
    task = Task(method(player, board))
    while task.advance() and not task.latest.result:
        pass
    assert task.answer().result == "X"
    assert not after_nodes(alone, alone.solve(board), player.engine.nodes).result


def test_the_checker_accepts_a_win_that_was_hunted():
    assert verify(prove(QUIET_WIN))


@pytest.mark.parametrize("board", WINS_BY_THREES)
def test_a_hunt_names_a_winning_move(board):
    move = finish(search_for(board, NodeCounter(), 10**7).hunt(board, 0))
    assert finish(Engine().solve(board.play(move))).result == board.mover


@pytest.mark.parametrize("rules", ["freestyle", "exact"])
def test_on_any_shape_its_lines_are_legal_and_it_keeps_the_result_of_a_short_ending(rules):
    rng, engine, decided = Random(2), Engine(), 0
    for _ in range(60):
        board = Position(Board(random_shape(rng, 5), rules=rules, first=rng.choice("XO")))
        while len(board.legal_cells) > 7:
            board = board.play(rng.choice(board.legal_cells))
        if board.is_over:
            continue
        found, result = best(board, 300, 2), finish(engine.solve(board)).result
        assert all(Game(board, each.line) for each in found)
        assert finish(engine.solve(board.play(found[0].line[0]))).result == result
        assert found[0].chance == {board.mover: 1, "draw": 0.5}.get(result, 0)
        decided += result != "draw"
    assert decided > 5


def test_under_exact_rules_it_neither_makes_nor_fears_an_overline():
    board = gomoku("e8 f8 g8 i8 j8", "h11 h12 a1 o1 a15")
    exact = Position(board, rules="exact")
    assert best(board, 0)[0].line == (GOMOKU.named("h8"),)
    assert best(exact, 30)[0].chance < 1
    assert best(board.play("o15"), 30)[0].line[0] == GOMOKU.named("h8") != best(exact.play("o15"), 30)[0].line[0]


def test_an_open_four_comes_before_every_slower_win():
    board = gomoku("c3 d3 e3 h8 i8 j9 j10", "a15 c15 e15 g15 i15 k15 o15")
    for slices in 0, 20:
        assert finish(Engine().wins_within(board.play(best(board, slices)[0].line[0]), "X", 2))


def test_the_search_has_not_changed():
    """New figures mean that the search or its weights did: measure it again."""
    player = Player()
    [found] = best(QUIET, 100, player=player)
    assert (player.engine.nodes, GOMOKU.name(found.line[0]), round(found.chance, 3)) == (3644, "j10", 0.309)


def test_it_ranks_only_the_cells_that_it_is_given():
    work = Player().estimates(QUIET, [0, 1], 3)
    assert all(sorted(each.line[0] for each in found) == [0, 1] for found in islice(work, 20))


def test_it_pauses_often_and_its_table_stays_within_its_memory():
    search = search_for(QUIET, NodeCounter(), memory=200_000)
    nodes = 0
    for _ in islice(search.estimates(QUIET, QUIET.legal_cells, 1), 150):
        assert search.counter.nodes - nodes < 400
        assert len(search._table) < 200_000 / ENTRY_BYTES
        nodes = search.counter.nodes
    assert nodes > 4000


def test_the_table_tells_apart_the_same_marks_with_either_side_to_move():
    """A Gomocup manager may set up any stones."""
    board, player = gomoku("a1 c1 o1", "g12 h12 i12"), Player()
    a15, i12 = GOMOKU.named("a15"), GOMOKU.named("i12")
    assert finish(player.estimates(board, [a15], 1))[0].chance == 0
    o_to_move = board.play(a15).with_mark(i12, ".")
    assert finish(latest_within(player.estimates(o_to_move, [i12], 1), 5))[0].chance > 0.5
