"""The numbers on a screen, each with its caption and what that says it is."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple, TypeAlias

from tileworm.base.geometry import Box
from tileworm.vision.page.lines import Line
from tileworm.vision.page.phrases import mentions, plain

Meaning: TypeAlias = Literal["other_number", "count", "score"]

_MEANINGS: tuple[Meaning, ...] = ("other_number", "count", "score")  # "best score" is no score
_LEAST_CONFIDENCE = 0.6
_MOST_DIGITS = 12
_LONGEST_LINE = 30  # heights; a longer one is a sentence
_SAME_CAPTION = 0.75
_CAPTIONS_TRIED = 3
_NUMBER = re.compile(r"\d+(?::\d\d)+|\d{1,3}(?:[,. ]\d{3})+(?!\d)|\d+")
_LONE_SPACED_NUMBER = re.compile(r"([^\d+/×]*)(\d+(?: \d+)+)(\D*)")
_DIGITS_AS_LETTERS = re.compile(r"(?<![^\W_])[\dOolI|]+(?![^\W_])")
_AS_DIGITS = str.maketrans("OolI|", "00111")


class Figure(NamedTuple):
    value: int
    caption: str  # as `plain` gives it; empty for a bare number
    meaning: Meaning | None
    box: Box  # of its line
    area: Box  # with its caption


def numbers_in(text: str) -> list[tuple[int, str]]:
    """Each number with the words that lead up to it, or else those after it. Times and "+5" are left out."""
    text = _DIGITS_AS_LETTERS.sub(lambda found: found[0].translate(_AS_DIGITS), text)
    text = _without_stray_spaces(text)
    numbers = []
    end = 0
    for found in _NUMBER.finditer(text):
        before = text[end : found.start()]
        end = found.end()
        digits = re.sub(r"\D", "", found[0])
        is_amount = ":" not in found[0] and len(digits) <= _MOST_DIGITS
        if is_amount and not before.rstrip().endswith(("+", "/", "×")):
            sign = -1 if before.endswith("-") else 1
            numbers.append((sign * int(digits), _wordy(before) or _wordy(text[end:])))
    return numbers


def _without_stray_spaces(text: str) -> str:
    """Some pairs of digits stand far apart: "Score: 15 40". Two numbers would have two captions."""
    found = _LONE_SPACED_NUMBER.fullmatch(text)
    if not found or (_wordy(found[1]) and _wordy(found[3])):
        return text
    return found[1] + found[2].replace(" ", "") + found[3]


def figures_on(line: Line, page: Sequence[Line]) -> Iterator[Figure]:
    """`page` has the lines round it, one of which may be its caption."""
    if line.box.w > _LONGEST_LINE * line.box.h or line.confidence < _LEAST_CONFIDENCE:
        return
    for value, words in numbers_in(line.text):
        if words or not (caption := _caption_beside(line, page)):
            yield Figure(value, words, meaning_of(words), line.box, line.box)
        elif meaning_of(caption.text) == "count" and _is_in_a_table(line, caption, page):
            yield Figure(value, "", "other_number", line.box, line.box)
        else:
            area = _around(line.box, caption.box)
            yield Figure(value, plain(caption.text), meaning_of(caption.text), line.box, area)


def meaning_of(caption: str) -> Meaning | None:
    return next((meaning for meaning in _MEANINGS if mentions(caption, meaning)), None)


def same_caption(one: str, other: str) -> bool:
    """Allows for a misread letter, and for "1 word" beside "2 words"."""
    is_alike = one == other or SequenceMatcher(None, one, other).ratio() >= _SAME_CAPTION
    return is_alike and (meaning_of(one) == "other_number") == (meaning_of(other) == "other_number")


def _wordy(text: str) -> str:
    words = plain(text)
    return words if len(words) >= 2 else ""


def _caption_beside(number: Line, page: Sequence[Line]) -> Line | None:
    """The nearest line that is a caption and has no number of its own."""
    gaps = [(_gap(number.box, line.box), at) for at, line in enumerate(page) if line is not number]
    nearest = sorted((gap, at) for gap, at in gaps if gap is not None)[:_CAPTIONS_TRIED]
    captions = (page[at] for _, at in nearest if page[at].box.w < _LONGEST_LINE / 2 * page[at].box.h)
    return next((line for line in captions if meaning_of(line.text) and not numbers_in(line.text)), None)


def _is_in_a_table(number: Line, caption: Line, page: Sequence[Line]) -> bool:
    """A row of counts after one caption, such as one for each length, holds no total."""
    level = (line for line in page if abs(line.box.centre.y - caption.box.centre.y) < 0.5 * caption.box.h)
    row = sorted((line for line in level if line.box.x > caption.box.x), key=lambda line: line.box.x)
    cells = [line for line in row[:2] if line.text.isdigit() and _caption_beside(line, page) is caption]
    return len(cells) == 2 and number in row


def _gap(number: Box, caption: Box) -> float | None:
    """In letter heights, weighted by how usual the place is: left, above, and then right or below."""
    height = max(number.h, caption.h)
    if abs(caption.centre.y - number.centre.y) < 0.5 * height:
        gap = max(number.x - caption.right, caption.x - number.right) / height
        if caption.x < number.x:
            return gap / 4 if gap < 12 else None
        return 1 + gap if gap < 2 else None
    if caption.x < number.right + height and number.x < caption.right + height:
        gap = max(number.y - caption.bottom, caption.y - number.bottom) / height
        if gap < 2.2:
            return 0.5 + gap if caption.y < number.y else 0.8 + 2 * gap
    return None


def _around(one: Box, other: Box) -> Box:
    x, y = min(one.x, other.x), min(one.y, other.y)
    return Box(x, y, max(one.right, other.right) - x, max(one.bottom, other.bottom) - y)
