"""One turn of play: settle, read, decide, enter, judge; or get past a dialog."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy

from tileworm.base.device import Clock, Device, Hindered, Stopped
from tileworm.board.model import Board
from tileworm.games.policy import Move, Outcome, Policy, Position
from tileworm.play import events
from tileworm.play.buttons import ButtonMissing
from tileworm.play.counters import Counters
from tileworm.play.dialogs import leave_to_person, pass_dialog
from tileworm.play.entry import Entry
from tileworm.play.gate import ScreenUnknown
from tileworm.play.judge import Judge, Result, shows_verdict
from tileworm.play.learning import Learner
from tileworm.play.rules import rules_of
from tileworm.play.seat import Seat
from tileworm.play.selection import Selection
from tileworm.play.setbacks import Setbacks
from tileworm.play.settings import Settings, Summary
from tileworm.play.settle import without_guesses
from tileworm.play.standing import Standing
from tileworm.play.thinker import Thinker
from tileworm.play.turns import take_turns
from tileworm.profiles.glyph_set import Glyph
from tileworm.profiles.schema import Profile, Role
from tileworm.vision.reader import Reader
from tileworm.vision.scene import Scene
from tileworm.vision.text import read_texts

Guide = Callable[[Scene, Reader], bool]
"""Is shown a screen that the profile doesn't know, and says whether it has gone. It may teach the reader."""

_MOST_IDLE_TURNS = 40
_QUIET_ENDS = ("done", "moves", "seconds")  # after which there is time to read the score
_STILL_SECONDS = 0.2
_COUNTING_SECONDS = 2.0
_LONGEST_ROUND = 600.0  # that is waited out without --games


