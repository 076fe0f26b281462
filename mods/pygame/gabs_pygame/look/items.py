"""What is on the screen, in pixels of the picture. GABS joins letters, and finds what is covered."""

from __future__ import annotations

from collections import Counter

from pygame.rect import Rect

from .. import clock
from ..gabp.session import Json
from ..input import keyboard, mouse
from . import picture
from .sheets import Shape, sheet_of

MOST_ACTORS, MOST_ACTORS_IN_WHOLE = 60, 300
# An image that is drawn more often than this in one frame is a tile.
MOST_REPEATS = 40


def list_items(looking: Json) -> Json:
    screen = picture.screen()
    sheet = sheet_of(screen)
    scale, width, height = picture.scale()

    def placed(rect: Rect) -> list[int]:
        return [
            round(rect.x * scale),
            round(rect.y * scale),
            max(1, round(rect.w * scale)),
            max(1, round(rect.h * scale)),
        ]

    images = [(name, rect) for name, rect in sheet.actors if isinstance(name, str)]
    uses = Counter(name for name, _ in images)
    largest = screen.get_width() * screen.get_height() / 4
    actors = [(name, rect) for name, rect in images if uses[name] <= MOST_REPEATS and rect.w * rect.h <= largest]
    most = MOST_ACTORS_IN_WHOLE if looking.get("whole") else MOST_ACTORS

    items: list[Json] = [{"role": "actor", "name": name, "rect": placed(rect)} for name, rect in actors[-most:]]
    for mark in sheet.marks:
        what: Json = {"role": "text", "text": mark.text} if mark.text else {"opaque": True}
        items.append({**what, "rect": placed(mark.rect), **({"behind": True} if mark.is_behind else {})})
    items.extend({"role": "text", "text": text, "clipped": True} for text in sheet.clipped)
    # They come last, since what was drawn over a shape is not known.
    for shape, rect in sheet.actors if looking.get("shapes") else []:
        if isinstance(shape, Shape):
            fields = {key: value for key, value in shape._asdict().items() if value}
            items.append({"shape": fields, "rect": placed(rect)})

    drawing: Json = {"frame": clock.frames, "frozen": clock.is_frozen, "width": width, "height": height, "items": items}
    # A game may work out what is under the pointer anywhere in its frame.
    drawing.update(pointer=[round(side * scale) for side in mouse.place], pollsPointer=True)
    if sheet.dropped:
        drawing["dropped"] = sheet.dropped
    if len(actors) > most:
        drawing["droppedSprites"] = len(actors) - most
    if looking.get("controls"):
        drawing["controls"] = {"keys": keyboard.state()["polled"]}
    return drawing
