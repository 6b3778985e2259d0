import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from tileworm.base.geometry import Box
from tileworm.practice.skin import SKINS
from tileworm.vision.page.controls import means, says
from tileworm.vision.page.fields import find_field
from tileworm.vision.page.figures import figures_on, numbers_in
from tileworm.vision.page.lines import quick_lines, thorough_lines
from tileworm.vision.tile_changes import is_own_change


def page(*texts, boxes=()):
    image = Image.new("RGB", (520, 360), "#20304a")
    pen = ImageDraw.Draw(image)
    for box in boxes:
        pen.rounded_rectangle(box, 6, "#f4f4f4", "#8899aa")
    for x, y, text, *colour in texts:
        pen.text((x, y), text, (*colour, "white")[0], ImageFont.truetype(SKINS["orchard"].font, 20))
    return np.asarray(image)


@given(
    st.lists(
        st.tuples(st.sampled_from(["Score", "Words", "Mots trouves"]), st.integers(0, 10**9)), max_size=3
    ),
    st.sampled_from(["{}", "{:,}"]),
    st.sampled_from([": ", " ", ":"]),
)
def test_numbers_are_read_back_with_their_captions(shown, digits, between):
    text = "  ".join(f"{caption}{between}{digits.format(number)}" for caption, number in shown)
    assert numbers_in(text) == [(number, caption.lower()) for caption, number in shown]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Time 2:59", []),
        ("+100", []),
        ("3 / 23 words", [(3, "words")]),
        ("Score: O", [(0, "score")]),
        ("1O5", [(105, "")]),
    ],
)
def test_clocks_gains_and_totals_are_no_counters(text, numbers):
    assert numbers_in(text) == numbers


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Score: 15 40", [(1540, "score")]),
        ("3 4 1 0 points", [(3410, "points")]),
        ("Score 120 3 words", [(120, "score"), (3, "words")]),
        ("+5 12", [(12, "")]),
    ],
)
def test_a_wide_gap_between_digits_does_not_part_a_number(text, numbers):
    assert numbers_in(text) == numbers


def test_a_number_takes_its_meaning_from_the_caption_beside_or_above_it():
    lines = quick_lines(
        page((20, 20, "Best score"), (20, 48, "900"), (300, 20, "POINTS"), (320, 48, "7"), (20, 200, "41"))
    )
    figures = [(one.value, one.meaning) for line in lines for one in figures_on(line, lines)]
    assert sorted(figures) == [(7, "score"), (41, None), (900, "other_number")]


def test_a_row_of_counts_by_length_is_no_word_count():
    lines = quick_lines(page((20, 20, "Found:"), (130, 20, "3"), (190, 20, "1"), (20, 200, "Words: 4")))
    counts = [one.value for line in lines for one in figures_on(line, lines) if one.meaning == "count"]
    assert counts == [4]


def test_text_that_nearly_touches_a_border_is_found():
    frame = page((24, 20, "QUITE")).copy()
    top = quick_lines(frame)[0].box.y
    frame[top - 3 : top - 1, 20:400] = frame[top - 3 : 300, 20:22] = 255
    assert [line.text for line in quick_lines(frame)] == ["QUITE"]


def test_the_gutters_between_panels_are_no_line():
    panels = [(20, 20, 240, 80), (20, 90, 110, 150), (120, 90, 240, 150), (20, 160, 240, 220)]
    frame = page((30, 110, "Level", "black"), (140, 110, "Bonus", "black"), boxes=panels)
    assert [line.text for line in quick_lines(frame)] == ["Level", "Bonus"]


def test_the_text_beside_a_board_is_found_whatever_colour_its_tiles_take():
    board = Box(100, 100, 300, 130)
    frame = page((200, 232, "0 points")).copy()
    frame[262:] = 150
    for shade in (20, 150, 250):
        frame[100:230, 100:400] = shade
        assert [line.text for line in quick_lines(frame, skip=board)] == ["0 points"]


def test_both_ways_of_finding_lines_read_a_button():
    frame = page((215, 160, "Submit", "black"), boxes=[(190, 150, 310, 196)])
    assert [[line.text for line in find(frame)] for find in (quick_lines, thorough_lines)] == [["Submit"]] * 2


def test_only_a_whole_label_sends_or_clears():
    assert [means(text, "send") for text in ("SUBMIT", "Vérifier", "Submit score", "Press Enter")] == [
        True,
        True,
        False,
        False,
    ]
    assert (means("Reset", "clear"), says("Subm1t", "Submit"), says("Sign in", "Sign it")) == (
        False,
        True,
        False,
    )


def test_a_field_is_told_from_a_button():
    board = Box(20, 20, 150, 150)
    button = (262, 210, "Buy coins", "black")
    frame = page((30, 290, "Type a word", "grey"), button, boxes=[(20, 282, 300, 324), (200, 200, 420, 244)])
    field = find_field(frame, board)
    assert (field.has_hint, round(field.box.centre.y)) == (True, 304)
    assert find_field(page(button, boxes=[(200, 200, 420, 244)]), board) is None


@pytest.mark.parametrize("shift", [0, 6])
def test_an_outline_is_a_tile_s_own_change_and_its_neighbour_s_is_not(shift):
    def outlined(left):
        changed = np.zeros((200, 300), bool)
        changed[60 + shift : 120 + shift, left : left + 60] = True
        changed[61 + shift : 119 + shift, left + 1 : left + 59] = False
        return changed[48:132, 108:192]

    assert (is_own_change(outlined(120)), is_own_change(outlined(62)), is_own_change(outlined(179))) == (
        True,
        False,
        False,
    )
