import cv2
import numpy as np
import pytest

from support.playing import of_type, play, practice_game
from tileworm import read_board
from tileworm.base.device import Stopped
from tileworm.games.bookworm.plain_policies import Classic
from tileworm.play.events import BoardRead, Concluded, DialogSeen, Input
from tileworm.practice.device import GameDevice


def verdicts(events):
    return [(event.outcome.move.word, event.outcome.verdict) for event in of_type(events, Concluded)]


@pytest.mark.parametrize("seconds", [1.5, 1.75, 2.0, 2.25, 2.5])
def test_the_last_score_is_the_games_even_if_time_runs_out_as_a_dialog_opens(english, seconds):
    game = practice_game(english)
    summary, _ = play(game, english, seconds=seconds)
    assert summary.score == game.tally.score > 0


def test_it_plays_through_the_menu_continue_and_level_ups(english):
    game = practice_game(english)
    game.in_progress, saved = True, game.round
    summary, events = play(game, english, moves=8)
    assert [event.state for event in of_type(events, DialogSeen)][:4] == [
        "menu",
        "resume",
        "level_up",
        "level_up",
    ]
    assert game.round is saved
    assert verdicts(events) == [(word, "accepted") for word in game.tally.words]
    assert (summary.accepted, summary.points, summary.stop.reason) == (8, game.tally.score, "moves")


def test_only_new_game_wipes_the_saved_one(english):
    game = practice_game(english)
    game.in_progress, saved = True, game.round
    play(game, english, moves=1, new_game=True)
    assert game.round is not saved


def test_a_lost_click_is_made_again_and_costs_no_word(english):
    game = practice_game(english, dropped_clicks=0.1)
    summary, _ = play(game, english, moves=8)
    assert (summary.accepted, len(game.tally.words)) == (8, 8)


def test_a_word_that_the_game_lacks_is_not_sent_or_tried_again(english):
    first = verdicts(play(practice_game(english), english, moves=1)[1])[0][0]
    game = practice_game(english.adjusted(ban=[first]))
    _, events = play(game, english, moves=3)
    assert verdicts(events) == [(first, "refused"), *((word, "accepted") for word in game.tally.words)]
    assert [event.target for event in of_type(events, Input)].count("submit") == 2


def test_a_flash_over_the_valid_sign_does_not_fool_it(english):
    class Flashing(GameDevice):
        grabs = 0

        def grab(self):
            frame = super().grab()
            self.grabs += 1
            if self.grabs % 2:
                frame[188:322, 20:244] = (255, 200, 60)
            return frame

    _, events = play(Flashing(practice_game(type(english)(["zzz"]))), english, moves=1)
    assert [verdict for _, verdict in verdicts(events)] == ["refused"]


def test_an_unknown_screen_is_never_clicked(english):
    class Shop(GameDevice):
        def grab(self):
            return np.full((600, 800, 3), 170, np.uint8)

    summary, events = play(Shop(practice_game(english)), english, unknown_seconds=2)
    assert (summary.stop.reason, summary.stop.exit_status, of_type(events, Input)) == ("stuck", 1, [])


def test_a_game_that_ignores_clicks_is_named(english):
    game = practice_game(english, dropped_clicks=1)
    game.dialog = None
    summary, _ = play(game, english, most_failures=2)
    assert summary.stop.reason == "stuck"
    assert "ignores the bot's clicks" in summary.stop.detail


def test_it_goes_on_after_a_game_over_until_the_last_game(english):
    assert (
        play(practice_game(english, game_over_at=2), english, games=1)[0].to_json().items()
        >= {"moves": 2, "stopped": "games"}.items()
    )
    summary, _ = play(practice_game(english, game_over_at=2), english, moves=4, games=2)
    assert (summary.accepted, summary.games) == (4, 1)


def test_a_selection_left_on_the_board_is_cleared_first(english):
    game = practice_game(english)
    game.dialog, game.round.path = None, [(0, 0), (0, 1)]
    assert play(game, english, moves=1)[0].accepted == 1


def test_a_board_without_words_is_scrambled(english):
    game = practice_game(english)
    summary, _ = play(game, type(english)(["zzzzz"]), moves=2)
    assert (summary.scrambles, game.tally.scrambles) == (2, 2)


@pytest.mark.parametrize("style", ["click", "drag"])
def test_boggle_words_go_in_by_clicks_and_by_drags(english, style):
    game = practice_game(english, mode="boggle", dropped_clicks=0.05)
    summary, _ = play(game, english, "practice-boggle", moves=10, style=style)
    assert summary.accepted == len(set(game.tally.words)) == 10


@pytest.mark.parametrize("style", ["click", "drag"])
def test_a_stop_in_mid_word_leaves_no_button_down(english, style):
    class Interrupted(GameDevice):
        held, presses = False, 0

        def press(self, button):
            super().press(button)
            self.held, self.presses = True, self.presses + 1

        def release(self):
            super().release()
            self.held = False

        def sleep(self, seconds):
            if self.held and self.presses == 2:
                raise Stopped("hotkey")
            super().sleep(seconds)

    device = Interrupted(practice_game(english))
    summary, _ = play(device, english, style=style)
    assert (summary.stop.reason, summary.rejected, device.held, device.presses) == ("hotkey", 1, False, 2)


def test_it_thinks_before_the_board_has_settled_and_only_once(english):
    order = []

    class Noting(Classic):
        def choose(self, position, budget):
            order.append("thought")
            return super().choose(position, budget)

    def note_reading(event):
        order.extend(["read"] * isinstance(event, BoardRead))

    play(practice_game(english), english, policy=Noting(english), listeners=[note_reading], moves=3)
    assert order == ["thought", "read"] * 3


def test_a_letter_that_a_spark_changes_for_one_frame_is_not_believed(english):
    class Sparked(GameDevice):
        """Shows the top left tile as an X once, then blotted for a while, then as it is."""

        def grab(self):
            frame, area = super().grab(), self.game.round.area_of((0, 0))
            inner = frame[area.top + 10 : area.bottom - 10, area.left + 10 : area.right - 10]
            if self.now() == 0:
                inner[:] = self.game.skin.faces["plain"]
                cv2.line(inner, (14, 9), (36, 37), (44, 28, 24), 4)
                cv2.line(inner, (36, 9), (14, 37), (44, 28, 24), 4)
            elif self.now() < 0.2:
                cv2.circle(inner, (27, 24), 13, (44, 28, 24), -1)
            return frame

    game = practice_game(english)
    game.dialog, truth = None, game.round.board
    assert read_board(Sparked(game).grab(), profile="practice").board[0, 0].letters == "X"
    _, events = play(Sparked(game), english, moves=1)
    assert of_type(events, BoardRead)[0].position.board == truth
