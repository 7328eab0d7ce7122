"""Each cutoff alone, under each rule set, against the plain solver. Every test also shows that it came into play."""

from itertools import combinations, islice
from random import Random

import pytest

from engine.slow_twin import RULES, SlowTwin, samples, win_score
from positions import every_position, position, random_game
from tictactoe.engine import guided, threat_moves
from tictactoe.engine.bitboard import Bitboard
from tictactoe.engine.cutoffs import (
    carrier_holds,
    distinct_by_symmetry,
    forced_answer,
    lines_in_time,
    too_light_to_win,
    undominated,
)
from tictactoe.engine.depth_first import DepthFirstSearch
from tictactoe.engine.fours import win_by_fours
from tictactoe.engine.grid import members
from tictactoe.engine.guided import GuidedFrame
from tictactoe.engine.pairs import find_pairing
from tictactoe.engine.proof_numbers import ProofNumberFrame
from tictactoe.engine.questions import ANY, ANY_MOVE
from tictactoe.engine.threat_moves import FOURS_ONLY
from tictactoe.engine.threat_search import ThreatFrame
from tictactoe.rules.board import Board
from tictactoe.rules.marks import OTHER
from tictactoe.rules.position import Position
from tictactoe.rules.shape import Shape
from tictactoe.work import NodeCounter, finish


def fours_of(node):
    return win_by_fours(node, ANY, NodeCounter())


@pytest.fixture(scope="module", params=RULES)
def cases(request):
    found = islice(samples(Random(1), empties=9, each=10, rules=request.param), 1800)
    return [(board, Bitboard.of(board), twin) for board, twin in found]


def test_forced_answers_are_true(cases):
    answered = 0
    for board, node, twin in cases:
        for attacking, score in ((True, twin.score(board)), (False, -twin.score(board))):
            for plies in (1, 3, ANY) if attacking else (0, 2, ANY):
                if answer := forced_answer(node, attacking, plies):
                    answered += plies == ANY
                    assert answer.wins == (score >= win_score(board, answer.plies))
                    assert answer.plies <= plies if answer.wins else answer.plies >= plies
    assert answered > 500


def test_no_move_is_better_than_blocking_a_four(cases):
    blocked = [(board, node, twin) for board, node, twin in cases if node.threats() and not node.wins()]
    for board, node, twin in blocked:
        assert twin.move_scores(board)[next(members(node.threats()))] == twin.score(board)
    assert len(blocked) > 300


def test_a_move_that_touches_no_line_in_time_is_worth_the_same_as_any_other_such(cases):
    """Under freestyle that is the worth of a pass, too."""
    idle_cells = 0
    for board, node, twin in cases:
        for plies in (3, 4, 5):
            mine, theirs = lines_in_time(node, plies)
            lines, grid = mine | theirs, node.grid
            idle = [cell for cell in members(node.empty) if not lines & (grid.through[cell] | grid.flanked[cell])]
            scores = [-twin.score(board.play(cell)) for cell in idle]
            if idle and not grid.marks_can_hurt:
                passed = -twin.score(board, OTHER[board.mover])
                scores.append(passed - (passed > 0) + (passed < 0))  # A pass leaves one more cell empty.
            idle_cells += len(scores) > 1
            assert len({score if abs(score) >= win_score(board, plies) else 0 for score in scores}) <= 1
    assert idle_cells > 100


def test_an_attacker_too_light_to_win_does_not_win(cases):
    light = 0
    for board, node, twin in cases:
        total, weights = node.grid.weigh(node.mine)
        if total and too_light_to_win(total, max(weights[cell] for cell in members(node.empty))):
            light += 1
            assert twin.score(board) <= 0
        total, weights = node.grid.weigh(node.theirs)
        if total and too_light_to_win(total, 0):
            light += 1
            assert twin.move_scores(board)[max(members(node.empty), key=weights.__getitem__)] >= 0
    assert light > 200


def test_an_attacker_whose_lines_are_paired_does_not_win(cases):
    paired = 0
    for board, node, twin in cases:
        if finish(find_pairing(node.grid, node.mine, node.empty, 12)):
            paired += 1
            assert twin.score(board) <= 0
    assert paired > 100


def test_a_pairing_has_disjoint_empty_pairs_and_one_in_every_open_line():
    rng, found, shared = Random(3), 0, 0
    for _ in range(400):
        shape = Shape(rng.randint(5, 9), rng.randint(6, 9), rng.randint(5, 6))
        game = random_game(rng, shape, rng.randint(0, 16))
        node = Bitboard.of(game.board)
        if not game.board.is_over and (pairing := finish(find_pairing(node.grid, node.mine, node.empty, 50))):
            pairs = pairing.pairs
            found += 1
            shared += len(pairs) < node.mine.bit_count()
            assert all(pair.bit_count() == 2 and pair & node.empty == pair for pair in pairs)
            assert not any(one & other for one, other in combinations(pairs, 2))
            for line in members(node.mine):
                assert any(pair & node.grid.cells_of[line] == pair for pair in pairs)
    assert found > 50
    assert shared > 50


def test_a_defence_holds_against_every_attack_outside_its_carrier(cases):
    spared = 0
    for board, node, twin in cases:
        for attack in members(node.empty & ~node.wins()):
            search = DepthFirstSearch(1000, NodeCounter())
            answer = finish(search.run(ProofNumberFrame(node.play(attack), attacking=False)))
            if answer.carrier and carrier_holds(node, attack):
                for cell in members(node.empty & ~answer.carrier):
                    spared += 1
                    assert twin.score(board.play(cell).play(answer.move)) <= 0
    assert spared > 5


