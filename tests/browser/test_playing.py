import re

from playwright.sync_api import expect

from tab import GOMOKU


def test_a_whole_game_is_played_scored_and_remembered(visit):
    tab = visit("").rest()
    while "Your move" in tab.status.inner_text():
        tab.first_empty_cell().click()
        tab.rest()
    expect(tab.status).to_have_text(re.compile("^(O wins|Draw)$"))
    score = tab.page.get_by_text("At this level").inner_text()
    assert re.search("won 0, (drawn 1, lost 0|drawn 0, lost 1)", score)
    tab.choose("Players", "You play O")
    tab.page.goto(tab.page.url.partition("#")[0])
    tab.rest().says(score)
    assert tab.board.count("X") == 1
    expect(tab.status).to_have_text("Your move, as O")


def test_two_people_play_undo_and_redo(visit):
    tab = visit("").choose("Players", "Two people").play("a3", "a2", "b3", "b2", "c3", "c2").shows("XXX/OO./...")
    expect(tab.status).to_have_text("X wins")
    tab.press("Undo", "Undo", "Redo").shows("XX./OO./...").play("a1", "c2")
    expect(tab.status).to_have_text("O wins")


def test_the_board_takes_a_click_before_the_engine_has_arrived(visit, host):
    host.faults["pyodide.asm.wasm"] = "stall"
    tab = visit("board=X2/1O1/3&computer=none&mode=play")
    tab.cell("c1").click()
    tab.shows("X../.O./..X").engine_is("loading")
    expect(tab.page.get_by_role("progressbar")).to_be_visible()


def test_a_new_game_while_the_computer_thinks_drops_its_move(visit):
    tab = visit(GOMOKU + "&mode=play").rest()
    clicks = """() => {
        document.querySelector('[aria-label^="h8,"]').click();
        const during = document.documentElement.dataset.engine;
        document.querySelector('[data-do=new_game]').click();
        return during;
    }"""
    assert tab.page.evaluate(clicks) == "thinking"
    tab.play("a1")
    assert (tab.board.count("X"), tab.board.count("O")) == (1, 1)
    assert re.search(r"moves=a1-\w+&", tab.page.url)


def test_an_impossible_position_is_repaired(visit):
    tab = visit("board=XXX/3/OOO&mode=analyze")
    expect(tab.status).to_have_text("Impossible position")
    tab.says("Both X and O have a line")
    expect(tab.cell("c1")).to_have_accessible_name("c1, O, at fault")
    tab.press("Erase").play("c1")
    expect(tab.status).to_have_text("Possible position")
    tab.press("Show a game that gets here").shows("XXX/.../OO.")
    expect(tab.page.get_by_role("group", name="Moves").get_by_role("button")).to_have_count(5)
    tab.edit_link("board=O2/3/3").press("Swap X and O").shows("X../.../...")


def test_analysis_labels_cells_and_steps_through_the_moves(visit):
    tab = visit("board=3/3/3&k=3&moves=a3-a2-b3&mode=analyze").rest().play("b2")
    expect(tab.status).to_have_text("X wins in 1")
    expect(tab.cell("c3")).to_have_accessible_name("c3, empty, wins in 1, best")
    expect(tab.cell("a1").locator("..")).to_have_text("loss in 1")
    tab.page.keyboard.press("ArrowLeft")
    tab.shows("XX./O../...").press("Move 1, X a3").shows("X../.../...")
    tab.page.keyboard.press("ArrowRight")
    tab.shows("X../O../...").rest().press("Preview")
    expect(tab.page.locator(".ghost")).to_have_count(5)


def test_an_unproved_position_says_so_stops_and_thinks_longer(visit):
    tab = visit(GOMOKU + "&moves=h8-h9&mode=analyze").says("Best guess, not a proof").press("Stop").rest()
    expect(tab.status).to_have_text("Not proved")
    tab.says("5 or more in a row wins").press("Think longer").engine_is("thinking")


def test_a_custom_size_is_checked_and_used(visit):
    tab = visit("").choose("Board", "Custom size…")
    tab.page.get_by_label("Columns").fill("21")
    tab.press("Set")
    expect(tab.alert).to_contain_text("1 to 20")
    tab.page.get_by_label("Columns").fill("5")
    tab.press("Set").shows("...../...../.....")


def test_on_a_phone_a_small_cell_takes_two_taps(visit):
    tab = visit(GOMOKU + "&computer=none&mode=play", viewport={"width": 360, "height": 640}, has_touch=True)
    tab.cell("h8").tap()
    tab.says("Choose h8 again")
    assert "X" not in tab.board
    tab.cell("h8").tap()
    expect(tab.cell("h8")).to_have_accessible_name("h8, X, last move")


def test_the_longest_game_on_the_largest_board_opens(visit):
    names = [f"{letter}{rank}" for rank in range(1, 21) for letter in "abcdefghijklmnopqrst"]
    names[20:40] = reversed(names[20:40])  # So that no column or diagonal is one side's.
    tab = visit(f"board={'/'.join(['20'] * 20)}&k=20&moves={'-'.join(names)}&mode=analyze")
    expect(tab.status).to_have_text("Draw")
    assert "." not in tab.board
