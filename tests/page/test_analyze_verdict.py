"""What Analyze says of a position and of a game, and what it draws."""

from random import Random

import pytest

import truth
from page import status
from page.modes.analyze import MODE
from page.modes.analyze.move_list import suggestion
from page.modes.analyze.study import Study
from positions import RULES_FOR_ANY_K
from tictactoe import Position, phrases
from tictactoe.rules.board import Board
from tictactoe.rules.shape import Shape
from visit import GOMOKU, Visit, text_of

FORK = "moves=a3-b2-c1-c3&mode=analyze"
LOST = "moves=a3-b2-c1-c3-a1-a2-b1&mode=analyze"
OPEN_THREE = GOMOKU + "&moves=h8-a1-i8-a15-j8&mode=analyze"


def with_class(visit, name):
    return [node for node in visit.elements() if name in str(node[1].get("class")).split()]


def text(visit, name):
    return " | ".join(text_of(node) for node in with_class(visit, name))


def cells(visit, name):
    return sorted(node[1]["aria-label"].partition(",")[0] for node in with_class(visit, name) if "data-cell" in node[1])


def test_the_reason_stands_beside_the_verdict_unasked_and_a_fork_is_drawn_as_two_lines():
    visit = Visit(FORK).wait()
    assert (visit.headline, text(visit, "badge")) == ("X wins in 2", "✓ Proved")
    assert "two threats" in text(visit, "reasons")
    assert len(with_class(visit, "bands")[0][2]) == 2
    assert (cells(visit, "best"), visit.label("a1")) == (["a1"], "a1, empty, wins in 2, best")


def test_no_move_stands_out_when_all_tie():
    visit = Visit("mode=analyze").wait()
    assert (visit.headline, len(cells(visit, "draw")), cells(visit, "best")) == ("Draw", 9, [])


def test_the_engines_line_joins_the_tree_as_far_as_it_is_clicked():
    visit = Visit(FORK).wait()
    visit.press(with_class(visit, "suggestion")[0][2][1][1]["aria-label"]).wait()
    assert (len(Study.of(visit.state).game.line), visit.headline) == (6, "X wins in 1")


def test_a_move_is_explained_before_it_is_played_and_a_link_keeps_the_question():
    visit = Visit(FORK).press("Ask why").play("b3")
    for asked in (Visit(visit.link).wait(), visit):
        assert text(asked, "reasons").startswith("b3 ")
        assert asked.board == "X.O/.O./..X"
    assert visit.play("b3").board == "XXO/.O./..X"


def test_a_move_that_throws_away_a_win_is_not_said_to_keep_the_draw():
    visit = Visit("board=XX1/OO1/3&why=1&cell=c2&mode=analyze").wait()
    assert "keeps the draw" not in text(visit, "reasons")
    assert "win" in text(visit, "reasons")


def test_a_link_keeps_the_preview():
    visit = Visit(Visit(FORK).wait().press("Preview").link).wait()
    assert "X would play here as move 1" in visit.label("a1")


def test_threats_are_ringed_on_request():
    assert cells(Visit(FORK).key("t").wait(), "danger") == ["a1"]


def test_in_gomoku_the_losing_moves_are_summed_up_and_the_two_that_matter_stand_out():
    visit = Visit(GOMOKU + "&moves=h8-i9-i8-i7-j8&mode=analyze")
    assert any(text(visit.wait(10), "summary").startswith("Every other move loses in ") for _ in range(70))
    assert cells(visit, "loss") == []
    assert {"g8", "k8"} <= {*cells(visit, "open"), *cells(visit, "estimate")}
    assert visit.label("c3").startswith("c3, empty, loses in ")
    assert len(cells(visit.press("Show all"), "loss")) > 200


def test_stones_are_numbered_and_the_sides_are_black_and_white_until_people_switch():
    visit = Visit(GOMOKU + "&moves=h8-a1-i8-a15-j8-o1-k8&mode=analyze").wait(200)
    assert (visit.headline, visit.label("h8")) == ("Black wins in 1", "h8, X")
    assert text(visit, "cells").replace(" ", "") == "4135726"
    assert visit.press("X and O").headline == "X wins in 1"


