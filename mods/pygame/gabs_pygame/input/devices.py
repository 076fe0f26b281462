"""Gives the game one event of a plan, and remembers who holds what."""

from __future__ import annotations

from .. import clock
from ..gabp.session import Json
from ..replay import journal
from . import keyboard, keys, mouse, pads, touch

Thing = tuple[object, ...]

# For each thing that is down, the event that pressed it and who sent it.
_held: dict[Thing, tuple[Json, object]] = {}
# For each thing, how many frames had run at its last press or release.
_turned: dict[Thing, int] = {}


def _thing(event: Json) -> Thing:
    return tuple(event.get(field) for field in ("type", "device", "key", "button", "axis", "finger"))


def must_wait(event: Json) -> bool:
    """Whether the game has yet to have a frame in which to see this thing's last turn."""
    thing = _thing(event)
    return bool(event.get("apart")) and _turned.get(thing) == clock.frames and event.get("down") != (thing in _held)


def _turn(event: Json, sender: object) -> None:
    kind, is_down, thing = event["type"], event["down"], _thing(event)
    if is_down != (thing in _held):
        _turned[thing] = clock.frames
    elif not (is_down and kind in ("axis", "touch")):
        return
    if is_down:
        _held[thing] = (event, sender)
    else:
        del _held[thing]

    if kind == "key":
        keyboard.turn(keys.code_of(event["key"]), is_down, event.get("text", ""))
    elif kind == "button":
        mouse.turn(mouse.BUTTONS[event["button"]], is_down, event.get("clicks", 1))
    elif kind == "pad":
        pads.turn(event["device"], event["button"], is_down)
    elif kind == "axis":
        pads.push(event["device"], event["axis"], event["value"] if is_down else 0)
    elif kind == "touch":
        touch.perform(event)


def perform(event: Json, sender: object, is_outside: bool = False) -> None:
    """An event that is outside is no part of a call."""
    journal.add_event(event, is_outside)
    kind = event["type"]
    if kind == "move":
        mouse.move(event["x"], event["y"])
    elif kind == "motion":
        mouse.move_by(round(event["dx"]), round(event["dy"]))
    elif kind not in ("wheel", "text"):
        _turn(event, sender)
    elif event["down"] and kind == "wheel":
        mouse.roll(int(event["notches"]))
    elif event["down"]:
        keyboard.type_text(event["text"])


def release_all(sender: object) -> None:
    for event, holder in list(_held.values()):
        if holder is sender:
            perform({**event, "down": False}, sender, is_outside=True)
