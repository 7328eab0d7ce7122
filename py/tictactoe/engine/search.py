"""Depth-first proof-number search of one question: can the attacker force a win within so many plies?"""

from typing import NamedTuple
from itertools import repeat

from tictactoe.engine.fours import Fours, win_by_fours
from tictactoe.engine.grid import first, members
from tictactoe.engine.node import Node
from tictactoe.engine.pairing import find_pairing
from tictactoe.engine.pruning import lines_in_time, too_light_to_win, undominated, unlike
from tictactoe.engine.table import Table
from tictactoe.work import Work

ANY = 999
ANY_MOVE = -1
ENDLESS = 1 << 200
import os
P = dict(eps=50, wa=2, wd=1, wa2=2, wd2=1, weak=0, pat=4, zone=1, hint=1, dhint=0, ia=1, id=1, dom=1, etc=0, epsa=50, sa=1, sd=1,key=0)
P.update(eval("dict(%s)" % os.environ.get("P", "")))


class Answer(NamedTuple):
    wins: bool
    plies: int
    move: int
    zone: int = -1


class Frame:
    __slots__ = ("node", "attacking", "plies", "quiet", "key", "moves", "costs", "risks", "longest", "defence", "cost_limit", "risk_limit", "index", "onward", "union", "common")


def key_of(node: Node, attacking: bool) -> int:
    grid = node.grid
    return ((node.marks << grid.size | node.empty) << 15 | grid.tag) << 1 | attacking


