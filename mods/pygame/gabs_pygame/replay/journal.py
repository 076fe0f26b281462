"""Writes down all that changes a seeded game. src/replay/journal.ts describes the lines."""

from __future__ import annotations

import contextlib
import json
import os
from typing import BinaryIO

from .. import clock, frames, settings, values
from ..evaluate import Code
from ..gabp import methods
from ..gabp.refusal import Refusal
from ..gabp.session import Json, Request
from ..layer import real_open
from ..look import picture
from . import fingerprint

MOST_BYTES = 64 * 2**20
# A fingerprint is taken this often if that is cheap, and in any case at the first ten chances and every tenth.
PRINT_FRAMES = 60
FRAMES_FOR_A_PRINT_COST = 30
MOST_PROBED_VALUES = 200

_lines: BinaryIO | None = None
_bytes = 0
_next_print = 0.0


def write(entry: Json) -> None:
    global _lines, _bytes
    if _lines:
        is_full = _bytes > MOST_BYTES
        line = json.dumps({**({"full": True} if is_full else entry), "frame": clock.frames}, separators=(",", ":"))
        _bytes += _lines.write(f"{line}\n".encode())
        _lines = None if is_full else _lines


def add_event(event: Json, is_outside: bool) -> None:
    """Its place is in the game's pixels."""
    if _lines and not event.get("unlogged"):
        place = {side: round(event[side] * picture.scale()[0], 2) for side in "xy" if side in event}
        write({"event": {**event, **place}, **({"outside": True} if is_outside else {})})


def _probe(code: str) -> Json:
    try:
        return {"value": Code(code).run(lambda raw: values.plain(raw, MOST_PROBED_VALUES)[0])}
    except Refusal as refused:
        return {"failure": refused.message}


def add_mark(probes: dict[str, str]) -> None:
    if _lines:
        write({"mark": {name: _probe(code) for name, code in probes.items()}, "print": fingerprint.changes()})


def note_closing() -> None:
    """For a person who closes the window."""
    if _lines:
        with contextlib.suppress(Refusal):
            png = picture.png()
            with real_open(os.path.join(settings.journal, "last.png"), "wb") as file:
                file.write(png)
        write({"closing": True})


def _call(wanted: Json, request: Request) -> Json | None:
    call = wanted["call"]
    write({"begin": call, "name": wanted["name"]})
    request.on_answer = lambda: write({"end": call, "print": fingerprint.changes()})
    return methods.call_tool(wanted, request)


def start() -> None:
    global _lines
    _lines = real_open(os.path.join(settings.journal, "journal.jsonl"), "ab", buffering=0)
    frame_file = real_open(os.path.join(settings.journal, "frame"), "r+b", buffering=0)

    def note_frame() -> None:
        global _next_print
        frame_file.seek(0)
        frame_file.write(b"%d" % clock.frames)
        if clock.frames % PRINT_FRAMES == 0:
            began = clock.real()
            if began >= _next_print or clock.frames < 10 * PRINT_FRAMES or clock.frames % (10 * PRINT_FRAMES) == 0:
                write({"print": fingerprint.changes()})
                _next_print = began + FRAMES_FOR_A_PRINT_COST * (clock.real() - began)

    frames.on_end.append(note_frame)
    methods.tools["driver/call"] = _call
    write({"started": True})