def test_under_gravity_a_column_is_the_target_and_the_values_stand_above_it():
    visit = Visit("board=4/4/4&k=3&rules=gravity&mode=analyze").play("b3", "b3")
    assert visit.board == "..../.O../.X.."
    [(_, _, heads)] = with_class(visit, "heads")
    assert [text_of(head).lower().split()[0] for head in heads] == [
        {"wins": "win", "draws": "draw", "loses": "loss"}[visit.label(name).replace(",", "").split()[2]]
        for name in ("a1", "b3", "c1", "d1")
    ]


def test_the_winning_line_is_struck_through():
    visit = Visit(LOST)
    assert (visit.headline, cells(visit, "won"), len(with_class(visit, "strike"))) == ("X wins", ["a1", "b1", "c1"], 1)


def test_a_picture_never_gets_the_values_of_the_board_before():
    visit = Visit(FORK).wait()
    assert sum(len(cells) for *_, cells in MODE.values(visit.state)) == 5
    assert not MODE.values(visit.click("a1").state)


def test_the_search_can_be_stopped_and_continued():
    visit = Visit(GOMOKU + "&mode=analyze").wait(30).press("Stop").wait()
    spent = visit.state.jobs["analyze"].spent
    assert visit.press("Think longer").wait(30).state.jobs["analyze"].spent > spent


def test_where_nothing_is_proved_three_lettered_moves_are_offered_as_estimates():
    visit = Visit(GOMOKU + "&moves=h8-i9&mode=analyze")
    assert any(len(with_class(visit.wait(10), "candidate")) == 3 for _ in range(70))
    assert (visit.headline, text(visit, "badge"), cells(visit, "best")) == ("", "Estimate, not proved", [])
    assert [text_of(row)[:3] for row in with_class(visit, "candidate")] == ["A ~", "B ~", "C ~"]
    assert with_class(visit, "gauge")[0][1]["aria-label"].startswith("An estimate: Black has about ")
    [best] = cells(visit, "first")
    assert "candidate A, an estimate" in visit.label(best)
    assert visit.press("Stop").headline in ("About even", "Black seems ahead", "White seems ahead")
    assert visit.press("Play " + best).label(best) == best + ", X, last move"


def test_estimates_give_way_to_a_proof():
    visit = Visit(OPEN_THREE.replace("j8", "j8-o1"))
    assert any(visit.wait(10).headline for _ in range(70))
    assert (text(visit, "badge"), with_class(visit, "estimate")) == ("✓ Proved", [])


def test_a_review_marks_the_mistake_in_the_move_list_and_offers_the_better_line():
    visit = Visit(LOST).press("Review").wait()
    assert visit.buttons("2… O c3??, lost a drawn game")
    assert text(visit, "blunder").startswith("Lost a drawn game. ")
    assert "1 mistake." in text(visit, "review")
    better = with_class(visit, "suggestion")[-1][2][0][1]
    visit.do(better["on-click"], better["data-with"]).wait()
    assert visit.headline == "Draw"
    assert len(Study.of(visit.state).game.line) == 7
    assert visit.buttons("2… O c3??, lost a drawn game")
    assert Visit(visit.link).wait().buttons("2… O c3??, lost a drawn game")


def test_what_is_said_of_one_line_never_stands_beside_another():
    visit = Visit("moves=a3-b2-c1-b3&review=1&mode=analyze").wait()
    assert "No mistakes" in visit.text()
    visit.key("ArrowLeft").play("c3", "a1", "a2", "b1")
    assert "No mistakes" not in visit.text()
    assert "lost a drawn game" in visit.press("Review").wait().text().lower()


def test_a_review_follows_its_line_as_that_grows_and_shrinks():
    visit = Visit("moves=a3-b2-c1&review=1&mode=analyze").play("c3")
    assert "1 mistake." in visit.text()
    assert "No mistakes" in visit.key("Delete").wait().text()


def test_a_slower_win_is_noted_but_not_marked_as_a_mistake():
    visit = Visit("board=XX1/O2/O2&moves=b2&review=1&mode=analyze").wait()
    assert text(visit, "slow").startswith("Won more slowly. ")
    assert not with_class(visit, "bad")


