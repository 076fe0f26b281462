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
MOST_SECRET_CHARACTERS, SHORTEST_SECRET = 10_000, 4

_lines: BinaryIO | None = None
_bytes = 0
_next_print = 0.0
_secrets = ""


def write(entry: Json) -> None:
    global _lines, _bytes
    if _lines:
        is_full = _bytes > MOST_BYTES
        line = json.dumps({**({"full": True} if is_full else entry), "frame": clock.frames}, separators=(",", ":"))
        _bytes += _lines.write(f"{line}\n".encode())
        _lines = None if is_full else _lines


def add_event(event: Json, is_outside: bool) -> None:
    """Its place is in the game's pixels."""
    global _secrets
    if event.get("unlogged"):
        _secrets = (_secrets + (event.get("text", "") if event.get("down") else ""))[-MOST_SECRET_CHARACTERS:]
    elif _lines:
        place = {side: round(event[side] * picture.scale()[0], 2) for side in "xy" if side in event}
        write({"event": {**event, **place}, **({"outside": True} if is_outside else {})})


def _is_secret(name: str) -> bool:
    return any(len(part) >= SHORTEST_SECRET and part in _secrets for part in name.split("."))


def _take_print() -> Json:
    """A game may use what was typed as a key in a dictionary."""
    found = fingerprint.changes()
    if not _secrets:
        return found
    return {
        owner: fields and {name: value for name, value in fields.items() if not _is_secret(name)}
        for owner, fields in found.items()
        if not _is_secret(owner)
    }


def _probe(code: str) -> Json:
    try:
        return {"value": Code(code).run(lambda raw: values.plain(raw, MOST_PROBED_VALUES)[0])}
    except Refusal as refused:
        return {"failure": refused.message}


def add_mark(probes: dict[str, str]) -> None:
    if _lines:
        write({"mark": {name: _probe(code) for name, code in probes.items()}, "print": _take_print()})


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
    request.on_answer = lambda: write({"end": call, "print": _take_print()})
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
                write({"print": _take_print()})
                _next_print = began + FRAMES_FOR_A_PRINT_COST * (clock.real() - began)

    frames.on_end.append(note_frame)
    methods.tools["driver/call"] = _call
    write({"started": True})
