"""Other programs' archives: PlayOK, RenjuNet, RenLib, Gomocup and Connect Four's sites and data."""

import json
import pickle

import pyspiel
import pytest

from tictactoe import (
    AmbiguousTextError,
    BrokenGamesError,
    EncodingError,
    Game,
    MalformedBoardError,
    Position,
    UnknownRulesError,
    read,
    read_all,
    review,
    solve,
    validate,
)
from tictactoe.formats import reader
from tictactoe.formats.header import title
from tictactoe.formats.link import Link, read_link, write_link
from tictactoe.formats.records.sgf import as_sgf
from tictactoe.formats.svg import as_svg
from tictactoe.formats.text import as_text

SIX_IN_A_ROW = "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8"
DOUBLE_THREE = "h8 a1 i8 c1 g7 e1 g6 g1 g8"
RENLIB = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10
RIF = """<?xml version="1.0"?>
<database version="1.0">
<!-- &copy; <game id="0"> -->
<rules><rule id="1" name="Classic" category="1"/><rule id="7" name="Swap2" category="2"/>
<rule id="9" name="Hexagonal" category="3"><info>Odd</info></rule></rules>
<players><player id="1" name="Åse" surname="O&apos;Berg"/><player id="2" name="Bo" surname="Li"/></players>
<tournaments><tournament id="3" name="Cup" start="2031-04-05"/></tournaments>
<games>
<game id="1" tournament="3" round="2" rule="1" black="2" white="1" bresult="0" swap="R"><move>h8 i9</move>
<info>Time &amp; tide</info></game>
<game id="2" rule="1" black="1" white="2" bresult="1"><move>h8 i9 < h8
<game id="3" rule="7" black="1" white="2" bresult="0.5"><move>a1</move></game>
<game id="4" rule="9" black="1" white="2" bresult="1"><move>a2</move></game>
</games></database>"""


def names(game):
    return " ".join(map(game.shape.name, game.line))


def playok(moves, result="1-0", black="ann"):
    tags = {"Event": "?", "Site": "PlayOK", "Black": black, "White": "bo", "Result": result, "GameType": "61,15"}
    return "".join(f'[{name} "{value}"]\r\n' for name, value in tags.items()) + f"\r\n{moves} {result}\r\n\r\n"


def sgf(moves, root=""):
    points = [f"{move[0]}{chr(ord('p') - int(move[1:]))}" for move in moves.split()]
    return f"(;GM[4]SZ[15]{root}" + "".join(f";{'BW'[ply % 2]}[{point}]" for ply, point in enumerate(points)) + ")"


@pytest.mark.parametrize(
    ("moves", "stones", "black"),
    [
        ("1. h8 i9 2. j8 g7", 4, "ann"),
        ("1. h8 i9 2. j8 white 3. -- g7", 4, "ann"),
        ("1. h8 i9 2. j8 black 3. g7", 4, "bo"),
        ("1. h8 i9 2. j8 black", 3, "bo"),
        ("1. h8 i9 2. j8 g7 3. a1 -- 4. black a2", 6, "ann"),
        ("1. h8 i9 2. j8 g7 3. a1 -- 4. white -- 5.\r\na2 a3 6. --", 7, "bo"),
    ],
)
def test_playoks_names_and_result_follow_the_stones(moves, stones, black):
    game = read(playok(moves))
    assert names(game).split() == ["h8", "i9", "j8", "g7", "a1", "a2", "a3"][:stones]
    assert (game.header["PB"], game.header["RE"]) == (black, "B+" if black == "ann" else "W+")
    assert next(reader.entries(playok(moves))).header() == game.header


def test_playoks_gomoku_is_exactly_five():
    assert read(playok(f"1. {SIX_IN_A_ROW} o15")).position.result is None


def test_playoks_renju_keeps_the_fifth_move_that_was_turned_down():
    game = read(playok("1. h8 -- 2. h9 -- 3. h7 black 4. h6 i8 5. -- j8 6. j8 -- 7. g8"))
    assert (names(game), game.start.rules, game.header["PB"]) == ("h8 h9 h7 h6 j8 g8", "renju", "bo")
    assert len(game.node_at(game.line[:4]).children) == 2


def test_renjunet_gives_players_tournament_and_rules():
    assert read(RIF.encode()).header == {
        "PB": "Bo Li",
        "PW": "Åse O'Berg",
        "RE": "W+",
        "EV": "Cup",
        "DT": "2031-04-05",
        "RO": "2",
        "RU": "Renju",
        "GC": "Opening rule: Classic\nSwaps: R\nTime & tide",
    }
    assert [reader.read(RIF, number=number).game.start.rules for number in (1, 3, 4)] == ["renju", "exact", "unknown"]


