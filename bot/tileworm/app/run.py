"""One run of the loop on any device, with its status, recording and memory."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

import tileworm
from tileworm.base.device import Clock, Device
from tileworm.base.errors import BadInput, NoAnswer
from tileworm.base.folders import user_folder
from tileworm.base.limits import DEFAULT_RECORDING_MB
from tileworm.games.bookworm.rules_file import load_rules
from tileworm.games.policies import make_policy
from tileworm.games.policy import Policy
from tileworm.learn.trying.first_look import BlankReader, is_blank
from tileworm.learn.trying.resources import Resources
from tileworm.play.events import Listener
from tileworm.play.loop import Guide, Player
from tileworm.play.onlooker import Onlooker
from tileworm.play.rules import rules_of
from tileworm.play.settings import Settings, Summary
from tileworm.profiles.glyph_set import Glyph
from tileworm.profiles.schema import Profile
from tileworm.record.format import Header, Stop, WordList
from tileworm.record.recorder import Recorder, Sink
from tileworm.record.writer import BlackBox, Writer, start_recording
from tileworm.show.status import Status
from tileworm.vision.reader import Reader
from tileworm.words.lexicon import Lexicon
from tileworm.words.places import DEFAULT_LIST, installed_names

if TYPE_CHECKING:
    from tileworm.games.fitting import ScoringLearner
    from tileworm.learn.steering import Steering


@lru_cache(maxsize=4)
def _installed(name: str, add: tuple[str, ...], ban: tuple[str, ...]) -> Lexicon:
    return Lexicon.installed(name).adjusted(add, ban)


@dataclass(frozen=True)
class Run:
    profile: Profile
    lexicon: Lexicon
    words: WordList  # where the lexicon came from
    seed: int
    settings: Settings = field(default_factory=Settings)
    policy_name: str | None = None
    rules_file: str | None = None  # corrections to Bookworm's rules
    glyphs: tuple[Glyph, ...] = ()  # besides the profile's own
    send_input: bool = True
    record_to: Path | None = None
    recording_mb: float = DEFAULT_RECORDING_MB
    is_as_first_released: bool = False  # its policy then never adapts to the game's word list
    own_policy: Policy | None = None  # a program's, in place of the one that the rules call for
    view: "Steering | None" = None  # of the page that shows the run

    def lexicon_for(self, profile: Profile) -> Lexicon:
        """A list that the user named is never changed for another."""
        if profile.words is None or self.words.name is not None:
            return self.lexicon
        return _installed(profile.words, self.words.add, self.words.ban)

    def resources(self) -> Resources:
        """For learning with no person to ask, and no earlier runs to draw on."""
        others = tuple(name for name in installed_names() if not name.startswith(DEFAULT_LIST))
        return Resources(self.lexicon_for, self.policy, other_languages=() if self.words.name else others)

    def policy(self, profile: Profile | None = None, scoring: "ScoringLearner | None" = None) -> Policy:
        """For the run's own profile, or one learned since. May take seconds the first time, to compile."""
        if self.own_policy is not None:
            return self.own_policy
        profile = profile or self.profile
        return make_policy(
            rules_of(profile, self.settings.min_length),
            self.lexicon_for(profile),
            self.policy_name,
            self.seed,
            profile.game_on,
            load_rules(Path(self.rules_file) if self.rules_file else None),
            scoring=scoring,
            common_first=profile.learned,
            adapts=not self.is_as_first_released,
            is_typed=profile.input.style == "keys",
        )

    def reader(self) -> Reader:
        reader = BlankReader() if is_blank(self.profile) else Reader(self.profile)
        if self.glyphs:
            reader.add_glyphs(self.glyphs)
        return reader

    def player(
        self,
        device: Device,
        clock: Clock,
        policy: Policy,
        listeners: Sequence[Listener],
        guide: Guide | None = None,
        resources: Resources | None = None,
    ) -> Player:
        if not self.settings.learns:
            return Player(device, clock, self.reader(), policy, self.settings, listeners, guide)
        from tileworm.learn.trying.apprentice import Apprentice

        resources = resources or self.resources()
        return Apprentice(device, clock, self.reader(), policy, self.settings, listeners, guide, resources)

    def header(self, window: str) -> Header:
        return Header(
            program=f"tileworm {tileworm.__version__}",
            started=time.strftime("%Y-%m-%dT%H:%M:%S%z"),
            window=window,
            profile=msgspec.to_builtins(self.profile),
            policy=self.policy_name,
            rules=self.rules_file,
            seed=self.seed,
            words=self.words,
            settings=self.settings,
        )


@dataclass(frozen=True)
class Venue:
    """What a run is played on, and who looks on."""

    device: Device
    clock: Clock
    window: str
    status: Status
    listeners: Sequence[Listener] = ()
    guide: Guide | None = None
    resources: Resources | None = None  # for learning


def play_run(run: Run, venue: Venue, policy: Policy) -> Summary:
    header = run.header(venue.window)
    with ExitStack() as stack:
        black_box = stack.enter_context(closing(BlackBox()))
        sink: Sink = black_box
        if run.record_to:
            start_recording(run.record_to, header, run.glyphs)
            sink = stack.enter_context(
                closing(Writer(run.record_to, round(run.recording_mb * 1e6), venue.status.note))
            )
        recorder = Recorder(sink, len(run.glyphs))
        listeners: list[Listener] = [stack.enter_context(venue.status), recorder, *venue.listeners]
        device = run.view.steered(venue.device) if run.view else venue.device
        player: Player | Onlooker
        if run.send_input:
            player = run.player(device, venue.clock, policy, listeners, venue.guide, venue.resources)
        else:
            player = Onlooker(device, venue.clock, run.reader(), policy, run.settings, listeners)
        if run.view:
            run.view.take_on(player)
        try:
            summary = player.run()
        except NoAnswer as error:
            recorder.finish(str(error), Stop(is_fault=True, score=None))
            raise
        if run.view:
            run.view.ending = summary.stop.detail or f"Stopped: {summary.stop.reason}."
        recorder.finish(
            summary.stop.detail or summary.stop.reason, Stop(summary.stop.is_fault, summary.score)
        )
        summary.recording = run.record_to
        if summary.stop.is_fault and not run.record_to and black_box.has_frames:
            try:
                summary.recording = _save_fault(black_box, header, run.glyphs)
            except BadInput as error:
                venue.status.note(str(error))
    return summary


def _save_fault(black_box: BlackBox, header: Header, glyphs: Sequence[Glyph]) -> Path:
    faults = user_folder("faults")
    folder = faults / f"{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() % 10**6:06}"
    start_recording(folder, header, glyphs)
    black_box.save(folder)
    return folder
