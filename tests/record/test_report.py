import os

import numpy as np
from PIL import Image, ImageDraw

from support.browser import browser  # noqa: F401
from support.places import SCREENSHOTS
from support.playing import practice_game
from support.recording import record, text_of
from tileworm.app.replay import Replayer
from tileworm.board.model import Board
from tileworm.games.policy import Move
from tileworm.practice.device import GameDevice
from tileworm.record.finding import Finding, Waited
from tileworm.show.report import Report
from tileworm.vision.reading import Reading
from tileworm.vision.text import read_texts


def test_the_report_shows_doubt_first_and_keeps_markup_as_text(cli, english, browser, tmp_path):  # noqa: F811
    name = "a&amp;b {{ 7 }}" if os.name == "nt" else "<img src=x onerror=document.title=1> {{ 7 }}"
    record(tmp_path / "run", english, moves=3, title="<script>document.title=2</script>")
    blotted = Image.open(SCREENSHOTS / "practice/first-board.png")
    ImageDraw.Draw(blotted).ellipse((524, 250, 550, 276), (40, 30, 30))
    blotted.save(tmp_path / f"{name}.png")
    totals = cli(
        "replay",
        tmp_path / "run",
        tmp_path / f"{name}.png",
        "--profile",
        "practice",
        "--report",
        tmp_path / "report.html",
        "--json",
    ).json

    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    assert [url for url in requests if url != page.url and not url.startswith("data:")] == []
    assert page.title().startswith("tileworm replay")
    assert page.locator("img, script").count() == 0
    assert page.locator("article").count() == totals["frames"]
    first = page.locator("article").first
    assert first.locator("h2").inner_text().endswith(f"{name}.png")
    assert (first.locator(".tile").count(), first.locator(".doubt").count()) == (52, 1)
    assert page.locator("polyline.route").count() == 4
    assert page.locator("figure").count() == 2


def report_of(findings, tmp_path, ending=None):
    report = Report("a test")
    for finding in findings:
        report.add(finding)
    if ending:
        report.end_recording(ending)
    report.save(tmp_path / "report.html", {"frames": len(findings)}, [])
    return text_of((tmp_path / "report.html").read_text(encoding="utf-8").partition("</style>")[2])


def finding_with(**facts):
    return Finding("step 1", np.zeros((40, 40, 3), np.uint8), Board.parse("ab/cd"), **facts)


def test_the_charts_of_a_game_in_this_process_have_the_time_taken_and_the_last_word(english, tmp_path):
    game = GameDevice(practice_game(english))
    record(tmp_path / "run", english, game, moves=2)
    endings = []
    findings = list(Replayer(print, ended=endings.append).findings([tmp_path / "run"]))
    played = [finding for finding in findings if finding.played]
    assert all(finding.ms > 0 for finding in played)
    assert f"Score, frame by frame: 0 to {game.game.tally.score:,}" in report_of(findings, tmp_path, *endings)
    worths = [move.worth for move in played[0].moves]
    assert worths == sorted(worths, reverse=True)


def test_other_words_are_distinct_with_paths_and_say_how_much_worse_they_are(tmp_path):
    moves = (
        Move("TERRINE", ((0, 0), (1, 0)), 840, "leaves a better board", worth=900),
        Move("TERRINE", ((0, 0), (0, 1)), 840, "leaves a better board", worth=850),
        Move("FLUTTERS", ((1, 1), (0, 1)), 1440, "leaves a better board", worth=700),
    )
    text = report_of([finding_with(moves=moves)], tmp_path)
    assert "Other words Word Points Board left In all FLUTTERS +1,440 -800 -200 1,1 0,1 The" in text
    assert "0,0 0,1" not in text
    assert "1,0 is the top of the second column" in text


def test_a_changed_card_gives_the_recorded_verdict_to_the_recorded_word(tmp_path):
    now, then = Move("CAB", ((0, 1), (0, 0), (1, 0))), Move("BAD", ((1, 0), (0, 0), (1, 1)))
    text = report_of(
        [finding_with(moves=(now,), played=then, verdict="accepted", outcome="accepted")], tmp_path
    )
    assert "It would now play CAB" in text
    assert "In the recording, BAD: accepted" in text


def test_a_doubtful_grid_is_explained(cli, tmp_path, monkeypatch):
    doubted = Reading(Board.parse("ab/cd"), sure=False, grid_sure=False)
    monkeypatch.setattr(Replayer, "_read", lambda self, frame: doubted)
    cli("replay", SCREENSHOTS / "practice/first-board.png", "--report", tmp_path / "report.html")
    assert "Doubtful: the grid. A row or a column" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_score_that_loses_a_digit_is_counted_as_unsure(cli, english, tmp_path, monkeypatch):
    def losing_a_digit(scene):
        texts = read_texts(scene)
        if int(texts["score"]) > 0:
            seen.setdefault(texts["score"], len(seen))
        return texts | {"score": texts["score"][:-1]} if seen.get(texts["score"]) == 1 else texts

    seen = {}
    monkeypatch.setattr("tileworm.play.standing.read_texts", losing_a_digit)
    record(tmp_path / "run", english, moves=4, policy="classic")
    ran = cli("replay", tmp_path / "run", "--report", tmp_path / "report.html", "--json")
    assert (ran.json["unsure"], ran.json["changed"]) == (1, 0)
    assert "which is a fall or a jump" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_loop_of_clearing_is_called_that():
    clearing = Finding(
        "step 1", None, None, waits=(Waited("board", None, None, None), Waited("clear", False, None, None))
    )
    assert clearing.activity == "Clearing a selection that was left on the board"
    assert clearing.is_troubled
