"""Reads King of Bots positions, and offers the Basics of the bot API."""

from __future__ import annotations

import sys
from collections import deque
from contextlib import redirect_stdout
from random import randrange
from typing import Callable, NamedTuple

UP, RIGHT, DOWN, LEFT = DIRECTIONS = (0, 1, 2, 3)


class Cell(NamedTuple):
    """(0, 0) is at the top left. A cell may be off the board."""

    row: int
    col: int

    def step(self, way: int) -> Cell:
        return Cell(self.row + (-1, 0, 1, 0)[way], self.col + (0, 1, 0, -1)[way])


cell = Cell


def _grows_on(turn: int) -> bool:
    return turn <= 10 or turn % 3 == 1


class Snake:
    """Its body is head first, and its history oldest first."""

    def __init__(self, row: str, col: str, steps: str) -> None:
        self.history = [int(digit) for digit in steps.strip("()")]
        self.body = [Cell(int(row), int(col))]
        for turn, way in enumerate(self.history, start=1):
            self.body.insert(0, self.body[0].step(way))
            if not _grows_on(turn):
                self.body.pop()
        self.head = self.body[0]
        self.tail = self.body[-1]
        self.length = len(self.body)


class Game:
    """One position, from the side of the snake that is to move."""

    rows = 13
    cols = 14

    def __init__(self, line: str) -> None:
        walls, *snakes = line.strip().split("#")
        self.me = Snake(*snakes[:3])
        self.opponent = Snake(*snakes[3:])
        self.turn = len(self.me.history) + 1
        self.grows = _grows_on(self.turn)
        self._floor = {
            Cell(*divmod(index, self.cols))
            for index, digit in enumerate(walls)
            if digit == "0"
        }
        self._free = self._floor.difference(self.me.body, self.opponent.body)
        if not self.grows:
            self._free |= {self.me.tail, self.opponent.tail}

    def is_wall(self, c: Cell) -> bool:
        """True off the board too."""
        return c not in self._floor

    def is_free(self, c: Cell) -> bool:
        """No wall and no body, once this turn's tails have left."""
        return c in self._free

    def safe_moves(self) -> list[int]:
        return self._moves_from(self.me.head)

    def opponent_moves(self) -> list[int]:
        return self._moves_from(self.opponent.head)

    def area(self, c: Cell) -> int:
        """The free cells connected to c. For a head, those that it can reach."""
        if c in (self.me.head, self.opponent.head):
            return len(self._steps_from(c)) - 1
        return len(self._steps_from(c)) if self.is_free(c) else 0

    def distance(self, a: Cell, b: Cell) -> int:
        """The steps from a to b with only free cells between them, or -1."""
        if not all(0 <= c.row < self.rows and 0 <= c.col < self.cols for c in (a, b)):
            return -1
        if a == b:
            return 0
        steps = self._steps_from(a)
        beside = [b.step(way) for way in DIRECTIONS]
        return min((steps[c] + 1 for c in beside if c in steps), default=-1)

    def _moves_from(self, head: Cell) -> list[int]:
        return [way for way in DIRECTIONS if self.is_free(head.step(way))]

    def _steps_from(self, start: Cell) -> dict[Cell, int]:
        steps = {start: 0}
        queue = deque([start])
        while queue:
            here = queue.popleft()
            for there in map(here.step, DIRECTIONS):
                if there in self._free and there not in steps:
                    steps[there] = steps[here] + 1
                    queue.append(there)
        return steps


def random(n: int) -> int:
    """A whole number from 0 to n - 1."""
    return randrange(n)


def debug(value: object) -> None:
    """Like print, but strings keep their quotes."""
    print(repr(value), file=sys.stderr)


def mark(c: Cell, label: str) -> None:
    """A terminal has no board to draw on, so the mark goes to the log."""
    print(f"({c.row}, {c.col}) {label}", file=sys.stderr)


def play(choose: Callable[[Game], int]) -> None:
    """Answers each position on stdin. What choose prints goes to the log."""
    for line in sys.stdin:
        with redirect_stdout(sys.stderr):
            way = choose(Game(line))
        print(way, flush=True)
