"""A game of the arcade as a Device and a Clock, with the truth about what happened in it."""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from support.arcade.design import Design
from support.arcade.draw_screens import draw
from support.arcade.grid import Cell, Path
from support.arcade.page import Page
from support.arcade.painter import Painter
from support.arcade.palette import PALETTES
from support.arcade.program import Program
from support.arcade.state import Screen, State
from support.arcade.timeline import Timeline
from tileworm.base.device import Button
from tileworm.base.frame import Frame
from tileworm.base.geometry import Box, Point
from tileworm.board.model import Board, Tile
from tileworm.words.lexicon import Lexicon

POLLS_A_SECOND = 30


class Input(NamedTuple):
    time: float
    kind: str
    """`move`, `press`, `release`, `key` or `scroll`."""
    at: Point
    detail: str = ""
    """The button, the key, or the notches."""


class _Mouse(NamedTuple):
    at: Point
    down: bool


class ArcadeGame:
    """Time passes only in `sleep`, so a run is repeatable, and as fast as the machine."""

    def __init__(self, design: Design, lexicon: Lexicon, seed: int = 0) -> None:
        self.design = design
        self.inputs: list[Input] = []
        """All that was sent, whether or not the game noticed it."""
        self._timeline = Timeline()
        self._state = State(design, lexicon, seed, self._timeline)
        self._page = Page(self._state)
        self._program = Program(self._state, self._page)
        self._painter = Painter(self._page.width, self._page.height, PALETTES[design.theme].page)
        self._mishaps = Random(f"mishaps {seed}")
        self._held = False
        self._mouse = _Mouse(self._state.pointer, down=False)
        self._mouse_as_seen = self._mouse
        self._mouse_at_poll: dict[int, _Mouse] = {}
        self._frame: Frame | None = None
        self._painted_after = 0

    # The clock

    def now(self) -> float:
        return self._timeline.now

    def sleep(self, seconds: float) -> None:
        self._timeline.advance(max(0.0, seconds))

    def freeze(self, seconds: float) -> None:
        """From now the picture stands still, and input waits; at the end it all arrives."""
        self._timeline.freeze(seconds)

    def burst_tiles_of_word(self, number: int) -> None:
        """That word, counted from 1, is ignored, and its tiles go all the same."""
        self._state.words_until_burst = number

    def kindle(self, cell: Cell, letters: str) -> None:
        """That tile gets these letters, and burns."""
        piece = self._state.round.grid.pieces[cell]
        piece.letters, piece.kind = letters, "fire"
        self._frame = None

    # The device

    def grab(self) -> Frame:
        """The very same read-only array, for as long as the picture is the same."""
        if self._frame is None or self._painted_after != self._timeline.actions_done:
            self._painted_after = self._timeline.actions_done
            self._frame = self._painter.paint(draw(self._state, self._page).shapes)
        return self._frame

    def require_reachable(self, area: Box, *, keys: bool) -> None:
        """Nothing can come between a player and a game in the same process."""

    def move(self, point: Point) -> None:
        self._set_mouse(self._mouse._replace(at=Point(round(point.x), round(point.y))))
        self._note("move")

    def press(self, button: Button) -> None:
        self._note("press", button)
        self._held = True
        if button == "left" and self._mishaps.random() >= self.design.lost_clicks:
            self._set_mouse(self._mouse._replace(down=True))

    def release(self) -> None:
        if self._held:
            self._held = False
            self._note("release")
            self._set_mouse(self._mouse._replace(down=False))

    def key(self, name: str) -> None:
        self._note("key", name)
        self._deliver(partial(self._program.key, name.lower()))

    def scroll(self, notches: int) -> None:
        """Positive is down."""
        self._note("scroll", str(notches))
        self._deliver(partial(self._program.scroll, notches))

    # The truth

    @property
    def took(self) -> list[str]:
        """The words taken, in capitals and in order, over all rounds."""
        return list(self._state.took)

    @property
    def points(self) -> list[int]:
        """What each word of `took` earned."""
        return list(self._state.points)

    @property
    def refused(self) -> list[str]:
        return list(self._state.refused)

    @property
    def score(self) -> int:
        """Of this round, or of the one just ended."""
        return self._state.round.score

    @property
    def decoys_pressed(self) -> list[str]:
        return list(self._program.decoys_pressed)

    @property
    def lost(self) -> bool:
        """Whether fire has ever ended a round."""
        return self._state.lost

    @property
    def games_over(self) -> int:
        """Rounds ended by fire, by the clock, or for want of words."""
        return self._state.games_over

    @property
    def screen(self) -> Screen:
        return self._state.screen

    @property
    def entered(self) -> str:
        """The letters picked or typed, and not yet sent."""
        return self._state.entry.word

    @property
    def picked(self) -> Path:
        return self._state.entry.path

    @property
    def board(self) -> Board:
        """Each tile has the box in which it is, or will come to rest."""
        tiles = tuple(
            Tile(
                *cell,
                letters=piece.letters.capitalize(),
                kind=piece.kind,
                value=piece.value if self.design.prints_values else None,
                box=self._page.tile(cell).rounded(),
            )
            for cell, piece in self._state.round.grid.pieces.items()
        )
        return Board("square" if self.design.layout == "square" else "bookworm", tiles)

    @property
    def controls(self) -> dict[str, Box]:
        """What is on show to be pressed: `send`, `clear`, `field`, `go-on`, and decoys by their names."""
        controls = draw(self._state, self._page).controls
        return {name: box for name, box in controls if self._page.window.contains(box.centre)}

    def centre_of(self, cell: Cell) -> Point:
        return self._page.tile(cell).centre

    def moves(self) -> dict[str, Path]:
        """Every word that the game would take now, with one of its paths."""
        return dict(self._state.round.moves())

    def knows(self, word: str) -> bool:
        return self._state.round.knows(word.upper())

    # The way of an input into the game

    def _note(self, kind: str, detail: str = "") -> None:
        self.inputs.append(Input(self.now(), kind, self._mouse.at, detail))

    def _deliver(self, action: Callable[[], None], wait: float = 0.0) -> None:
        if self.design.flaw != "deaf":
            self._timeline.after(wait + self.design.lag, action)
            self._timeline.advance(0)

    def _set_mouse(self, mouse: _Mouse) -> None:
        self._mouse = mouse
        moment = self.now()
        if not self.design.polls:
            self._deliver(partial(self._see_mouse, mouse, moment))
            return
        poll = math.floor(moment * POLLS_A_SECOND) + 1
        is_awaited = poll in self._mouse_at_poll
        self._mouse_at_poll[poll] = mouse
        if not is_awaited:
            wait = poll / POLLS_A_SECOND - moment
            self._deliver(lambda: self._see_mouse(self._mouse_at_poll.pop(poll), moment), wait)

    def _see_mouse(self, mouse: _Mouse, moment: float) -> None:
        before = self._mouse_as_seen
        self._mouse_as_seen = mouse
        if mouse.at != before.at:
            self._program.move(mouse.at)
        if mouse.down and not before.down:
            self._program.press(moment)
        elif before.down and not mouse.down:
            self._program.release()
