"""What became of a word, with the evidence. docs/playing.md has the table that this follows."""

import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from tileworm.board.model import Tile
from tileworm.games.policy import Move, Verdict
from tileworm.play.counters import Counters
from tileworm.play.events import TakenLate, WordScored
from tileworm.play.evidence import (
    has_joined_a_list,
    says_found_before,
    says_no_word,
    tiles_look_new,
    tiles_were_replaced,
)
from tileworm.play.input.way import BOARD_CHANGED, NO_EFFECT, NotEntered
from tileworm.play.seat import Seat
from tileworm.play.selection import BLINK_SECONDS, Selection, lit_by_look
from tileworm.profiles.schema import Profile
from tileworm.vision.scene import Scene

NOT_SEEN_TO_GO = "it wasn't seen to go in"
_REPLACED = "its tiles were replaced"
_SENDS = 3
_STEADY = 0.03  # longer than a frame, so that a passing spark can't pose as the valid sign
_FALL_SECONDS = 1.5  # for used tiles to go, and the new ones to stand still
_DELAYS_KEPT = 20
_DELAYS_TO_TRUST = 2
_LEAST_GRACE = 0.25
_RISES_TO_RELY_ON = 2
_MOST_RISES = 3


class Result(NamedTuple):
    verdict: Verdict
    detail: str = ""
    is_proof: bool = False  # of a refusal: the word was seen whole, so it may be remembered


def has_a_sign(profile: Profile) -> bool:
    """Whether it names something that follows an accepted word, and no other."""
    return shows_verdict(profile) or profile.input.taken in ("board", "list") or bool(Counters(profile))


def shows_verdict(profile: Profile) -> bool:
    """Whether the game itself tells good words from bad, by a sign that the profile names."""
    return bool(profile.input.valid) or "refused" in profile.tiles.looks