class Search:
    def __init__(self, size: int) -> None:
        self.nodes = 0
        self.facts = Table(size)
        self.frontier = Table(size // 2)

    def known(self, key, plies):
        if fact := self.facts.get(key):
            safe, hold, won, move, zone = fact
            if won <= plies:
                return Answer(True, won, move)
            if safe >= plies:
                return Answer(False, safe, hold, zone)
        return None

    def learn(self, key, answer):
        safe, hold, won, move, zone = self.facts.get(key) or (-1, ANY_MOVE, ANY + 1, ANY_MOVE, -1)
        if answer.wins and answer.plies < won:
            won, move = answer.plies, answer.move
        elif not answer.wins and answer.plies > safe:
            safe, hold, zone = answer.plies, answer.move, answer.zone
        self.facts.put(key, (safe, hold, won, move, zone))

    def fours(self, node, plies):
        found, nodes = win_by_fours(node, plies)
        self.nodes += nodes
        return found

    def expand(self, node, attacking, plies, quiet):
        if plies < 1 or not node.empty:
            return Answer(False, plies, ANY_MOVE)
        if wins := node.wins():
            return Answer(attacking, 1 if attacking else ANY, first(wins))
        threats = node.threats()
        if threats & threats - 1:
            return Answer(False, ANY, first(threats)) if attacking else Answer(True, 2, first(threats))
        if plies < 3:
            return Answer(False, plies, first(threats))
        if threats:
            return [first(threats)], 0, quiet
        threat = None
        if not attacking:
            threat = self.fours(node.passed(), plies - 1)
            if not threat:
                if plies == 4 or not quiet:
                    return Answer(False, plies, ANY_MOVE)
                quiet -= quiet != ANY
        if fours := self.fours(node, plies if attacking else ANY):
            return Answer(attacking, fours.plies if attacking else ANY, fours.move)
        if plies == 3:
            return Answer(False, plies, ANY_MOVE)
        grid, empty = node.grid, node.empty
        mine, theirs = lines_in_time(node, plies)
        if not quiet:
            mine, theirs = grid.within(mine, 3), grid.within(theirs, 3)
        if attacking:
            total, own = grid.weigh(mine)
            cells = [cell for cell in members(empty if quiet else empty & grid.cover(mine))]
            if not cells or (quiet and too_light_to_win(total, max(map(own.__getitem__, cells)))):
                return Answer(False, plies, ANY_MOVE)
            if quiet and (pairs := (yield from find_pairing(grid, mine, empty, P["pat"]))):
                return Answer(False, plies, ANY_MOVE, sum(pairs) if plies == ANY and P["zone"] else -1)
            if threat := self.fours(node.passed(), ANY):
                cells = [cell for cell in cells if threat.zone >> cell & 1]
            _, other = grid.weigh(theirs)
            a, b = P["wa"], P["wd"]
        else:
            total, other = grid.weigh(theirs)
            cells = list(members(threat.zone if threat else empty))
            if not threat and quiet and too_light_to_win(total, 0):
                return Answer(False, plies, max(cells, key=other.__getitem__))
            _, own = grid.weigh(mine)
            b, a = P["wa2"], P["wd2"]
        ranked = sorted([(-score, cell) for cell in cells if (score := a * own[cell] + b * other[cell])])
        moves = [cell for _, cell in ranked]
        if not moves:
            return Answer(False, plies, ANY_MOVE)
        if P["dom"] and (quiet or attacking):
            moves = undominated(node, moves, mine | theirs)
        if grid.size - empty.bit_count() <= 8:
            moves = unlike(node, moves)
        if P["hint"] if attacking else P["dhint"]:
            hint = self.frontier.get(~(node.marks << 15 | grid.tag))
            if hint in moves:
                moves.remove(hint)
                moves.insert(0, hint)
        yield from repeat(None, len(cells) // 16)
        return moves, threat.plies + 1 if threat and threat.zone != empty else 0, quiet

    def prove(self, node, attacking, plies=ANY, quiet=ANY):
        stack = []
        cost_limit = risk_limit = ENDLESS
        if plies != ANY and plies % 2 != attacking:
            plies -= 1
        while True:
            yield
            self.nodes += 1
            if plies >= node.empty.bit_count():
                plies = ANY
            key = key_of(node, attacking)
            answer = self.known(key, plies)
            if not answer:
                question = (key << 10 | plies) << 10 | quiet
                saved = self.frontier.get(question)
                if saved is None:
                    found = yield from self.expand(node, attacking, plies, quiet)
                    if isinstance(found, Answer):
                        answer = found
                        if answer.wins or quiet == ANY:
                            self.learn(key, answer)
                        elif attacking:
                            self.frontier.put(question, ())
                    else:
                        moves, longest, onward = found
                        step = P["ia"] if attacking else P["id"]
                        saved = moves, list(range(1, step * len(moves) + 1, step)), [P["sa"] if attacking else P["sd"]] * len(moves), longest, ANY_MOVE, onward, 0, node.empty
                elif not saved:
                    answer = Answer(False, plies, ANY_MOVE)
                if saved:
                    f = Frame()
                    f.node, f.attacking, f.plies, f.quiet, f.key, f.cost_limit, f.risk_limit = node, attacking, plies, quiet, key, cost_limit, risk_limit
                    f.moves, f.costs, f.risks, f.longest, f.defence, f.onward, f.union, f.common = saved
                    stack.append(f)
            while True:
                if not stack:
                    return answer
                f = stack[-1]
                question = (f.key << 10 | f.plies) << 10 | f.quiet
                if answer:
                    move = f.moves[f.index]
                    if answer.wins == f.attacking:
                        if answer.wins:
                            answer = Answer(True, answer.plies + 1, move)
                        else:
                            answer = Answer(False, f.plies, move, answer.zone | 1 << move if f.plies == ANY else -1)
                        if P["hint"] if f.attacking else P["dhint"]:
                            self.frontier.put(~(f.node.marks << 15 | f.node.grid.tag), move)
                    else:
                        del f.moves[f.index], f.costs[f.index], f.risks[f.index]
                        if answer.wins:
                            if answer.plies + 1 >= f.longest or f.defence < 0:
                                f.longest, f.defence = max(f.longest, answer.plies + 1), move
                        elif (zone := answer.zone) >= 0 and f.common & ~zone:
                            f.union |= zone
                            f.common &= zone
                            keep = [i for i, m in enumerate(f.moves) if zone >> m & 1]
                            f.moves, f.costs, f.risks = [f.moves[i] for i in keep], [f.costs[i] for i in keep], [f.risks[i] for i in keep]
                        if f.moves:
                            answer = None
                        elif f.attacking:
                            answer = Answer(False, f.plies, ANY_MOVE, -1 if f.common or P["zone"] < 2 else f.union)
                        else:
                            answer = Answer(True, f.longest, f.defence)
                    if answer:
                        if answer.wins or f.quiet == ANY:
                            self.learn(f.key, answer)
                        else:
                            self.frontier.put(question, ())
                        stack.pop()
                        continue
                costs, risks = f.costs, f.risks
                cost = min(costs)
                risk = max(risks) + len(risks) - 1 if P["weak"] else sum(risks)
                if cost >= f.cost_limit or risk >= f.risk_limit:
                    self.frontier.put(question, (f.moves, costs, risks, f.longest, f.defence, f.onward, f.union, f.common))
                    stack.pop()
                    f = stack[-1]
                    f.costs[f.index], f.risks[f.index] = risk, cost
                    continue
                index = f.index = costs.index(cost)
                second = sorted(costs)[1] if len(costs) > 1 else ENDLESS
                risk_limit = min(f.cost_limit, second + second * P["epsa" if f.attacking else "eps"] // 100 + 1)
                cost_limit = f.risk_limit - risk + risks[index]
                node, attacking, plies, quiet = f.node.play(f.moves[index]), not f.attacking, f.plies - (f.plies != ANY), f.onward
                break
