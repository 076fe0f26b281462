"""Follows one value of a plan's `watch`, within bounds. It gives a Watched of driver.ts."""

from __future__ import annotations

from . import clock, values
from .evaluate import Code
from .gabp.refusal import Refusal
from .gabp.session import Json

MOST_SAMPLES, MOST_VALUES = 240, 200


class Watch:
    def __init__(self, name: str, source: str) -> None:
        self.name = name
        self.watched: Json = {"samples": []}
        self.is_truncated = False
        self._changes, self._stride = 0, 1
        try:
            self._code = Code(source)
        except Refusal as refused:
            raise self._named(refused) from None

    def _named(self, refused: Refusal) -> Refusal:
        return Refusal(refused.code, f'The watch "{self.name}" at frame {clock.frames}: {refused.message}')

    def sample(self) -> None:
        try:
            value, is_cut = self._code.run(lambda raw: values.plain(raw, MOST_VALUES))
        except Refusal as refused:
            raise self._named(refused) from None
        self.is_truncated = self.is_truncated or is_cut
        watched, sample = self.watched, [clock.frames, value]

        if "last" not in watched or watched["last"][1] != value:
            if self._changes % self._stride == 0:
                watched["samples"].append(sample)
            self._changes += 1
        watched["last"] = sample
        if len(watched["samples"]) > MOST_SAMPLES:
            del watched["samples"][1::2]
            self._stride *= 2

        if type(value) in (int, float):
            watched["min"] = min(watched.get("min", sample), sample, key=lambda one: one[1])
            watched["max"] = max(watched.get("max", sample), sample, key=lambda one: one[1])
