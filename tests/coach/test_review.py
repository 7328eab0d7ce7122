from random import Random

import pytest

import tictactoe
from coaching import unlike_positions
from engine.gomoku import GOMOKU, gomoku
from positions import empty
from tictactoe.coach import review as reviews
from tictactoe.coach.review import Fault, review
from tictactoe.formats.link import read_link
from tictactoe.player import Player
from tictactoe.player.shortsighted import BEGINNER, shortsighted_move
from tictactoe.rules.game import Game
from tictactoe.rules.marks import OTHER
from tictactoe.rules.position import Position
from tictactoe.work import finish
from truth import move_values, value


def test_every_move_of_every_3x3_position_gets_the_right_label():
    player = Player()
    for board in unlike_positions():
        me, best = board.mover, value(board)
        values = {} if board.is_over else move_values(board)
        for cell, (result, plies) in values.items():
            found = finish(review(player, Game(board, [cell])))
            if best[0] == me:
                expected = [Fault.THREW_AWAY_WIN] if result != me else [Fault.WON_SLOWER] * (plies > best[1])
            else:
                expected = [Fault.LOST_DRAW] * (best[0] == "draw" and result == OTHER[me])
            assert [mistake.fault for mistake in found.mistakes] == expected
            assert all(values[mistake.better] == best for mistake in found.mistakes)
            assert all(mistake.kind != "estimate" and mistake.line[0] == mistake.better for mistake in found.mistakes)
            assert found.results == (best[0], result)
            assert found.chances == tuple({"X": 1, "draw": 0.5, "O": 0}[each] for each in found.results)


def test_mistakes_come_in_the_order_of_play():
    found = finish(review(Player(), read_link("moves=b2-b3-b1-a1").game))
    assert [mistake.sentence for mistake in found.mistakes] == [
        "O lost a drawn game with b3: a3 keeps the draw.",
        "X threw away a win with b1: a3 wins in 3.",
    ]
    assert found.mistakes[0].advice == "a3 keeps the draw."
    assert found.turning_point == 2


OPEN_THREE = gomoku("g8 h8 i8", "g9 h9")


def reviewed(start, moves):
    return finish(review(Player(), Game(start, moves.split())))


def test_on_gomoku_a_fault_claims_only_what_is_proved():
    found = reviewed(OPEN_THREE, "a1 a15")
    assert found.results[:2] == (None, "X")
    allowed, missed = found.mistakes
    assert (allowed.fault, allowed.advice[-21:]) == (Fault.ALLOWED_WIN, "leaves X no win in 2.")
    assert GOMOKU.name(allowed.better) in ("f8", "j8", "f9", "i9")
    assert not finish(Player().engine.wins_within(OPEN_THREE.play(allowed.better), "X", 3))
    assert missed.fault is {None: Fault.MISSED_WIN, "O": Fault.THREW_AWAY_WIN}[found.results[2]]


def test_a_win_that_is_not_known_to_be_kept_is_missed_and_not_slower():
    found = reviewed(gomoku("g8 h8 i8", "g9 h6 o1"), "a15")
    assert found.results == ("X", None)
    assert [mistake.fault for mistake in found.mistakes] == [Fault.MISSED_WIN]


def test_a_question_that_runs_out_of_time_proves_no_fault(monkeypatch):
    def endless(*_):
        while True:
            yield

    player = Player()
    monkeypatch.setattr(player.engine, "wins_within", endless)
    found = finish(review(player, Game(gomoku("g8 h8 i8 a1", "g9 h9 f10"), ["o1"])))
    assert [(mistake.fault, mistake.kind) for mistake in found.mistakes] == [(Fault.PROBABLE_MISTAKE, "estimate")]


def test_a_wasted_move_is_probably_a_mistake_and_the_turning_point():
    snapshots = []
    game = Game(empty(15, 15), ["h8", "h9", "i9", "g7", "a1", "g8"])
    found = finish(review(Player(), game), snapshots.append)
    assert found.results[:5] == (None,) * 5
    assert all(0 < chance < 1 for chance in found.chances[:5])
    mistake = next(mistake for mistake in found.mistakes if mistake.index == 4)
    assert (found.turning_point, mistake.kind) == (4, "estimate")
    assert mistake.sentence == f"X's a1 was probably a mistake: {GOMOKU.name(mistake.better)} looks better."
    assert found.chances[4] - found.chances[5] >= reviews.SWING
    assert len(Game(game.boards[4], mistake.line).line) > 1
    assert not {0, 2} & {mistake.index for mistake in found.mistakes}
    for snapshot in snapshots:
        assert [chance is None for chance in snapshot.chances] == [n < snapshot.pending for n in range(7)]
    assert {snapshot.pending for snapshot in snapshots} == set(range(1, 8))


def test_a_game_that_breaks_off_in_a_deep_win_has_it_proved_and_the_last_move_blamed():
    found = finish(review(Player(), Game(empty(15, 15), ["h8", "i9", "j8", "i8", "i7", "h6", "k9", "l10"])))
    assert (found.results[-1], found.turning_point) == ("X", 7)


@pytest.mark.parametrize("first", "XO")
def test_the_chances_are_always_those_of_x(first):
    start = empty(15, 15).with_mover(first)
    [chance] = reviewed(Game(start, ["h8", "a1"]).position, "").chances
    assert chance > 0.6 if first == "X" else chance < 0.4


def test_the_library_gives_each_unproved_move_its_own_sides_chance():
    *_, wasted, punished = tictactoe.review(Game(gomoku("h8 i9", "h9 g7"), ["a1", "g8"]))
    assert (wasted.result, wasted.fault) == (None, Fault.PROBABLE_MISTAKE)
    assert wasted.chance < 0.5 < punished.chance
    assert [judgement.chance for judgement in tictactoe.review("b2 a1")] == [None, None]


@pytest.mark.parametrize(("rules", "size"), [("exact", (9, 9, 5)), ("gravity", (6, 7, 4)), ("misere", (7, 7, 4))])
def test_every_rule_set_is_charted_with_legal_advice(monkeypatch, rules, size):
    for budget in "ESTIMATE", "SECOND_OPINION", "QUESTION", "LONG_QUESTION":
        monkeypatch.setattr(reviews, budget, 8)
    rng, game = Random(4), Game(Position.empty(*size, rules=rules, first="O"))
    while not game.board.is_over:
        game = game.play(shortsighted_move(game.board, BEGINNER, rng.getrandbits(32)))
    found = finish(review(Player(), game))
    assert all(
        (result is None) == (chance not in (0, 1))
        for result, chance in zip(found.results, found.chances, strict=True)
        if result != "draw"
    )
    assert found.mistakes
    for mistake in found.mistakes:
        assert Game(game.boards[mistake.index], mistake.line).line[0] == mistake.better != game.line[mistake.index]
