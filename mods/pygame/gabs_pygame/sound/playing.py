"""Something that plays. It lasts by the game's clock, whatever the loudspeaker does."""

from __future__ import annotations

import math
import os
from typing import Any

from .. import clock, frames
from ..gabp import server

# Resampling changes a sound's length by a little.
SLACK_SECONDS = 0.002


def name_of(origin: Any) -> str:
    path = origin if isinstance(origin, (str, os.PathLike)) else getattr(origin, "name", None)
    return os.path.basename(str(path)) if path else "(generated)"


class Playing:
    def __init__(self, name: str, limit: float = math.inf) -> None:
        self._began, self._limit = clock.now(), limit
        self._paused_at: float | None = None
        is_within_frame = frames.has_started and not frames.is_in_turn
        server.emit("sound/played", {"name": name, "frame": clock.frames + is_within_frame})

    @property
    def is_paused(self) -> bool:
        return self._paused_at is not None

    def seconds(self) -> float:
        return (clock.now() if self._paused_at is None else self._paused_at) - self._began

    def set_paused(self, paused: bool) -> None:
        self._began = clock.now() - self.seconds()
        self._paused_at = clock.now() if paused else None

    def end_within(self, seconds: float) -> None:
        self._limit = min(self._limit, self.seconds() + seconds)

    def is_over(self, length: float = math.inf) -> bool:
        return self.seconds() + SLACK_SECONDS >= min(length, self._limit)
