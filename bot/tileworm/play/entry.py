"""Getting one move into the game whole, or not at all."""

from dataclasses import replace

from tileworm.base.device import Stopped
from tileworm.board.model import Board, Cell
from tileworm.games.policy import Move
from tileworm.play.buttons import ButtonMissing
from tileworm.play.evidence import words_named
from tileworm.play.gate import button_target
from tileworm.play.hover import beside_the_board
from tileworm.play.input.clearing import Clearing
from tileworm.play.input.way import BOARD_CHANGED, NO_EFFECT, NotEntered
from tileworm.play.input.ways import way_for
from tileworm.play.judge import Judge, Result, shows_verdict
from tileworm.play.overlap import Overlap
from tileworm.play.seat import Seat
from tileworm.play.selection import Selection, lit_by_look
from tileworm.vision.scene import Scene

_TAKEN_EARLY = "the game took this much of the word"
_OTHER_LETTERS = "its tiles showed other letters once they were picked"
_SHORTEST_EARLY = 3  # letters of a beginning that is believed to have been taken
_TRIES = 4  # at one word, in a game that is seen to run
_PAUSES = (0.2, 0.3, 0.5)  # between tries, in a game that stands still
_FREEZE_PAUSES = (1.0, 2.0, 4.0, 8.0, 15.0)  # further ones, if it has reacted earlier in this run


