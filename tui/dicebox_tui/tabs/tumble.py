"""The short tumble after a throw. The move is already made, so it never delays a key."""

from textual.timer import Timer

from dicebox_tui.ui.base_app import BaseApp

FRAMES = 5
FRAME_SECONDS = 0.05


class Tumble:
    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self._timer: Timer | None = None
        self.frames_left = 0

    def __bool__(self) -> bool:
        return self.frames_left > 0

    @property
    def share_done(self) -> float:
        return 1 - self.frames_left / FRAMES

    def start(self) -> None:
        self.stop()
        if self._app.settings.animation:
            self.frames_left = FRAMES
            self._timer = self._app.set_interval(FRAME_SECONDS, self._next_frame)

    def stop(self) -> None:
        self.frames_left = 0
        if self._timer is not None:
            self._timer.stop()
            self._timer = None

    def _next_frame(self) -> None:
        self.frames_left -= 1
        if self.frames_left <= 0:
            self.stop()
        self._app.redraw()
