"""The score and the word count, followed from frame to frame."""

import math
from collections.abc import Iterator, Sequence

from tileworm.base.frame import crop
from tileworm.base.geometry import Box
from tileworm.play.eyes import Eyes
from tileworm.profiles.schema import Profile, TextBox, TextName
from tileworm.vision.changes import are_equal
from tileworm.vision.page.figures import Figure, figures_on, same_caption
from tileworm.vision.page.lines import Line, quick_lines
from tileworm.vision.scene import Scene

COUNTED: dict[TextName, str] = {"words": "the word count", "score": "the score"}
_STILL_SECONDS = 0.25  # a number that counts up takes a step more often than this
_WORDS_TO_WATCH = 3  # for whether it does
_LAST_STEP_SECONDS = 0.4  # but it may slow down towards its end
_LONGEST_COUNTING = 4.0
_SURE_WITHOUT_A_CAPTION = 0.8
_CAPTION_ROOM = 3  # times the room for a number
_MOST_LINES = 30  # read when a number has to be looked for, the nearest first
_LEAP = 10  # times a number is the least that a stray digit after it makes of it
_RISES_WHILE_SMALL = 4  # until then, one good word can multiply a score
_PASSING_SECONDS = 1.5  # for a message to drift off a number


class Counter:
    """One number. Pages shift as their lists grow, so it is known by its caption more than by its place."""

    def __init__(self, spec: TextBox) -> None:
        self.value: int | None = None
        self.is_behind = False  # a word was taken while it couldn't be read, so it will seem to rise
        self._spec = spec
        self._before_fall: int | None = None
        self._last_seen: tuple[Scene, Figure] | None = None
        self._rises = 0  # since it last fell or leapt

    def read(self, scene: Scene) -> int | None:
        return None if self.has_leapt(scene) else self._shown(scene)

    def has_leapt(self, scene: Scene) -> bool:
        """A "+3" that drifts over 139 makes it read 1393, which is no evidence of anything."""
        if self.value is None or self.value <= 0 or self._rises < _RISES_WHILE_SMALL:
            return False
        shown = self._shown(scene)
        return shown is not None and shown >= _LEAP * self.value

    def wait_out_a_leap(self, eyes: Eyes) -> None:
        """One that stays is real, as after a large bonus."""
        if self.has_leapt(eyes.scene):
            eyes.until("score", lambda scene: not self.has_leapt(scene), _PASSING_SECONDS)
        if self.has_leapt(eyes.scene):
            self.value, self._before_fall, self._rises = self._shown(eyes.scene), None, 0

    def _shown(self, scene: Scene) -> int | None:
        if self._last_seen:
            then, figure = self._last_seen
            room = _with_room(figure.area, figure.box.h)
            if then.frame.shape == scene.frame.shape and are_equal(
                *(crop(s.frame, room) for s in (then, scene))
            ):
                return figure.value
        found = next(self._candidates(scene), None)
        if found:
            self._last_seen = scene, found
        return found.value if found else None

    def can_tell(self, scene: Scene) -> bool:
        """Whether a rise would show in this scene."""
        return self.value is not None and not self.is_behind and self.read(scene) is not None

    def has_risen(self, scene: Scene) -> bool:
        now = None if self.is_behind else self.read(scene)
        # A message over some of its digits looks like a fall, and then like a rise to where it was.
        return self.value is not None and now is not None and now > self.value and now != self._before_fall

    def follow(self, earlier: Scene, now: Scene) -> None:
        """Take the value that `now` shows. A fall is believed only if `earlier` shows the same."""
        first, second = self.read(earlier), self.read(now)
        self.is_behind &= second is None
        if second is None or second == self.value:
            return
        if self.value is None or second > self.value:
            self.value, self._before_fall = second, None
            self._rises += 1
        elif first == second:
            self.value, self._before_fall = second, self.value
            self._rises = 0

    def _candidates(self, scene: Scene) -> Iterator[Figure]:
        board = scene.grid.box if scene.grid and scene.role == "playing" else None
        places = self._places(scene)
        if self._last_seen:
            last = self._last_seen[1]
            yield from self._among(quick_lines(scene.frame, _with_room(last.area, last.box.h), board), places)
        for place in places[-2:]:
            yield from self._among(
                quick_lines(scene.frame, _with_room(place, _CAPTION_ROOM * place.h), board), places
            )
        if places:
            yield from self._among(quick_lines(scene.frame, skip=board), places)

    def _places(self, scene: Scene) -> list[Box]:
        """Where it may be: it moves with the board, or stays where it is."""
        places = [scene.area(Box(*self._spec.box), anchor) for anchor in ("board", "frame")]
        last = [self._last_seen[1].box] if self._last_seen else []
        return [*last, *filter(None, places)]

    def _among(self, lines: Sequence[Line], places: Sequence[Box]) -> Iterator[Figure]:
        def distance(line: Line) -> float:
            return min(math.dist(line.box.centre, place.centre) for place in places)

        caption = self._spec.caption or ""
        if not caption:  # only its place and size tell a bare number from another
            near = [line for line in lines if any(is_in_place_of(line.box, place) for place in places)]
            for line in sorted(near, key=distance):
                figures = figures_on(line, lines) if line.confidence >= _SURE_WITHOUT_A_CAPTION else ()
                yield from (
                    one
                    for one in figures
                    if one.meaning != "other_number" and (one.meaning or not one.caption)
                )
            return
        for line in sorted(lines, key=distance)[:_MOST_LINES]:
            yield from (one for one in figures_on(line, lines) if same_caption(one.caption, caption))


