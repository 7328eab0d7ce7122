"""The subcommands that answer a question about each board: validate, solve, analyze and count."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from functools import partial

from tictactoe import oracle, phrases
from tictactoe.cli import arguments, long_runs, reports, sources
from tictactoe.cli.progress import ProgressLine, Show
from tictactoe.cli.reports import Exit, Report
from tictactoe.engine import Engine
from tictactoe.engine.analysis import SMALL
from tictactoe.engine.book import Book
from tictactoe.errors import MalformedBoardError, TooLargeError, UnknownRulesError, UnreachablePositionError
from tictactoe.formats.header import unknown_rules
from tictactoe.formats.text import as_text
from tictactoe.player import Player
from tictactoe.results import UNPROVED, Analysis
from tictactoe.rules.board import Board
from tictactoe.rules.position import Position
from tictactoe.rules.rule_sets import RULE_NAMES
from tictactoe.rules.validation import validate_board
from tictactoe.solvers.counter import CountProgress, count
from tictactoe.work import finish, run_for

_BOOK = Book()

Answer = tuple[str, str, Exit]
"""What to print about one board, and its Report's `kind` and `status`."""


def add_arguments(parser: argparse.ArgumentParser, command: str) -> None:
    arguments.add_board(parser)
    parser.add_argument("--each-line", action="store_true", help="read one board from each line")
    if command != "count":
        parser.add_argument("--seconds", type=arguments.seconds, metavar="S", help="time limit for each board")
    arguments.add_long_run(parser, can_resume=command == "solve")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each board")


def run(options: argparse.Namespace) -> Exit:
    """Answer for every board. The exit status is the highest that any of them earned."""
    kinds: Counter[str] = Counter()

    def show(describe: Callable[[], str]) -> None:
        line.show(lambda: f"{kinds.total():,} boards done; {describe()}" if options.each_line else describe())

    status = Exit.FINE
    with ProgressLine(options.progress) as line, closing(_answers(options, show)) as batches:
        for answers in batches:
            if answers:
                texts, found, earned = zip(*answers, strict=True)
                line.wipe()
                print("\n".join(texts), flush=True)
                kinds.update(found)
                status = max(status, *earned)
            if options.each_line:
                line.show(lambda: _summary(kinds))
            if status is Exit.INTERRUPTED:
                break
    if options.each_line:
        print(f"{_summary(kinds)}.", file=sys.stderr if options.json else sys.stdout)
    return status


def _summary(kinds: Counter[str]) -> str:
    tally = ", ".join(f"{number:,} {kind}" for kind, number in kinds.most_common()) or "nothing to read"
    return f"{kinds.total():,} {'board' if kinds.total() == 1 else 'boards'}: {tally}"


def _answers(options: argparse.Namespace, show: Show) -> Generator[list[Answer], None, None]:
    if options.each_line and options.jobs > 1:
        from tictactoe.cli.jobs import in_order  # Late, since it is slow to import.

        alone = argparse.Namespace(**vars(options) | {"jobs": 1})
        return in_order(partial(_answer, alone), sources.lines(options), options.jobs)
    return ([_answer(options, line, show)] for line in (sources.lines(options) if options.each_line else [None]))


def _answer(options: argparse.Namespace, line: tuple[int, str] | None, show: Show = lambda _: None) -> Answer:
    """A `line` that cannot be read gets an answer that says so. Where there are no lines, the error is raised."""
    number, text = line or (None, None)
    try:
        found = sources.reading(options, text)
        if fault := unknown_rules(found.game):
            raise UnknownRulesError(f"{fault} Choose some with --rules: {', '.join(RULE_NAMES)}.")
    except MalformedBoardError as error:
        if not line:
            raise
        text = json.dumps({"error": str(error), "line_number": number}) if options.json else f"Line {number}: {error}"
        return text, "unusable", Exit.UNUSABLE
    board, notes = found.board, found.game.notes
    report = _report(options, board, show)
    if options.json:
        turn = None if report.status is Exit.UNREACHABLE else board.turn
        game = {"board": board.notation, "k": board.shape.k, "rules": board.rules, "first": board.first, "turn": turn}
        extras = {key: value for key, value in (("line_number", number), ("notes", notes)) if value}
        text = json.dumps(game | report.fields | extras)
    elif line:
        text = " ".join([f"Line {number}: {board.notation} ", *notes, *report.sentences])
    else:
        text = "\n".join([as_text(board), "", *notes, *report.sentences])
    return text, report.kind, report.status


def _report(options: argparse.Namespace, board: Board, show: Show) -> Report:
    try:
        if options.command == "validate":
            return reports.of_validation(board, validate_board(board))
        position = Position(board)
        return _count(position, show) if options.command == "count" else _search(options, position, show)
    except UnreachablePositionError as error:
        report = reports.of_validation(board, validate_board(board))
        return replace(report, fields=report.fields | {"error": f"Impossible position. {error}"})
    except TooLargeError as error:
        return Report({"error": str(error)}, [str(error)], "unusable", Exit.UNUSABLE)


def _count(position: Position, show: Show) -> Report:
    def watch(progress: CountProgress) -> None:
        show(lambda: f"move {progress.ply} of {progress.last_ply}, {progress.positions:,} positions")

    return reports.of_count(finish(count(position), watch))


def _search(options: argparse.Namespace, position: Position, show: Show) -> Report:
    """A large board gets a new engine, so that its answer does not depend on which boards this process had before."""
    engine = oracle.engine_for(position) if position.shape.size <= SMALL else Engine(book=_BOOK)
    with_moves, latest, player = options.command == "analyze", UNPROVED, Player(engine)

    def describe() -> str:
        verdict = phrases.sourced(phrases.verdict(latest.result, latest.plies, latest.exact), latest.source)
        if with_moves:
            valued = sum(value.result is not None for value in latest.moves)
            return f"{engine.nodes:,} nodes, {valued} of {len(latest.moves)} moves valued: {verdict}"
        return f"{long_runs.settled(position, engine, parts, latest.result is not None)}: {verdict}"

    def watch(analysis: Analysis) -> None:
        nonlocal latest
        latest = analysis
        show(describe)

    try:
        with long_runs.started(options, engine) as parts:
            search = player.analyze(position) if with_moves else player.solve(position)
            latest, _ = run_for(parts.solve(position, search) if parts else search, options.seconds, watch)
    except KeyboardInterrupt:
        return replace(reports.of_analysis(position, latest, with_moves), status=Exit.INTERRUPTED)
    return reports.of_analysis(position, latest, with_moves)