@pytest.mark.parametrize(
    "text",
    [
        playok("1. h8 i9") + playok("1. h8 h8") + playok("1. a1") + playok("1. a2"),
        sgf("h8 i9") + sgf("h8 h8") + sgf("a1") + sgf("a2"),
        sgf("h8 i9") + sgf("h8")[:-1] + "\n" + sgf("a1") + sgf("a2"),
        sgf("h8 i9") + sgf("h8")[:-3] + "\n" + sgf("a1") + sgf("a2"),
        RIF,
    ],
    ids=["PlayOK", "SGF, illegal", "SGF, not closed", "SGF, cut in a value", "RenjuNet"],
)
def test_a_broken_game_is_named_and_hides_neither_the_others_nor_their_count(text):
    games = []
    with pytest.raises(BrokenGamesError, match=r"1 of the file's 4 games\. Game 2: ") as broken:
        games.extend(read_all(text))
    assert (list(map(names, games)), list(broken.value.faults)) == (["h8 i9", "a1", "a2"], [2])
    assert read(text).notes[0] == "Read the first of the file's 4 games."
    with pytest.raises(MalformedBoardError, match="Game 2 of the file's 4: "):
        reader.read(text, number=2)


def test_a_file_of_games_may_be_far_larger_than_a_position_and_is_read_lazily():
    text = playok("1. h8", black="first") + playok("1. h8 h8") * 10_000
    assert len(text) > reader.MAX_BYTES
    assert title(next(read_all(text)).header) == "first – bo"


def test_a_renlib_file_gives_its_tree_comments_and_labels():
    nodes = b"\0\0" + b"\x78\x08Title\bBody\0\0" + b"\x69\x81\0\1A\0" + b"\x89\x50" + b"\x68\xc0" + b"\x11\x43\0\1x\0"
    game = read(RENLIB + nodes)
    assert (names(game), game.start.rules) == ("h8 i9 i7", "renju")
    first = game.root.children[0]
    assert (first.comment, [game.shape.name(child.cell) for child in first.children]) == ("Title\nBody", ["i9", "h9"])
    assert {game.shape.name(cell): text for cell, text in first.markup.items()} == {"i9": "A", "a14": "x"}
    assert read(as_sgf(game)) == game


def test_a_renlib_comment_is_read_in_the_encoding_given_and_never_guessed_at():
    data = RENLIB + b"\x78\x48" + "天元".encode("gbk") + b"\0\0"
    assert read(data, encoding="gbk").root.children[0].comment == "天元"
    with pytest.raises(EncodingError):
        read(data)


@pytest.mark.parametrize("nodes", [b"", b"\x78\x48abc", b"\xf0\x40"])
def test_a_damaged_renlib_file_is_refused(nodes):
    with pytest.raises(MalformedBoardError, match="RenLib file is"):
        read(RENLIB + nodes)


def test_a_renlib_line_that_announces_variations_it_lacks_opens_with_a_note():
    game = read(RENLIB + b"\x78\x80\x79\x00")
    assert (names(game), "may be cut short" in game.notes[-1]) == ("h8 i8", True)


@pytest.mark.parametrize(("starter", "black", "white"), [(0, "one.exe", "two"), (1, "two", "one.exe")])
def test_piskvork_names_the_player_who_began_as_black(starter, black, white):
    game = read(f"Piskvorky 20x20, 7:7, {starter}\r\n8,8,0\r\none.exe\r\ntwo.ZIP\r\n0\r\n")
    assert game.header == {"PB": black, "PW": white}


def test_gomocups_files_name_the_players_but_not_the_winners_colour():
    game = read("Piskvorky 15x15, 11:11, 0\n8,8,0\nONE.zip \nTWO.F.ZIP\n-1  \n2,Standard1\n")
    assert (game.start.rules, game.header) == ("exact", {"PB": "ONE", "PW": "TWO.F", "EV": "Standard1"})


def _openspiel_json():
    state = pyspiel.load_game("connect_four").new_initial_state()
    for column in (0, 1, 0):
        state.apply_action(column)
    rows = [list(row) for row in reversed(str(state).split())]
    return json.dumps({"board": rows, "current_player": "o", "is_terminal": False, "winner": ""})