class Player:
    def __init__(
        self,
        device: Device,
        clock: Clock,
        reader: Reader,
        policy: Policy,
        settings: Settings,
        listeners: Sequence[events.Listener] = (),
        guide: Guide | None = None,
    ) -> None:
        self.seat = Seat(device, clock, reader, settings, listeners)
        self._settings = settings
        self._guide = guide
        self._setbacks = Setbacks(settings)
        self._standing = Standing(settings.level)
        self._dialog: str | None = None
        self._idle_turns: deque[str] = deque()  # what each turn since the last move has met
        self._moves_before_this_game = 0
        self._has_met_a_screen_in_play = False  # then any word may bring one up
        self.seat.listeners.append(self._hear_of_late_word)
        self._take_up(policy)

    @property
    def summary(self) -> Summary:
        return self.seat.summary

    @property
    def known_profile(self) -> Profile:
        return self.seat.profile

    def take_correction(self, profile: Profile, glyphs: Sequence[Glyph]) -> None:
        """Between turns. `glyphs` are all those cut from the game."""
        self.seat.eyes.reader.correct(profile, glyphs)
        self.seat.settler.expect_nothing()
        self._judge.counters = Counters(profile)
        self._setbacks.forgive()
        self._idle_turns.clear()

    def run(self) -> Summary:
        take_turns(self.seat, self.turn)
        if self.summary.stop.reason in _QUIET_ENDS and "score" in self.seat.profile.texts:
            with suppress(Stopped, Hindered):
                self._read_last_score()
        return self.summary

    def _read_last_score(self) -> None:
        """The last word's points may still be counting up, and may bring up a dialog."""

        def shown(scene: Scene) -> int | None:
            digits = read_texts(scene).get("score")
            # A dialog may have other digits in that place, so there the bot's own count must agree.
            if digits and (scene.role == "playing" or int(digits) == self._standing.score):
                return int(digits)
            return self._judge.counters.shown_score(scene)

        def has_changed(earlier: Scene, scene: Scene) -> bool:
            return note(earlier) != note(scene)

        def note(scene: Scene) -> int | None:
            if (score := shown(scene)) is not None:
                self.summary.score = score
            return score

        self.seat.eyes.until_still("score", has_changed, _STILL_SECONDS, _COUNTING_SECONDS)
        note(self.seat.eyes.scene)

    def turn(self) -> None:
        """One dialog or one move. May raise Stopped or Hindered."""
        self.seat.eyes.refresh()
        try:
            with suppress(ScreenUnknown):
                self._look_and_act()
        except Hindered:
            self._idle_turns.clear()
            self._judge.forget_last_word()
            raise

    def _take_up(self, policy: Policy) -> None:
        """Play by the reader's profile as it is now."""
        seat = self.seat
        self._policy = policy
        self._rules = rules_of(seat.profile, self._settings.min_length)
        tiles_stay = self._rules.used_tiles == "stay"
        self._judge = Judge(seat, tiles_go=not tiles_stay)
        self._entry = Entry(seat, self._judge, tiles_stay)
        self._learner = Learner(seat.eyes.reader, seat.emit)

    def _hear_of_late_word(self, event: events.Event) -> None:
        if isinstance(event, events.TakenLate):
            self._learner.retract(event.move.word)
            self._setbacks.retract(event.move.word)

    def _look_and_act(self) -> None:
        self._thinker = Thinker(self._policy, self._settings.budget)
        if ahead := self._entry.overlap.ahead:
            self._play_move(ahead.selection.before, ahead.selection.board, ahead.move)
            return
        settled = self.seat.settle(self._settings.unknown_seconds, self._think_ahead)
        scene = settled.scene
        self._note_idle_turn(
            "a board with a selection" if settled.board else scene.state or "an unknown screen"
        )
        if settled.board is not None:
            self._dialog = None
            self._play_board(scene, settled.board)
            return
        self._judge.forget_last_word()
        if scene.role in (None, "playing"):
            self._meet_unknown(scene)
        else:
            self._pass_dialog(scene)

    def _note_idle_turn(self, met: str) -> None:
        self._idle_turns.append(met)
        if len(self._idle_turns) > _MOST_IDLE_TURNS:
            seen = ", ".join(dict.fromkeys(self._idle_turns))
            raise Stopped(
                "stuck",
                f"A board to play on was expected. {_MOST_IDLE_TURNS} turns in a row met only: {seen}.",
            )

    def _think_ahead(self, scene: Scene, board: Board) -> None:
        """The board may yet change, so nothing is concluded from it."""
        if not self._entry.is_unfinished and self._rules.used_tiles != "stay":
            self._thinker.decide(self._position(copy(self._standing), scene, board))

    def _position(self, standing: Standing, scene: Scene, board: Board) -> Position:
        return standing.position(scene, board, self._setbacks.words_to_avoid(), self._judge.counters.score)

    def _play_board(self, scene: Scene, board: Board) -> None:
        if self._entry.clear_leftovers(scene, board):
            return
        self._play_move(scene, board)

    def _play_move(self, scene: Scene, board: Board, begun: Move | None = None) -> None:
        """`begun` is a word whose tiles are picked already."""
        self._setbacks.reconsider(board)
        position = self._position(self._standing, scene, self._playable(scene, board))
        self.summary.score = self._standing.shown_score
        self.seat.emit(
            events.BoardRead(
                position,
                self._standing.level_is_estimate,
                self._rules.has_levels,
                self._standing.doubtful_score,
                self._standing.shown_score == self._standing.score,
            )
        )
        move, then = self._decide(position, scene, begun)
        if move is None:
            self._run_out_of_words(Selection(scene, board))
            return
        result = Result("failed", "play was interrupted")
        try:
            result, move = self._entry.play(move, scene, position.board, then)
        finally:
            outcome = Outcome(position, move, result.verdict)
            self._policy.observe(outcome)
            self.seat.conclude(outcome, result.detail)
        self._after_move(outcome, result, Selection(scene, board))

    def _playable(self, scene: Scene, board: Board) -> Board:
        """Doubtful tiles are tried where the game shows a word as valid, or when nothing else is left."""
        if scene.profile.input.valid or self._setbacks.is_last_resort:
            return self._learner.second_guess(board, scene)
        return without_guesses(board)

    def _decide(
        self, position: Position, scene: Scene, begun: Move | None
    ) -> tuple[Move | None, Move | None]:
        """The move to play, and the one to begin while that is judged."""
        decision = self._thinker.decide(position)
        can_scramble = scene.profile.input.scramble is not None
        playable = (
            m for m in decision.moves if self._setbacks.allows(m) and (can_scramble or not m.is_scramble)
        )
        move = begun or next(playable, None)
        others = (other for other in playable if move and other.word != move.word)
        then = next(others, None) if self._may_overlap else None
        self.seat.emit(events.Decided(decision, move, self._thinker.ms, then))
        if move is None and decision.moves:
            raise Stopped("stuck", "There is no word to play, and the board can't be scrambled.")
        return move, then

    @property
    def _may_overlap(self) -> bool:
        """Whether the next word may be begun before this one is judged."""
        is_plain = self._rules.used_tiles == "stay" and not self._has_met_a_screen_in_play
        has_quick_sign = self._judge.counters.rise_at_once and not shows_verdict(self.seat.profile)
        return is_plain and has_quick_sign and self._entry.overlap.is_possible

    def _after_move(self, outcome: Outcome, result: Result, played_on: Selection) -> None:
        self._idle_turns.clear()
        self._learner.observe(outcome, played_on.before, result.is_proof)
        if result.verdict == "accepted":
            self._standing.score += outcome.move.points
            self.seat.settler.expect_after(outcome.position.board, outcome.move.path, self._rules.used_tiles)
        elif result.verdict == "scrambled":
            self.seat.settler.expect_nothing()
        if (score := self._judge.counters.score) is not None:
            self.summary.score = score
        self._entry.tidy_up(result)
        self._setbacks.observe(outcome, result.detail)
        # The last word may bring up a screen of the game's own, which would pass for a fault.
        is_last = self._rules.used_tiles == "stay" and self._is_last_word(outcome, played_on.board)
        if is_last and not self._waits_for_next_round:
            raise Stopped("done", self._setbacks.account_of_the_round())

    def _is_last_word(self, outcome: Outcome, board: Board) -> bool:
        has_doubts = not all(tile.sure for tile in board.tiles) and not self._setbacks.is_last_resort
        return not has_doubts and not self._policy.choose(outcome.position, self._settings.budget).moves

    @property
    def _waits_for_next_round(self) -> bool:
        return self._settings.games is not None or self._settings.menus

    def _run_out_of_words(self, selection: Selection) -> None:
        def is_over(scene: Scene) -> bool:
            self.seat.stop_if_finished()
            return scene.role != "playing" or selection.is_other_board(scene)

        if self._setbacks.try_last_resort():
            return
        limit = _LONGEST_ROUND if self._settings.games is None else math.inf
        if not (self._waits_for_next_round and self.seat.eyes.until("round", is_over, limit)):
            raise Stopped("done", self._setbacks.account_of_the_round())
        self._setbacks.begin_round()

    def _pass_dialog(self, scene: Scene) -> None:
        self.seat.emit(events.DialogSeen(scene.state, scene.role))
        if scene.state != self._dialog:
            self._dialog = scene.state
            self._count_screen(scene.role)
        if scene.role == "level-up" and self._settings.pause_at_level_up:
            leave_to_person(self.seat, scene)
            return
        try:
            pass_dialog(self.seat, scene)
        except ButtonMissing as missing:
            self._miss_button(scene, missing)

    def _miss_button(self, scene: Scene, missing: ButtonMissing) -> None:
        raise Stopped("stuck", f"This looks like the screen {scene.state!r}, but {missing}.")

    def _count_screen(self, role: Role | None) -> None:
        summary = self.summary
        self._has_met_a_screen_in_play |= role != "game-over" and summary.moves > self._moves_before_this_game
        if role == "level-up":
            self._standing.level += 1
        elif role == "game-over":
            self._policy.reset()
            self.seat.settler.expect_nothing()
            self._setbacks.begin_round()
            self._standing = Standing(level=1)
            summary.games += summary.moves > self._moves_before_this_game
            self._moves_before_this_game = summary.moves
            if summary.games == self._settings.games:
                raise Stopped("games")

    def _meet_unknown(self, scene: Scene) -> None:
        self.seat.stop_if_finished()
        self.seat.emit(events.DialogSeen(None))
        if scene.role == "playing":
            seen = "its tiles never stood still" if scene.board else "too few of its tiles could be read"
            waited = self._settings.unknown_seconds
            raise Stopped("stuck", f"A board to play on was expected, but for {waited:g} s {seen}.")
        self._ask_guide(scene, "a screen")

    def _ask_guide(self, scene: Scene, seen: str) -> None:
        self.seat.stop_if_finished()
        if self._guide and self._guide(scene, self.seat.eyes.reader):
            return
        pressing = " With --menus, buttons such as Play, Continue and OK may be pressed."
        raise Stopped(
            "stuck",
            f"The board was expected, and {seen} showed, which the profile doesn't know."
            + ("" if self._settings.menus else " It got no input." + pressing),
        )
