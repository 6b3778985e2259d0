"""Each test is one way in which play once claimed too much, banned a good word, or waited in silence."""

import cv2
import msgspec
import pytest

from support.arcade import ArcadeGame, Design, random_design
from support.learning import learn
from support.playing import give_kind, of_type, play, practice_game
from tileworm import Board, Lexicon, solve
from tileworm.base.device import Hindered
from tileworm.games.policy import Decision, Move
from tileworm.play.counters import Counters
from tileworm.play.events import BoardRead, Concluded, Input, Noted, RefusalProved
from tileworm.practice.device import GameDevice
from tileworm.profiles.store import load_profile
from tileworm.vision.reader import Reader


def words(events, verdict):
    return [e.outcome.move.word for e in of_type(events, Concluded) if e.outcome.verdict == verdict]


def practice_without(*, valid=False, selected=False):
    profile = load_profile("practice")
    edit = msgspec.structs.replace
    if valid:
        profile = edit(profile, input=edit(profile.input, valid=()))
    return edit(profile, tiles=edit(profile.tiles, looks={})) if selected else profile


class LosingSubmit(GameDevice):
    """Loses every other click on Submit."""

    clicks = 0

    def press(self, button):
        if self._pointer == (132, 296):
            self.clicks += 1
            if self.clicks % 2:
                return
        super().press(button)


def test_a_lost_click_on_submit_bans_no_word(english):
    game = practice_game(english, particles=False)
    summary, events = play(LosingSubmit(game), english, practice_without(valid=True), moves=8)
    assert (summary.accepted, summary.unconfirmed) == (4, 4)
    assert words(events, "accepted") == game.tally.words
    assert (words(events, "refused"), of_type(events, RefusalProved)) == ([], [])


def test_a_pause_in_mid_word_leaves_no_selection_even_with_no_look_for_it(english):
    class Paused(GameDevice):
        presses = 0

        def press(self, button):
            self.presses += 1
            if self.presses == 4:
                raise Hindered("someone is using the mouse", 1)
            super().press(button)

    game = practice_game(english, particles=False)
    game.dialog = None
    _, events = play(Paused(game), english, practice_without(selected=True), moves=3)
    assert [event.outcome.verdict for event in of_type(events, Concluded)] == [
        "failed",
        "accepted",
        "accepted",
    ]


def test_a_fire_that_something_hides_is_still_a_fire_and_a_guess(english):
    game = practice_game(english, particles=False)
    game.dialog = None
    top = game.round.board.columns()[0][0]
    give_kind(game, top.cell, "fire")

    class Blotted(GameDevice):
        def grab(self):
            frame = super().grab()
            fires = [tile.cell for tile in game.round.board.tiles if tile.kind == "fire"]
            for area in map(game.round.area_of, fires) if game.tally.words else ():
                frame[area.top + 4 : area.bottom - 4, area.left + 4 : area.right - 4] = game.skin.faces[
                    "plain"
                ]
                cv2.circle(frame, area.center, 17, (44, 28, 24), -1)
            return frame

    class AwayFromTheFire:
        def choose(self, position, budget):
            found = next(one for one in solve(position.board).words if all(col > 1 for col, _ in one.path))
            return Decision((Move(found.word, found.path),))

        def observe(self, outcome): ...

    _, events = play(Blotted(game), english, policy=AwayFromTheFire(), moves=2)
    hidden = [
        tile for tile in of_type(events, BoardRead)[1].position.board.columns()[0] if tile.kind == "fire"
    ]
    assert [(tile.letters, tile.sure) for tile in hidden] == [(top.letters, False)]


@pytest.mark.parametrize("style", ["click", "keys"])
@pytest.mark.parametrize("after_inputs", [1, 3])
def test_a_frozen_game_takes_only_chosen_words_and_the_run_goes_on(english, style, after_inputs):
    game = ArcadeGame(Design(style=style, send="last-tile" if style == "click" else "enter"), english, 2)
    inputs = []

    def freeze_in_the_fourth_word(event):
        if isinstance(event, Input) and len(game.took) == 3 and event.target != "backspace":
            inputs.append(event)
            if len(inputs) == after_inputs:
                game.freeze(12)

    run = learn(game, english, moves=10, listeners=[freeze_in_the_fourth_word])
    chosen = {event.outcome.move.word for event in of_type(run.events, Concluded)}
    assert run.summary.stop.reason == "moves"
    assert set(run.words("accepted")) <= set(game.took) <= chosen
    assert len(game.took) >= 7
    assert any("frozen" in note for note in run.notes)