def test_try_again_plays_on_from_before_the_mistake_and_keeps_the_study():
    visit = Visit(LOST).press("Review").wait().press("Try again")
    assert (visit.state.mode, visit.board) == ("play", "X../.O./..X")
    assert visit.press("Analyze").board == "X.O/OO./XXX"


def test_the_reviews_marks_survive_back():
    visit = Visit("moves=a3-b2-c1-c3&review=1&mode=analyze").wait()
    visit.text()
    assert visit.go(0).key("ArrowLeft").buttons("2… O c3??, lost a drawn game")


def test_a_link_that_asks_to_review_no_moves_opens_without_a_review():
    assert not with_class(Visit("review=1&mode=analyze").wait(), "review")


def test_a_probable_mistake_is_kept_apart_from_what_is_proved():
    visit = Visit(GOMOKU + "&moves=h8-h9-i9-g7-a1&review=1&mode=analyze").press("Stop").wait()
    assert "1 probable mistake. The game turned at 5. a1" in text(visit, "review")
    assert visit.buttons("5. Black a1?, probably a mistake")
    assert with_class(visit, "estimated")[0][1]["d"]
    assert not with_class(visit, "proved")[-1][1]["d"]


@pytest.mark.parametrize("first", "XO")
@pytest.mark.parametrize("rules", RULES_FOR_ANY_K)
def test_every_position_of_a_game_gets_its_true_verdict_a_reason_and_a_review(rules, first):
    rng = Random(rules + first)
    visit = Visit(f"rules={rules}&first={first}&mode=analyze")
    while legal := visit.state.board.legal_cells:
        visit.play(visit.state.board.shape.name(rng.choice(legal)))
        result, plies = truth.value(Position(visit.state.board))
        assert visit.headline == status.named(visit.state, phrases.verdict(result, plies, True))
        assert text(visit, "reasons")
    assert "mistake" in text(visit.press("Review").wait(), "review")


FOUR = "board=7/7/7/7/7/7&k=4&rules=gravity&mode=analyze"


def test_a_book_value_is_never_shown_as_proved():
    visit = Visit(FOUR).wait()
    assert (visit.headline, text(visit, "badge"), with_class(visit, "proved")) == (
        "Red wins in 21",
        "From the book",
        [],
    )
    assert visit.label("d1") == "d1, empty, wins in 21, best, from the book"
    assert "Markus Thill" in text(visit, "credit")
    assert "proof" not in visit.text()


def test_the_follow_up_is_said_in_the_discs_names_and_drawn():
    visit = Visit(FOUR.replace("7/7/7/7/7/7", "6O/6O/X1OX2O/X1XX2X/X1XO1OX/OXOO1XO"))
    assert any("Red answers in the same column every time" in text(visit.wait(10), "reasons") for _ in range(70))
    assert (text(visit, "badge"), cells(visit, "claim-x") != [], cells(visit, "claim-o") != []) == (
        "✓ Proved",
        True,
        True,
    )


@pytest.mark.parametrize("game", ["board=9/9/9/9/9/9/9/9&k=4&rules=gravity", "board=6/6/6/6/6/6&k=4&rules=misere"])
def test_estimates_that_are_not_fitted_are_an_order_of_moves_with_no_percentages(game):
    visit = Visit(game + "&mode=analyze")
    assert any(len(with_class(visit.wait(10), "candidate")) == 3 for _ in range(70))
    assert [text_of(row)[0] for row in with_class(visit, "candidate")] == ["A", "B", "C"]
    assert "%" not in str([(node[1].get("aria-label"), text_of(node)) for node in visit.elements()])
    assert visit.press("Stop").headline == "Not proved"


def test_review_from_play_goes_to_the_mistake_unless_the_visitor_has_stepped_elsewhere():
    lost = "moves=a3-b2-c1-b3-a1-b1&computer=O&mode=play"
    visit = Visit(lost).press("Review the game").wait()
    assert (visit.board, visit.label("b1").endswith("better")) == ("XO./.O./X.X", True)
    assert Visit(lost).press("Review the game", "To the start").wait().board == ".../.../..."


def test_a_long_line_keeps_its_winning_move():
    start = Board(Shape(15, 15))
    names = [text_of(node) for node in suggestion(start, (), range(21))[2]]
    assert (len(names), names[8], names[-1]) == (12, "…", start.shape.name(20))
