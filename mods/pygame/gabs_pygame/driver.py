"""What GABS builds its common tools on. src/bridge/play/driver.ts describes each request."""

import pygame

from . import clock, frames, values
from .evaluate import Code
from .gabp.methods import Tool
from .gabp.session import Json, Request
from .input import queue
from .look import picture
from .look.items import list_items
from .plans import run_plan
from .replay import journal

MOST_VALUES = 10000


def _capture(wanted: Json, _request: Request) -> Json:
    result = {"image": picture.in_base64()}
    if clock.frames == 0:
        result["note"] = "No frame has run yet. Call time/step."
    elif wanted.get("collisions"):
        result["note"] = "pygame has no collision shapes, so none are shown."
    return result


def _freeze(wanted: Json, _request: Request) -> Json:
    frames.freeze(bool(wanted["frozen"]))
    return {"frame": clock.frames, "frozen": clock.is_frozen}


def _close(_wanted: Json, _request: Request) -> Json:
    # A game may need frames to fade out, or to ask whether it should.
    frames.freeze(False)
    queue.push(pygame.QUIT)
    journal.write({"closing": True})
    return {}


def _evaluate(wanted: Json, _request: Request) -> Json:
    value, is_cut = Code(wanted["code"]).run(lambda raw: values.plain(raw, MOST_VALUES))
    return {"value": value, "truncated": True} if is_cut else {"value": value}


TOOLS: dict[str, Tool] = {
    "driver/run": run_plan,
    "driver/capture": _capture,
    "driver/items": lambda looking, _request: list_items(looking),
    "driver/frame": lambda _wanted, _request: {"frame": clock.frames},
    "driver/freeze": _freeze,
    "driver/close": _close,
    "driver/eval": _evaluate,
}