def test_a_box_about_a_bad_word_is_no_acceptance(english):
    game = ArcadeGame(Design(bad_sign="dialog", missing_words=0.4, used_tiles="fall"), english, 1)
    run = learn(game, english, moves=12, menus=True)
    assert run.words("accepted") == game.took
    assert len(game.refused) >= 2
    assert "refused" in [state.role for state in run.profile.states.values()]
    assert run.words("refused")[-1] == game.refused[-1]


def test_tiles_that_go_with_no_rise_of_a_trusted_score_are_no_acceptance(english):
    game = ArcadeGame(Design(used_tiles="replace", style="drag"), english, 1)
    game.burst_tiles_of_word(5)
    run = learn(game, english, moves=8)
    assert run.words("accepted") == game.took
    assert (len(game.took), run.summary.unconfirmed) == (7, 1)


def test_a_board_whose_used_tiles_linger_and_fade_one_by_one_is_not_played_on(english):
    game = ArcadeGame(Design(used_tiles="fall", style="drag", columns=5, rows=5), english, 1)

    class Lingering:
        """After the third word, the old picture stays, and loses one of the word's tiles at a time."""

        def __init__(self):
            self.since = None

        def __getattr__(self, name):
            return getattr(game, name)

        def release(self):
            if len(game.took) == 2 and game.picked and self.since is None:
                self.since = game.now()
                self.boxes = [game.board[cell].box for cell in game.picked]
            game.release()

        def press(self, button):
            if self.since is None:
                self.at_rest = game.grab()
            game.press(button)

        def grab(self):
            frame = game.grab()
            if self.since is None or game.now() - self.since > 3:
                return frame
            frame = frame.copy()
            for x, y, w, h in (tile.box for tile in game.board.tiles):
                frame[y : y + h, x : x + w] = self.at_rest[y : y + h, x : x + w]
            for x, y, w, h in self.boxes[: int(game.now() - self.since)]:
                frame[y + 8 : y + h - 8, x + 8 : x + w - 8] = frame[y + 8, x + 8]
            return frame

    device = Lingering()
    run = learn(device, english, moves=5)
    during_the_fade = [one for one in game.inputs if 0 < one.time - device.since < 3 and one.kind == "press"]
    assert (during_the_fade, run.words("accepted")) == ([], game.took)
    assert len(game.took) == 5


@pytest.mark.parametrize("design", [{}, {"used_tiles": "replace", "score": "none", "word_list": "none"}])
def test_letters_that_vanish_for_a_moment_are_not_replaced(english, design):
    game = ArcadeGame(Design(**design, style="drag", missing_words=0.5), english, 3)

    class Blinking:
        """A word's letters fade through their faces' colour as it is let go."""

        boxes, since = (), 0.0

        def __getattr__(self, name):
            return getattr(game, name)

        def release(self):
            if game.picked:
                self.boxes, self.since = [game.board[cell].box for cell in game.picked], game.now()
            game.release()

        def grab(self):
            frame = game.grab()
            if game.now() - self.since < 0.06:
                frame = frame.copy()
                for x, y, w, h in self.boxes:
                    frame[y + 8 : y + h - 8, x + 8 : x + w - 8] = frame[y + 12, x + 12]
            return frame

    run = learn(Blinking(), english, moves=10)
    assert run.words("accepted") == game.took
    assert min(len(game.took), len(game.refused)) >= 2


def test_tiles_going_dark_and_a_ticking_clock_are_no_evidence(english):
    game = ArcadeGame(Design(flaw="no-sign", clock="up", clock_format="seconds"), english, 1)
    run = learn(game, english)
    assert (run.summary.accepted, run.summary.stop.reason, run.name) == (0, "stuck", None)
    assert run.summary.unconfirmed > 0
    assert run.summary.seconds < 38
    assert "--demonstrate" in run.summary.stop.detail


