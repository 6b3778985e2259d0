"""What every turn works with: the eyes, the gate, the limits, and the count so far."""

import math
from collections.abc import Callable, Sequence

from tileworm.base.device import Clock, Device, Stopped
from tileworm.base.frame import bounds
from tileworm.base.geometry import Box
from tileworm.board.model import Board
from tileworm.games.policy import Outcome
from tileworm.play import events
from tileworm.play.attendant import Attendant
from tileworm.play.buttons import Buttons
from tileworm.play.eyes import Eyes
from tileworm.play.gate import Gate
from tileworm.play.hover import Hover
from tileworm.play.settings import Settings, Summary
from tileworm.play.settle import Settled, Settler
from tileworm.profiles.schema import InputStyle, Profile
from tileworm.vision.reader import Reader
from tileworm.vision.scene import Scene

_MIDDLE = (0.3, 0.3, 0.4, 0.4)


class Seat:
    def __init__(
        self,
        device: Device,
        clock: Clock,
        reader: Reader,
        settings: Settings,
        listeners: Sequence[events.Listener],
    ) -> None:
        self.clock = clock
        self.settings = settings
        self.listeners = list(listeners)
        self.attendant = Attendant()
        self.summary = Summary()
        self.eyes = Eyes(device, clock, reader, self.emit)
        self.gate = Gate(device, clock, self.eyes, self.emit, settings.pace)
        self.buttons = Buttons()
        self.settler = Settler(self.eyes, settings.pace, settings.needs_sure_board)
        self.hover: Hover | None = None  # known once it has been watched for
        self.lost_overlaps = 0  # words that were begun before the last was judged, and didn't go in
        self.forced_style = settings.style
        self._device = device
        self._board_area: Box | None = None
        self._started = clock.now()

    @property
    def profile(self) -> Profile:
        return self.eyes.reader.profile

    @profile.setter
    def profile(self, profile: Profile) -> None:
        if profile != self.profile:
            self.eyes.reader.profile = profile

    @property
    def style(self) -> InputStyle:
        return self.forced_style or self.profile.input.style

    @property
    def patience(self) -> float:
        """The seconds that the game gets to react to an input."""
        return self.profile.input.respond + 2 * self.settings.pace

    @property
    def seconds_used(self) -> float:
        return self.clock.now() - self._started

    @property
    def seconds_left(self) -> float:
        return math.inf if self.settings.seconds is None else self.settings.seconds - self.seconds_used

    def emit(self, event: events.Event) -> None:
        for listener in self.listeners:
            listener(event)

    def note(self, text: str) -> None:
        self.emit(events.Noted(text))

    def stop_if_finished(self) -> None:
        if self.settings.moves is not None and self.summary.moves >= self.settings.moves:
            raise Stopped("moves")
        self.stop_if_out_of_time()

    def stop_if_out_of_time(self) -> None:
        if self.seconds_left <= 0:
            raise Stopped("seconds")

    def press(self, button: str, word: str = "") -> None:
        """A label is looked for at the last moment: a banner that goes moves another button to its place."""
        if self.profile.buttons[button].says:
            self.gate.await_turn()
            self.eyes.after("aim", 0)
        self.gate.click(self.buttons.target(self.eyes.scene, button, word))

    def conclude(self, outcome: Outcome, detail: str) -> None:
        self.summary.count(outcome)
        self.emit(events.Concluded(outcome, detail))

    def settle(
        self, seconds: float, meanwhile: Callable[[Scene, Board], None] = lambda scene, board: None
    ) -> Settled:
        """A board or a screen that stands still; or whatever shows after `seconds`."""
        return self.settler.settle(min(seconds, self.seconds_left), self.require_view, meanwhile)

    def require_view(self, scene: Scene, keys: bool = False) -> None:
        """A covered game looks like an unknown screen, or like a board of doubtful tiles."""
        if scene.grid and scene.role == "playing":
            self._board_area = scene.grid.box
        whole = bounds(scene.frame)
        area = self._board_area and self._board_area.overlap(whole)
        self._device.require_reachable(area or whole.part(_MIDDLE), keys=keys)