class Entry:
    def __init__(self, seat: Seat, judge: Judge, tiles_stay: bool) -> None:
        self._tiles_stay = tiles_stay
        self.restarts_of_last_word = 0
        self._seat = seat
        self._eyes = seat.eyes
        self._judge = judge
        self._way = way_for(seat, seat.style)
        self._way.has_ended_early = self._has_ended_early
        self._clearing = Clearing(seat)
        self._unfinished: Selection | None = None
        self._has_reacted = seat.summary.accepted > 0
        self._always_lit: set[Cell] = set()
        self._doubted_word = ""
        self.overlap = Overlap(seat, self._way)

    @property
    def is_unfinished(self) -> bool:
        """Whether a word was cut short, and may still be selected."""
        return self._unfinished is not None

    def play(self, move: Move, scene: Scene, board: Board, then: Move | None = None) -> tuple[Result, Move]:
        """Gives the move as the game took it: one that takes words at once may stop at a shorter one.

        The tiles of `then` are picked while this word is judged.
        """
        if move.is_scramble:
            return self._scramble(Selection(scene, board)), move
        selection = Selection(scene, board, move.path, self._seat.hover)
        self._unfinished = selection
        self.restarts_of_last_word = 0
        self._seat.gate.is_careful = False
        is_judged = False
        try:
            with self._seat.gate.allowing(selection.is_in_view):
                is_entered = self.overlap.shows_whole(selection)
                selection, shorter = (selection, None) if is_entered else self._enter(move, selection)
                if shorter:
                    return Result("accepted", _TAKEN_EARLY), shorter
                self._has_reacted = True
                self._check_letters(move, selection)
                result = self._judge.objection(selection) or self._send(move, selection, then)
                is_judged = selection.is_in_view(self._eyes.scene)
                return result, move
        except (NotEntered, ButtonMissing) as failure:
            self._judge.forget_last_word()
            return Result("failed", str(failure)), move
        finally:
            if not (is_judged and self.overlap.ahead):
                self._seat.gate.let_go()

    def _send(self, move: Move, selection: Selection, then: Move | None) -> Result:
        def send() -> None:
            self._way.send(move, selection)
            if then:
                self.overlap.begin(then, selection)

        result = self._judge.verdict(move, selection, send)
        # The next word's tiles may have spoilt this one, so its refusal isn't remembered.
        return result._replace(is_proof=False) if then else result

    def _check_letters(self, move: Move, selection: Selection) -> None:
        """A word that is chosen again after this was read right: the selection distorts its letters."""
        is_checked = not self._tiles_stay and not shows_verdict(self._seat.profile)
        if is_checked and move.word != self._doubted_word and selection.spells_otherwise(self._eyes.scene):
            self._doubted_word = move.word
            self._way.back_out(selection)
            raise NotEntered(_OTHER_LETTERS)

    def tidy_up(self, result: Result) -> None:
        """Leave nothing of the last move selected, and the pointer where it lights nothing up."""
        selection = self._unfinished
        if selection is None or self.overlap.ahead:
            return
        with self._seat.gate.allowing(selection.is_in_view):
            if result.verdict != "accepted":
                self._drop(selection, was_sent=result.verdict != "failed")
            else:
                self._tidy_up_after_taken(selection, result)
        if result.verdict == "accepted" or selection.is_in_view(self._eyes.scene):
            self._unfinished = None

    def tidy_up_after_trial(self, selection: Selection) -> None:
        """For a word that was taken while the controls were being found."""
        self._unfinished = selection
        self._way.note_typed(len(selection.board.spell(selection.path)))
        self.tidy_up(Result("accepted"))

    def _tidy_up_after_taken(self, selection: Selection, result: Result) -> None:
        profile = self._seat.profile
        if not selection.is_in_view(self._eyes.scene):
            self._way.was_taken()
            return
        # Further letters may have followed a word that was taken early, and some fields keep a good word.
        if result.detail == _TAKEN_EARLY or (profile.input.field and profile.input.submit != "none"):
            self._way.abandon(selection)
        self._way.was_taken()
        if result.detail == _TAKEN_EARLY:
            self._eyes.after("clear", profile.input.afterglow)
        # A tile may be picked again. Where tiles go, the new ones would all pass for picked.
        if self._tiles_stay and (profile.input.submit == "double-click" or result.detail == _TAKEN_EARLY):
            self._clearing.drop(selection, was_sent=True)
        elif selection.hover:
            self._seat.gate.move(beside_the_board(selection.before))
        if self._tiles_stay and not shows_verdict(profile):
            self._clearing.await_rest(selection)

    def clear_leftovers(self, scene: Scene, board: Board) -> bool:
        """Drop what an interrupted move, or a person, has left selected. False if there is nothing."""
        lit = lit_by_look(scene)
        self._always_lit &= lit
        if self._unfinished is None and lit <= self._always_lit:
            return False
        selection = self._unfinished
        if selection is None or not selection.is_in_view(scene):
            selection = Selection(scene, board, hover=self._seat.hover)
        with self._seat.gate.allowing(selection.is_in_view):
            self._drop(selection, was_sent=False)
        self._unfinished = None
        if lit and lit == lit_by_look(self._eyes.scene):
            self._put_up_with(lit)
        return True

    def _put_up_with(self, lit: set[Cell]) -> None:
        """A tile or two that nothing clears may just have that colour."""
        if len(lit - self._always_lit) > 2 and not self._await_life(sum(_FREEZE_PAUSES[:3])):
            cells = " ".join(f"{col},{row}" for col, row in sorted(lit))
            raise Stopped(
                "stuck",
                f"The tiles {cells} look selected. Clearing them by {self._seat.profile.input.clear!r} was "
                "expected to drop them, and changed nothing. Clear them by hand, or set --clear.",
            )
        if len(lit - self._always_lit) <= 2:
            self._always_lit = lit

    def _enter(self, move: Move, selection: Selection) -> tuple[Selection, Move | None]:
        """A word that loses a tile is dropped and begun again.

        Gives the selection as it was last begun, and a shorter word if the game took that.
        """
        if self._seat.profile.input.selection == "hidden":
            self._way.pick_unseen(move, selection)
            self._eyes.after("select", self._seat.profile.input.settle)
            return selection, None
        pauses = [*_PAUSES, *(_FREEZE_PAUSES if self._has_reacted else ())]
        tries_left = _TRIES
        while True:
            selection = self._unfinished = self._clearing.step_away(selection)
            try:
                if self._takes_at_once:
                    self._judge.look_back(self._eyes.scene)
                    self._judge.counters.come_to_rest(selection.before, self._eyes, needs_exact_score=False)
                self._way.pick(move, selection, self._checks_each_tile)
                return selection, self._taken_early(move, selection)
            except NotEntered as failure:
                if shorter := self._taken_early(move, selection):
                    return selection, shorter
                # The pace may be the cause, and would lose the clicks that drop the word too.
                self._seat.gate.is_careful = self._seat.style != "keys"
                tries_left -= self._make_ready_again(selection, failure, pauses)
                if not tries_left:
                    raise
            self._judge.forget_last_word()  # half a word may have gone in
            self.restarts_of_last_word += 1

    @property
    def _checks_each_tile(self) -> bool:
        """A word that has lost a tile once gets more care."""
        how = self._seat.profile.input
        return how.selection == "shown" and (how.confirm == "tile" or self.restarts_of_last_word > 0)

    def _make_ready_again(self, selection: Selection, failure: NotEntered, pauses: list[float]) -> bool:
        """Gives whether the game was seen to run. Raises `failure` if the word can't be begun again."""
        if str(failure) == BOARD_CHANGED:
            raise failure
        failed_on = self._eyes.scene
        self._way.back_out(selection)
        while True:
            still_lit = self._drop(selection, was_sent=False)
            has_moved = self._eyes.scene.frame is not failed_on.frame
            is_alive = has_moved or self._pause_for_life(pauses)
            while still_lit and not is_alive and pauses:  # more clearing would only pile up
                is_alive = self._pause_for_life(pauses)
            if not selection.is_in_view(self._eyes.scene):
                raise NotEntered(BOARD_CHANGED)
            if not is_alive and not pauses:
                self._has_reacted = False  # the next word isn't waited for so long
                raise NotEntered(NO_EFFECT)
            if not still_lit and len(lit_by_look(self._eyes.scene) - self._always_lit) <= 1:
                return is_alive
            if has_moved and still_lit:
                raise failure

    def _pause_for_life(self, pauses: list[float]) -> bool:
        """Uses up the first of `pauses`."""
        if self._has_reacted and len(pauses) == len(_FREEZE_PAUSES):
            self._seat.note(f"The game seems frozen. Waiting up to {sum(pauses):g} s for it to move.")
        return self._await_life(pauses.pop(0) if pauses else 0)

    def _await_life(self, seconds: float) -> bool:
        self._seat.stop_if_out_of_time()
        return self._eyes.until_it_moves(min(seconds, self._seat.seconds_left))

    @property
    def _takes_at_once(self) -> bool:
        return self._seat.profile.input.submit == "none" and self._seat.style != "drag"

    def _has_ended_early(self) -> bool:
        """A game that takes words at once may know a beginning of this one that our list lacks."""
        return self._takes_at_once and bool(self._judge.counters.risen(self._eyes.scene))

    def _taken_early(self, move: Move, selection: Selection) -> Move | None:
        if not self._has_ended_early():
            return None
        self._judge.counters.note_taken(self._eyes.scene)
        starts = {
            selection.board.spell(move.path[:count]): move.path[:count] for count in range(2, len(move.path))
        }

        def named(scene: Scene) -> set[str]:
            shown = starts.keys() & words_named(selection.before, scene)
            return {word for word in shown if len(word) >= _SHORTEST_EARLY}

        # The score may have risen for the tile before the last, so the game's own text is asked first.
        self._eyes.until("taken", lambda scene: bool(named(scene)), self._seat.patience)
        word = max(named(self._eyes.scene), key=len, default=None)
        path = starts[word] if word else move.path[: self._way.tiles_picked or -1]
        shorter = replace(move, word=selection.board.spell(path), path=path, points=0)
        if len(shorter.word) < _SHORTEST_EARLY:
            raise NotEntered("a number rose before the word could be one")
        return shorter

    def _drop(self, selection: Selection, was_sent: bool) -> set[Cell]:
        if not selection.is_in_view(self._eyes.scene):
            return set()
        self._way.abandon(selection)
        if self._seat.profile.input.selection == "hidden":
            if self._seat.style == "click" and selection.path:
                self._clearing.drop_unseen(selection)
            return set()
        return self._clearing.drop(selection, was_sent) - self._always_lit

    def _scramble(self, selection: Selection) -> Result:
        button = self._seat.profile.input.scramble
        assert button is not None
        self._seat.gate.click(button_target(selection.before, button))

        def has_changed(scene: Scene) -> bool:
            return not scene.shows_board or selection.is_other_board(scene)

        if self._eyes.until("scramble", has_changed, self._seat.patience):
            return Result("scrambled")
        return Result("failed", NO_EFFECT)