class Judge:
    def __init__(self, seat: Seat, tiles_go: bool) -> None:
        self.counters = Counters(seat.profile)
        self.entered: Scene | None = None  # the last word, just before it was sent
        self.first_delay = math.inf  # seconds from a word to its sign, if a trial has shown that
        self.rises_in_a_row = 0  # accepted words whose first sign was a counter's
        self.needs_exact_points = False  # then a score that counts up is waited for, even beside a word count
        self._given_up: tuple[Move, Verdict, float] | None = None  # the last word, and when it was sent
        self._last_taken: tuple[str, tuple[Tile, ...], int] | None = None  # with the score before it
        self._seat = seat
        self._eyes = seat.eyes
        self._shows_verdict = shows_verdict(seat.profile)
        self._tiles_go = tiles_go or seat.profile.input.taken == "board"
        self._delays: deque[float] = deque(maxlen=_DELAYS_KEPT)  # from sending a word to its sign
        self._joined_late: bool | None = None  # words were taken before this run

    @property
    def usual_delay(self) -> float:
        return max(self._delays, default=self.first_delay)

    def take_over_from(self, earlier: "Judge") -> None:
        """What it has seen of the game holds under new rules too."""
        self.first_delay = earlier.usual_delay
        self.rises_in_a_row = earlier.rises_in_a_row
        self.counters.take_over_from(earlier.counters)

    def forget_last_word(self) -> None:
        """Something came between, such as a dialog or a person, and may have changed the counters."""
        self._given_up = None
        self._last_taken = None

    def look_back(self, scene: Scene) -> None:
        """A counter that rises after a word was given up on, and before the next is sent, is that word's."""
        if self._given_up and self.counters.risen(scene):
            move, verdict, sent_at = self._given_up
            self._given_up = None
            self._delays.append(self._seat.clock.now() - sent_at)
            self.counters.note_taken(scene)
            self._seat.summary.count_late(move, verdict)
            self._seat.emit(TakenLate(move))

    def objection(self, selection: Selection) -> Result | None:
        """Why the selected word should not be sent."""
        scene = self._eyes.scene
        if _shows(scene, "repeated"):
            return Result("repeated", "found before")
        if scene.profile.input.valid and not self._eyes.until(
            "valid", _is_valid, self._seat.patience, _STEADY
        ):
            if not selection.is_in_view(self._eyes.scene):
                raise NotEntered(BOARD_CHANGED)
            return Result("refused", "not shown as valid", self._was_seen(selection))
        return None

    def verdict(self, move: Move, selection: Selection, send: Callable[[], None]) -> Result:
        """The word is entered, and `send` sends it."""
        self.look_back(self._eyes.scene)
        self._given_up = None
        self.counters.come_to_rest(selection.before, self._eyes, self.needs_exact_points)
        self._note_points()
        if self._joined_late is None:
            self._joined_late = not self.counters.are_at_zero
        entered = self.entered = self._eyes.scene
        score = self.counters.shown_score(entered)
        sent_at = self._seat.clock.now()
        # Where the game shows its verdict, no reaction means a lost click and not a refusal.
        for _ in range(_SENDS if self._shows_verdict and self._seat.style != "drag" else 1):
            send()
            result = self._await_verdict(move, selection, entered)
            if result or not selection.lit(self._eyes.scene) or self._eyes.scene.role != "playing":
                break
        if result and result.verdict == "accepted" and score is not None and self.needs_exact_points:
            self._last_taken = move.word, tuple(selection.board[cell] for cell in move.path), score
        if result is None:
            result = self._without_a_sign(move, selection, entered)
            is_same_round = selection.is_in_view(self._eyes.scene)
            self._given_up = (move, result.verdict, sent_at) if is_same_round else None
        return result

    def _note_points(self) -> None:
        """The last word's points are known once the score has come to rest."""
        last, self._last_taken = self._last_taken, None
        score = self.counters.shown_score(self._eyes.scene) if last else None
        if last and score is not None and score > last[2]:
            self._seat.emit(WordScored(last[0], last[1], score - last[2]))

    def _await_verdict(self, move: Move, selection: Selection, entered: Scene) -> Result | None:
        def sign(scene: Scene) -> Result | None:
            return self._sign(move, selection, entered, scene)

        def has_reacted(scene: Scene) -> bool:
            if sign(scene) or scene.role not in ("playing", None):
                return True
            return not self._shows_verdict and selection.is_dropped(entered, scene)

        sent_at = self._seat.clock.now()
        is_typed = self._seat.style == "keys" and not self._shows_verdict
        self._eyes.until("taken", has_reacted, self._grace() if is_typed else self._seat.patience)
        if not sign(self._eyes.scene) and self._may_come_yet(selection, entered):
            self._eyes.until("taken", lambda scene: sign(scene) is not None, self._grace())
        if not sign(self._eyes.scene) and self._tiles_go and self._eyes.scene.role is None:
            self._eyes.until(
                "taken", lambda scene: scene.role is not None or bool(sign(scene)), _FALL_SECONDS
            )
        result = sign(self._eyes.scene)
        if result and result.detail == _REPLACED and self._was_only_a_blink(selection):
            self._eyes.until("taken", lambda scene: sign(scene) is not None, self._grace())
            result = sign(self._eyes.scene)
        if result and result.verdict == "accepted":
            self._delays.append(self._seat.clock.now() - sent_at)
            has_risen = self.counters.risen(self._eyes.scene)
            self.rises_in_a_row = min(self.rises_in_a_row + 1, _MOST_RISES) if has_risen else 0
            self.counters.note_taken(self._eyes.scene)
        return result

    def _was_only_a_blink(self, selection: Selection) -> bool:
        is_checked = self._seat.profile.learned and not self._shows_verdict
        return is_checked and self._eyes.until("taken", selection.has_its_letters, BLINK_SECONDS)

    def _may_come_yet(self, selection: Selection, entered: Scene) -> bool:
        scene = self._eyes.scene
        return scene.role in ("playing", None) and selection.is_dropped(entered, scene)

    def _grace(self) -> float:
        """How long a sign of acceptance may take, going by how long it has taken."""
        longest = self._seat.patience + self._tiles_go * _FALL_SECONDS
        if len(self._delays) < _DELAYS_TO_TRUST and self._seat.style != "keys":  # typing is worth the risk
            return longest
        return min(longest, _LEAST_GRACE + 2 * self.usual_delay)

    def _sign(self, move: Move, selection: Selection, entered: Scene, scene: Scene) -> Result | None:
        if scene.role == "refused" or (scene.role == "playing" and _shows(scene, "refused")):
            return Result("refused", "shown as wrong", self._was_seen(selection))
        evidence = self._acceptance(move, selection, entered, scene)
        return Result("accepted", evidence) if evidence else None

    def _acceptance(self, move: Move, selection: Selection, entered: Scene, scene: Scene) -> str | None:
        how = self._seat.profile.input
        if scene.role not in ("playing", None):
            # A clock can end a round after a bad word too, but not in a game that only a move ends.
            ends_by_moves = self._tiles_go and not self.counters
            if ends_by_moves and (scene.role == "level-up" or how.valid):
                return f"the screen {scene.state!r} followed"
        if risen := self.counters.risen(scene):
            return f"{risen} rose"
        if scene.role not in ("playing", None):
            return None
        is_dark = not lit_by_look(scene).intersection(selection.path)
        if self._tiles_go and how.valid and how.taken == "board":
            if is_dark and tiles_look_new(selection, scene):
                return _REPLACED
        elif how.taken == "unlit" and self._shows_verdict:
            is_dark = is_dark if selection.knows_look else not selection.lit(scene)
            if is_dark and (self._seat.style != "keys" or not lit_by_look(scene)):
                return "shown as right"
        elif self._tiles_go and not self._relies_on_counters(scene) and tiles_were_replaced(selection, scene):
            return _REPLACED
        if how.taken == "list" and has_joined_a_list(move.word, selection.before, entered, scene):
            return "it joined the list"
        return None

    def _relies_on_counters(self, scene: Scene) -> bool:
        """Tiles also go for the game's own reasons, as when a bomb bursts or the last fall comes late."""
        return self.rises_in_a_row >= _RISES_TO_RELY_ON and self.counters.can_be_read(scene)

    def _without_a_sign(self, move: Move, selection: Selection, entered: Scene) -> Result:
        scene = self._eyes.scene
        if self._tiles_go and self._relies_on_counters(scene) and tiles_were_replaced(selection, scene):
            self.rises_in_a_row -= 1  # the number may have stuck, or not be the score after all
            return Result("unconfirmed", "its tiles changed, but no number rose")
        if not selection.is_in_view(scene):
            return Result("unconfirmed", "the board went out of view before any sign showed")
        if self._shows_verdict:
            is_still_lit = bool(selection.lit(scene))
            return Result("failed", NO_EFFECT) if is_still_lit else Result("unconfirmed", "no sign showed")
        how = self._seat.profile.input
        if not (self.counters or self._tiles_go or how.taken == "list"):
            return Result("unconfirmed", "no sign of acceptance is known")
        if self.counters and says_found_before(entered, scene):
            return Result("repeated", "found before")
        if not (self._tiles_go or how.taken == "list" or self.counters.can_be_read(scene)):
            return Result("unconfirmed", "neither the score nor the word count could be read")
        was_sent = self._seat.style != "click" or selection.is_dropped(entered, scene)
        if how.submit == "none":  # its last tile was all that it took
            was_sent = was_sent or selection.has_lit_up(move.path[-1], entered, scene)
        if not (was_sent or says_no_word(entered, scene)) or how.selection == "hidden":
            return Result("unconfirmed", NOT_SEEN_TO_GO)
        # In a round that began before this run, a word may have been taken already.
        is_proof = self._was_seen(selection) and (self._tiles_go or not self._joined_late)
        return Result("refused", "not taken", is_proof and how.taken != "list")

    def _was_seen(self, selection: Selection) -> bool:
        """Typed letters show somewhere, but aren't read back."""
        is_shown = self._seat.profile.input.selection != "hidden"
        return is_shown and (selection.knows_look or self._seat.style != "keys")


def _shows(scene: Scene, look: str) -> bool:
    return look in scene.profile.tiles.looks and look in scene.faces.values()


def _is_valid(scene: Scene) -> bool:
    return all(scene.probe_matches(probe) for probe in scene.profile.input.valid)