@pytest.mark.parametrize(
    "text",
    [
        "Try https://connect4.gamesolver.org/en/?pos=121.",
        "x,x,b,b,b,b,o" + ",b" * 35 + ",win",
        "7,x,x,b,b,b,b,o" + ",b" * 35 + ",draw",
        "connect4.gamesolver.org/zh-CN/?pos=121",
        _openspiel_json(),
        ".......\n" * 4 + "x......\nxo.....",
        "(;SZ[7:6];B[af];W[bf];B[ae])",
        "#board=7/7/7/7/X6/XO5",
    ],
)
def test_connect_four_is_known_by_its_sites_its_data_and_its_size(text):
    assert read(text).position == Position([*["......."] * 4, "X......", "XO....."], 4, rules="gravity")


def test_six_by_seven_is_connect_four_only_if_nothing_floats_and_nothing_is_said():
    won = ["......."] * 5 + ["XXXXOOO"]
    assert (validate(won).status, validate(won, 5).status, validate(won[::-1]).status) == ("X", "ongoing", "ongoing")
    assert (Position.empty(6, 7).rules, read("6x7\nd4").start.rules) == ("gravity", "freestyle")
    assert names(read("4 4 5", size=(6, 7))) == "d1 d2 e1"
    freestyle = Position(won, rules="freestyle")
    assert read(as_text(freestyle)).position == read(as_sgf(Game(freestyle))).position == eval(repr(freestyle))


@pytest.mark.parametrize(
    ("root", "rules"),
    [
        ("RU[0]", "freestyle"),
        ("RU[1]", "exact"),
        ("RU[4]", "renju"),
        ("RU[Standard Gomoku]", "exact"),
        ("RU[Gomoku, no overlines]", "exact"),
        ("RU[Soosyrv-8]", "renju"),
        ("RU[Sakata]", "renju"),
        ("RU[Non-standard]", "unknown"),
        ("RU[Free renju]", "unknown"),
        ("RU[Connect 6]", "unknown"),
        ("RU[9]", "unknown"),
        ("GC[Won again, 3 in a row! Misere rules.]", "freestyle"),
    ],
)
def test_a_records_rules_are_known_by_their_whole_name_and_never_from_a_comment(root, rules):
    game = read(sgf("h8", root))
    assert (game.start.rules, game.shape.k) == (rules, 5)
    assert root in as_sgf(game)


def test_gm_5_is_renju():
    assert read("(;GM[5];B[hh])").start.rules == "renju"


def test_a_record_under_unknown_rules_opens_whole_and_converts_but_gets_no_verdict():
    game = read(sgf(f"{SIX_IN_A_ROW} o15", "RU[Caro]"))
    assert (len(game.moves), "RE[" in as_sgf(game), "No verdict" in as_svg(game.board)) == (12, False, True)
    assert read(as_sgf(game)) == read_link(write_link(Link(game))).game == game
    assert read(as_text(game.board)).board == game.board
    for judge in (lambda: game.position, lambda: review(game), lambda: solve(game.board), lambda: validate(game.board)):
        with pytest.raises(UnknownRulesError, match="Choose the rules"):
            judge()


@pytest.mark.parametrize("rules", ["freestyle", "exact"])
def test_rules_that_were_chosen_for_a_record_are_remembered_beside_its_own(rules):
    game = read(sgf("h8", "RU[Caro]"), rules=rules)
    assert (game.position.rules, game.header) == (rules, {"RU": "Caro"})
    assert read(as_sgf(game)) == read_link(write_link(Link(game))).game == game


def test_a_record_that_ends_in_a_forbidden_move_opens_up_to_it_and_keeps_it():
    game = read(sgf(DOUBLE_THREE, "RU[Renju]"))
    assert (len(game.moves), game.notes[-1].endswith("Black lost by it.")) == (8, True)
    linked = read_link(write_link(Link(game))).game
    assert as_sgf(linked).endswith(";B[gh])\n")
    mirrored = linked.transformed(*linked.shape.mirrored())
    assert [one.shape.name(one.node_at(one.line).foul) for one in (linked, mirrored)] == ["g8", "i8"]
    assert linked.root.foul is linked.play("a15").node_at(linked.line).foul is None


@pytest.mark.parametrize("root", ["RU[Renju]", "RU[Renju]GC[6 in a row]"])
def test_a_game_that_breaks_its_own_rules_opens_whole_with_no_verdict(root):
    game = read(sgf(f"{DOUBLE_THREE} o15", root))
    assert (len(game.moves), game.start.rules, read(as_sgf(game))) == (10, "unknown", game)


