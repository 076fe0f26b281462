"""Gives the game a plan's events, each before its frame."""

from __future__ import annotations

from . import clock, frames
from .evaluate import Code
from .gabp import refusal
from .gabp.refusal import Refusal
from .gabp.session import Json, Request
from .input import devices
from .look import picture
from .replay import journal
from .watches import Watch


def _locate(event: Json) -> None:
    """Turns pixels of the picture into the game's."""
    scale, width, height = picture.scale()
    if not event.get("recorded") and (event["x"] >= width or event["y"] >= height):
        raise Refusal(refusal.BAD_PARAMS, f"That is outside the picture, which is {width} by {height}.")
    event["x"], event["y"] = int(event["x"] / scale + 0.5), int(event["y"] / scale + 0.5)


class Run:
    def __init__(self, plan: Json, request: Request) -> None:
        self.session = request.session
        self.is_step = bool(plan.get("freeze"))
        self._plan, self._request = plan, request
        self._events: list[Json] = plan["events"]
        self._frames: int = plan["frames"]
        self._until = Code(plan["until"]) if plan.get("until") is not None else None
        self._watches = [Watch(name, source) for name, source in plan.get("watch", {}).items()]
        self._filmed = set(plan.get("film", []))
        self._film: list[Json] = []
        # `_now` is the plan's own count of frames, which stands still while an event waits.
        self._now = self._stepped = self._performed = 0
        self._is_late = self._is_matched = self._is_done = False
        self._failure: Refusal | None = None
        for event in self._events:
            if "x" in event:
                _locate(event)

    def perform_due(self) -> None:
        self._is_late = False
        while self._performed < len(self._events) and self._events[self._performed]["at"] <= self._now:
            event, *following = self._events[self._performed : self._performed + 2]
            # A move stays with the press that it leads to.
            leads_on = event["type"] == "move" and following and following[0]["at"] <= self._now
            self._is_late = devices.must_wait(following[0] if leads_on else event)
            if self._is_late:
                return
            if event["type"] == "mark":
                journal.add_mark(event.get("probes", {}))
            else:
                devices.perform(event, self.session)
            self._performed += 1

    def begin(self) -> bool:
        frames.set_frozen(self.is_step or clock.is_frozen)
        return self._go_on()

    def _go_on(self) -> bool:
        self.perform_due()
        self._is_done = self._is_matched or (self._now >= self._frames and not self._is_late)
        return self._is_done

    def advance(self) -> bool:
        self._stepped += 1
        self._now += not self._is_late
        is_filmed = not self._is_late and self._now in self._filmed
        try:
            try:
                for watch in self._watches:
                    watch.sample()
                self._is_matched = self._until is not None and self._until.run(bool)
            finally:
                self._go_on()
            if "film" in self._plan and (is_filmed or self._is_done):
                self._film.append({"frame": clock.frames, "image": picture.in_base64()})
        except Refusal as refused:
            self._failure = refused
        return self._is_done or self._failure is not None

    def may_end_next(self) -> bool:
        return self._until is not None or self._now + 1 >= self._frames

    def finish(self) -> None:
        frames.pause(bool(self._plan.get("pause")))
        if self._failure or not self._is_done:
            ended = f"A freeze or a resume ended the step after {self._stepped} frames."
            self._request.answer(self._failure or Refusal(refusal.FAILED, ended))
            return
        ran: Json = {"frame": clock.frames, "frozen": clock.is_frozen}
        ran.update(stepped=self._stepped, performed=self._performed)
        if self._until:
            ran["matched"] = self._is_matched
        if "film" in self._plan:
            ran["film"] = self._film
        if "watch" in self._plan:
            ran["watched"] = {watch.name: watch.watched for watch in self._watches if "last" in watch.watched}
        if any(watch.is_truncated for watch in self._watches):
            ran["truncated"] = True
        self._request.answer(ran)


def run_plan(plan: Json, request: Request) -> Json | None:
    run = Run(plan, request)
    frames.pause(False)
    if plan["frames"] == 0 and not plan.get("pause") and not any(map(devices.must_wait, plan["events"])):
        run.perform_due()
        return {"frame": clock.frames, "frozen": clock.is_frozen}
    frames.add_run(run)
    return None