def test_a_win_by_fours_is_a_win_and_none_in_three_plies_is_missed(cases):
    long_wins = 0
    for board, node, twin in cases:
        if not node.wins():
            fours = fours_of(node)
            assert (fours is not None and fours.plies == 3) == (twin.score(board) >= win_score(board, 3))
            if fours:
                long_wins += fours.plies > 3
                assert twin.move_scores(board)[fours.move] >= win_score(board, fours.plies)
    assert long_wins > 100


def test_fours_stop_when_every_empty_cell_has_become_an_enemy_threat():
    assert fours_of(Bitboard.of(position(".XOXO/X..OO/...OX/X.OXX/OXOXO", k=4))) is None


def test_a_move_outside_the_zone_of_a_threat_loses_to_it(cases):
    outside = 0
    for board, node, twin in cases:
        if not node.wins() and not node.threats() and (threat := fours_of(node.passed())):
            for cell in members(node.empty & ~threat.zone):
                outside += 1
                assert twin.score(board.play(cell)) >= win_score(board.play(cell), threat.plies)
    assert outside > 100


def test_a_dominated_move_is_no_better_than_an_earlier_one(cases):
    rng, dropped = Random(4), 0
    for board, node, twin in cases:
        lines, scores = node.mine | node.theirs, twin.move_scores(board)
        moves = list(members(node.empty))
        rng.shuffle(moves)
        kept = undominated(node, moves, lines)
        for place, move in enumerate(moves):
            if move not in kept:
                dropped += 1
                assert any(scores[earlier] >= scores[move] for earlier in moves[:place] if earlier in kept)
    assert dropped > 500


def test_mirror_images_add_no_score():
    boards = [board for board in every_position() if not board.is_over]
    twin, dropped = SlowTwin(boards[0]), 0
    for board in boards:
        scores = twin.move_scores(board)
        kept = distinct_by_symmetry(Bitboard.of(board), list(scores))
        dropped += len(scores) - len(kept)
        assert {scores[move] for move in kept} == set(scores.values())
    assert dropped > 500


@pytest.mark.parametrize("shape", [Shape(3, 3, 3), Shape(1, 9, 3), Shape(2, 5, 3), Shape(2, 4, 4), Shape(1, 2, 2)])
def test_where_the_first_player_cannot_win_every_first_move_draws(shape):
    board = Position(Board(shape))
    assert set(SlowTwin(board).move_scores(board).values()) == {0}


def test_a_search_by_threats_claims_only_true_wins(cases):
    wins = 0
    for board, node, twin in cases:
        for attacking, sign in ((True, 1), (False, -1)):
            for quiet in (0, 1):
                search = DepthFirstSearch(1000, NodeCounter())
                if answer := finish(search.run(ThreatFrame(node, attacking, ANY, quiet, {}))):
                    wins += answer.plies > 3
                    assert answer.move != ANY_MOVE
                    assert sign * twin.score(board) >= win_score(board, answer.plies)
    assert wins > 300


def test_a_win_by_threats_survives_one_more_defending_mark_outside_its_carrier(cases):
    outside = 0
    for board, node, twin in cases:
        search = DepthFirstSearch(1000, NodeCounter())
        if not node.wins() and (answer := finish(search.run(ThreatFrame(node.passed(), True, ANY, 0, {})))):
            assert bool(answer.carrier) == (board.rules == "freestyle")
            for cell in members(answer.carrier and node.empty & ~answer.carrier):
                outside += 1
                assert twin.score(board.play(cell)) >= win_score(board.play(cell), answer.plies)
    assert outside > 100 or board.rules == "exact"


def test_a_guide_that_guesses_at_random_leads_only_to_true_wins(cases, monkeypatch):
    def guess(board, attempt):
        yield from ()
        return rng.choice(board.legal_cells)

    monkeypatch.setattr(guided, "STEPS_FOR_THREATS", 0)
    monkeypatch.setattr(threat_moves, "win_by_fours", lambda *_: None)  # Or it would leave the guide nothing to win.
    rng, wins, failures = Random(0), 0, 0
    for board, node, twin in cases:
        for attacking, sign in ((True, 1), (False, -1)):
            search, plain = DepthFirstSearch(1000, NodeCounter()), ThreatFrame(node, attacking, ANY, 0, {})
            if answer := finish(search.run(GuidedFrame(plain, board, guess, 0, search))):
                wins += answer.plies > 3
                assert sign * twin.move_scores(board)[answer.move] >= win_score(board, answer.plies)
            failures += not answer and sign * twin.score(board) > 0
    assert wins > 10
    assert failures > 0


def test_the_long_search_by_fours_finds_all_that_the_quick_look_does_and_only_wins(cases):
    wins = 0
    for board, node, twin in cases:
        if not node.wins():
            answer = finish(DepthFirstSearch(1000, NodeCounter()).run(ThreatFrame(node, True, ANY, FOURS_ONLY, {})))
            assert answer or not fours_of(node)
            if answer:
                wins += answer.plies > 3
                assert twin.move_scores(board)[answer.move] >= win_score(board, answer.plies)
    assert wins > 100
