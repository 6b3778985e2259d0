"""What a later scene shows of a word's fate. None of these follows a refused word too."""

from collections.abc import Iterator
from functools import lru_cache

from tileworm.base.geometry import Box
from tileworm.play.selection import Selection
from tileworm.vision.page.lines import Line, changed_lines, quick_lines
from tileworm.vision.page.phrases import mentions, plain
from tileworm.vision.scene import Scene

_SAME_SHAPE = 0.9
_LEAST_REPLACED = 2  # one may be a misreading
_LEAST_KEPT_SHARE = 0.75
_MOST_NEW_LINES = 12


def tiles_look_new(selection: Selection, scene: Scene) -> bool:
    """True as soon as they start to go, but also of a box over them. So it is for words shown as valid."""
    before = selection.before
    if scene.cells != before.cells:
        return False
    likeness = (scene.shapes.vectors * before.shapes.vectors).sum(axis=1)
    differing = sum(likeness[scene.cells.index(cell)] < _SAME_SHAPE for cell in selection.path)
    return bool(differing >= min(_LEAST_REPLACED, len(selection.path)))


def tiles_were_replaced(selection: Selection, scene: Scene) -> bool:
    """Other letters, or none, lie in and above the word's cells, while the rest of the board has stayed."""
    before, after = selection.board, scene.board
    if after is None or scene.role != "playing":
        return False
    lowest = dict(sorted(selection.path))  # by column
    may_move = {tile.cell for tile in before.tiles if tile.row <= lowest.get(tile.col, -1)}
    gone = {cell for cell in before.index if cell not in after}
    differing = selection.other_letters(scene) | gone
    must_stay = before.index.keys() - may_move
    if gone:  # an empty column may have closed up
        must_stay = {cell for cell in must_stay if cell[0] < min(lowest)}
    kept = sum(cell in after and after[cell].letters == before[cell].letters for cell in must_stay)
    are_new = any(
        len(differing & cells) >= max(_LEAST_REPLACED, len(cells) / 2)
        for cells in ({*selection.path}, may_move)
    )
    return are_new and kept >= _LEAST_KEPT_SHARE * len(must_stay)


def has_joined_a_list(word: str, before: Scene, entered: Scene, scene: Scene) -> bool:
    """Whether the word stands in no complaint, and not where it was spelt out as it was entered."""

    def names_it(text: str) -> bool:
        is_complaint = mentions(text, "refusal") or mentions(text, "repeat")
        return plain(word) in plain(text).split() and not is_complaint

    spelling = [line.box for line in spelling_lines(before, entered)]
    listed = (line.box for line in new_lines(entered, scene) if names_it(line.text))
    return any(not any(map(box.overlap, spelling)) and not _is_among_bad_words(box, scene) for box in listed)


def _is_among_bad_words(word: Box, scene: Scene) -> bool:
    """By the nearest heading before it on its line, or else above it."""
    lines = lines_round(scene)
    before = [one for one in lines if one.box.x <= word.x and abs(one.box.centre.y - word.centre.y) < word.h]
    above = [
        one for one in lines if one.box.bottom < word.y and one.box.x < word.right and word.x < one.box.right
    ]
    nearest_first = [*sorted(before, key=lambda one: -one.box.x), *reversed(above)]
    heading = next(
        (one.text for one in nearest_first if mentions(one.text, "count") or mentions(one.text, "bad_list")),
        "",
    )
    return mentions(heading, "bad_list")


def spelling_lines(before: Scene, scene: Scene) -> Iterator[Line]:
    """Where a word that is being entered may be spelt out. Text on a small button is found by its change."""
    yield from new_lines(before, scene)
    yield from changed_lines(before.frame, scene.frame, skip=scene.grid.box if scene.grid else None)


def words_named(earlier: Scene, scene: Scene) -> set[str]:
    """In capitals: the words in text that is new since `earlier`."""
    return {word for line in new_lines(earlier, scene) for word in plain(line.text).upper().split()}


def says_found_before(entered: Scene, scene: Scene) -> bool:
    return any(mentions(line.text, "repeat") for line in new_lines(entered, scene))


def says_no_word(entered: Scene, scene: Scene) -> bool:
    return any(mentions(line.text, "refusal") for line in new_lines(entered, scene))


def new_lines(earlier: Scene, scene: Scene) -> Iterator[Line]:
    """The text round the board that wasn't anywhere on the earlier screen; the largest first."""
    old = lines_round(earlier)
    new = [line for line in lines_round(scene) if not any(map(line.looks_like, old))]
    yield from sorted(new, key=lambda line: -line.box.h)[:_MOST_NEW_LINES]


@lru_cache(maxsize=4)
def lines_round(scene: Scene) -> list[Line]:
    return quick_lines(scene.frame, skip=scene.grid.box if scene.grid else None)