def is_in_place_of(box: Box, place: Box) -> bool:
    """A number grows sideways as it gains digits."""
    is_level = abs(box.centre.y - place.centre.y) < 0.8 * place.h and 0.65 < box.h / place.h < 1.6
    return is_level and box.x < place.right + 2 * place.h and place.x < box.right + 2 * place.h


def _with_room(area: Box, height: float) -> Box:
    x, y, w, h = area
    return Box(x - 4 * height, y - height, w + 8 * height, h + 2 * height)


class Counters:
    """Those of a profile's numbers that are read as text."""

    def __init__(self, profile: Profile) -> None:
        self._counters = {
            name: Counter(spec)
            for name, spec in profile.texts.items()
            if name in COUNTED and spec.caption is not None
        }
        self._counts_up = False  # the score takes a while to reach its new value
        self._may_be_counting = False
        self._score_when_taken: int | None = None
        self._words_watched = 0

    def take_over_from(self, earlier: "Counters") -> None:
        """The last word's points may still be counting up."""
        self._counts_up, self._may_be_counting = earlier._counts_up, earlier._may_be_counting
        self._score_when_taken, self._words_watched = earlier._score_when_taken, earlier._words_watched

    def __bool__(self) -> bool:
        return bool(self._counters)

    @property
    def score(self) -> int | None:
        return self._counters["score"].value if "score" in self._counters else None

    def shown_score(self, scene: Scene) -> int | None:
        return self._counters["score"].read(scene) if "score" in self._counters else None

    @property
    def are_at_zero(self) -> bool:
        return not any(counter.value for counter in self._counters.values())

    @property
    def rise_at_once(self) -> bool:
        """Whether a sign is complete when it first shows, and so can't pass for the next word's."""
        is_watched = self._words_watched >= _WORDS_TO_WATCH and not self._counts_up
        return is_watched or "words" in self._counters

    def can_be_read(self, scene: Scene) -> bool:
        return any(counter.can_tell(scene) for counter in self._counters.values())

    def risen(self, scene: Scene) -> str | None:
        """Which of them is higher than it was, in words. The word count goes first: it never counts up."""
        for name in COUNTED:
            counter = self._counters.get(name)
            if counter and counter.can_tell(scene):
                return COUNTED[name] if counter.has_risen(scene) else None
        return None

    def follow(self, earlier: Scene, now: Scene) -> None:
        for counter in self._counters.values():
            counter.follow(earlier, now)

    def note_taken(self, scene: Scene) -> None:
        self.follow(scene, scene)
        for counter in self._counters.values():
            counter.is_behind = counter.read(scene) is None
        self._score_when_taken = self.score
        self._may_be_counting = self._counts_up or self._words_watched < _WORDS_TO_WATCH

    def come_to_rest(self, earlier: Scene, eyes: Eyes, needs_exact_score: bool) -> None:
        """What still rises from the last word must not pass for the next one's points."""
        for counter in self._counters.values():
            counter.wait_out_a_leap(eyes)
        score = self._counters.get("score")
        words = self._counters.get("words")
        is_evidence = words is None or words.read(eyes.scene) is None
        if score and (is_evidence or needs_exact_score):
            if self._may_be_counting or score.has_risen(eyes.scene):
                self._await_stillness(score, eyes)
            self._may_be_counting = False
        self.follow(earlier, eyes.scene)

    def _await_stillness(self, score: Counter, eyes: Eyes) -> None:
        def differ(one: Scene, other: Scene) -> bool:
            return score.read(one) != score.read(other)

        eyes.until_still(
            "score", differ, _LAST_STEP_SECONDS if self._counts_up else _STILL_SECONDS, _LONGEST_COUNTING
        )
        if self._may_be_counting and self._score_when_taken is not None:
            self._words_watched += 1
            self._counts_up |= score.read(eyes.scene) != self._score_when_taken