def test_words_that_failed_are_not_said_to_have_been_played(english):
    class DeafToOneTile(GameDevice):
        def press(self, button):
            if not self.game.round.area_of((0, 0)).collidepoint(self._pointer):
                super().press(button)

    game = practice_game(english, mode="boggle")
    game.dialog, game.round.board = None, Board.parse("pers/latg/sine/ters")
    game.round._words_left = {found.word: found.points for found in solve(game.round.board).words}
    summary, _ = play(DeafToOneTile(game), Lexicon(["pal", "tine"]), "practice-boggle", style="click")
    assert (summary.stop.reason, summary.accepted) == ("done", 1)
    assert summary.stop.detail == "No word is left to try. 1 of them never got a verdict, such as PAL."


def test_a_long_wait_says_what_it_is_for(english):
    game = practice_game(english, mode="boggle")
    few = Lexicon(found.word for found in solve(game.round.board).words[:1])
    _, events = play(game, few, "practice-boggle", games=1, seconds=9)
    assert [event.text for event in of_type(events, Noted)] == [
        "Waiting for the round to end; no word is left."
    ]


def test_min_length_keeps_short_words_out(english):
    game = ArcadeGame(Design(), english, 3)
    learn(game, english, moves=6, min_length=5)
    assert (len(game.took), min(map(len, game.took))) == (6, 5)


def test_a_button_that_a_banner_moves_is_not_pressed_at_its_old_place(english):
    game = ArcadeGame(random_design(5081), english, 5081)
    assert (game.design.bad_sign, game.design.send) == ("banner", "word-button")
    learn(game, english, moves=20, menus=True)
    assert (game.decoys_pressed, len(game.took) >= 10) == ([], True)


class WithADriftingGain(ArcadeGame):
    """A while after each word, the last digit of its "+3" stands behind the score for a moment."""

    words_seen = 0
    last_word_at = 0.0

    def grab(self):
        if len(self.took) > self.words_seen:
            self.words_seen, self.last_word_at = len(self.took), self.now()
        is_passing = self.words_seen > 8 and 0.2 < self.now() - self.last_word_at < 0.7
        shown = self.score * 10 + 3 if is_passing else self.score
        if shown != self._state.shown_score:
            self._state.shown_score, self._frame = shown, None
        return super().grab()


def test_a_gain_that_drifts_over_the_score_is_no_rise(english):
    known = Lexicon(word for word in english if len(word) % 2 or word[0] < "M")
    game = WithADriftingGain(Design(word_list="none"), known, seed=1)
    run = learn(game, english, moves=40)
    assert len(game.took) > 15
    assert game.refused
    assert run.words("accepted") == game.took


class WithAnyScore(ArcadeGame):
    def showing(self, score):
        """None hides it."""
        self._state.shown_score, self._frame = score or 0, None
        frame = self.grab().copy()
        if score is None:
            frame[:, : self.board.tiles[0].box[0] - 12] = frame[-1, 0]
        return frame


def test_a_score_that_rose_unseen_is_not_credited_to_a_later_word(english):
    game = WithAnyScore(Design(style="drag", panel="left", word_list="none"), english, seed=1)
    reader = Reader(learn(game, english, moves=4).profile)
    first, hidden, risen, risen_again = (reader.scene(game.showing(score)) for score in (20, None, 30, 40))
    counters = Counters(reader.profile)
    counters.follow(first, first)
    counters.note_taken(hidden)
    assert counters.risen(risen) is None
    counters.follow(risen, risen)
    assert counters.risen(risen_again) == "the score"


class WithAJackpot(ArcadeGame):
    is_paid = False

    def grab(self):
        if len(self.took) == 10 and not self.is_paid:
            self._state.round.score *= 30
            self._state.shown_score, self._frame, self.is_paid = self.score, None, True
        return super().grab()


def test_a_leap_of_the_score_that_stays_is_believed(english):
    game = WithAJackpot(Design(word_list="none"), english, seed=1)
    run = learn(game, english, moves=16)
    assert run.words("refused") == []
    assert run.words("accepted")[-5:] == game.took[-5:]
    assert run.summary.score == game.score