@pytest.mark.parametrize(
    ("moves", "name", "rules"),
    [("h8", "UmVuanU", "renju"), (DOUBLE_THREE, "UmVuanU", "unknown"), ("h8", "Q2Fybw", "unknown")],
)
def test_an_older_link_to_a_record_opens_whole_under_the_records_rules(moves, name, rules):
    link = f"board={'/'.join(['15'] * 15)}&k=5&moves={moves.replace(' ', '-')}&tree=h~UlU~{name}"
    game = read_link(link).game
    assert (names(game), game.start.rules) == (moves, rules)


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("5 1", {"O../.X./..."}),
        ("size: 3\n2 1", {"OX./.../...", ".../.../.X."}),
        ("4536", {"..X/XOO/...", "......./" * 5 + "..XXOO."}),
        ("[[1,1,1],[0,1,2],[2,2,1],[0,0,2]]", {"XXX/.XO/OOX/..O", "OO./.X./..X"}),
        ("X O X O\nO X   X\nX     O", {"X.O.X.O/O.X...X/X.....O", "XOXO/OX.X/X..O"}),
    ],
)
def test_text_with_two_meanings_is_refused_with_both(text, boards):
    with pytest.raises(AmbiguousTextError) as refusal:
        read(text)
    readings = pickle.loads(pickle.dumps(refusal.value)).readings
    assert len(readings) == 2
    assert {game.board.notation for game in readings.values()} >= boards


@pytest.mark.parametrize("text", ["Moves: h8! {why} i9", "1) h8! {why} 2) i9", "Game 3\nO: h8! {why} X: i9"])
def test_marks_and_comments_are_kept_after_any_introduction(text):
    game = read(text)
    first = game.root.children[0]
    assert (names(game), first.mark, first.comment, game.start.first == "O") == ("h8 i9", "!", "why", "O:" in text)


def test_pasted_moves_keep_their_marks_comments_and_variations():
    game = read("Friday\n1. h8! h9?? {why not 3 in a row} 2. i9 (2. j10 {or this} k11 (2... l12)) 1-0")
    assert (
        as_sgf(game)
        .replace("\n", "")
        .endswith("SZ[15]RE[B+];B[hh]TE[1];W[hg]BM[2]C[why not 3 in a row](;B[ig])(;B[jf]C[or this](;W[ke])(;W[ld])))")
    )


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("p1 b2, p2 a1", ".../.X./O.."),
        ("1. 5 2. 1", "O../.X./..."),
        ("a1? 2,2 b2", ".../.X./X.O"),
        ("X,O,.\n.,X,.\n   \nO,.,.\n", "XO./.X./O.."),
        ("|   |   |   |\n|---|---|---|\n" + "|   |   |   |   \n" * 3 + "| X | O |   |   ", ".../.../.../XO."),
    ],
)
def test_what_only_looks_like_a_move_a_row_or_a_column_is_none(text, board):
    assert read(text).board.notation == board


def test_a_renjunet_remark_may_be_character_data():
    game = read("<game bresult='1'><move>h8</move><info><![CDATA[h8 < i9 &amp;]]></info></game>")
    assert game.header == {"RE": "B+", "GC": "h8 < i9 &amp;"}


@pytest.mark.parametrize("ending", ["", ";B[gh]", ";B[gh];W[oa];B[aa]", "(;B[aa])(;B[gh]C[Why not?];W[ab])"])
def test_a_renju_file_that_was_saved_as_freestyle_keeps_every_move(ending):
    text = sgf(DOUBLE_THREE[:-3], "RU[Renju]GC[5 in a row]")[:-1] + ending + ")"
    saved = as_sgf(read_link(write_link(Link(read(text)))).game).replace("\n", "")
    assert saved.partition(";B[")[2] == text.partition(";B[")[2]


def test_lines_of_bare_moves_that_play_the_same_cells_are_a_game_each_but_a_wrapped_game_is_one():
    lines = ["h8 i9 j10 h9 g9 i7", "h8i9g7h9g9i7j10", "", "H8, H9, I9, J10, G7"]
    assert [len(game.moves) for game in read_all("\r\n".join(lines))] == [6, 7, 5]
    assert [len(game.moves) for game in read_all("h8 i9 j10 h9 g9\ni7 i10 h10 g11 g10\n")] == [10]
    with pytest.raises(MalformedBoardError, match="Move 8, h9, is on a cell that is already taken"):
        read("h8 i9 j10 h9 g9\ni7 i10 h9 g11 g10\n")
