"""What each surface has on it. Text is rendered once and passed from surface to surface, so it is followed."""

from __future__ import annotations

import weakref
from typing import NamedTuple

from pygame.rect import Rect
from pygame.surface import Surface

from .. import clock

MOST_MARKS, MOST_ACTORS = 2000, 5000


class Mark(NamedTuple):
    """A text, or with none something solid that was drawn over one."""

    rect: Rect
    text: str
    frame: int
    is_behind: bool = False


class Shape(NamedTuple):
    kind: str
    color: str
    outline: bool
    corners: int | None


class Sheet:
    def __init__(self, key: int) -> None:
        self._key = key
        # The file that the surface came from.
        self.name = ""
        # A subsurface has no marks, since they are its parent's.
        self.is_part = False
        self.marks: list[Mark] = []
        self.rects: list[Rect] = []
        self.dropped = 0
        # Images from files or shapes, and texts that were wholly clipped. Both are of one frame.
        self.actors: list[tuple[str | Shape, Rect]] = []
        self.clipped: list[str] = []
        self.frame = -1

    def set_marks(self, marks: list[Mark]) -> None:
        self.marks, self.rects = marks, [mark.rect for mark in marks]
        (lettered.add if marks or self.is_part else lettered.discard)(self._key)

    def wipe(self) -> None:
        self.set_marks([])
        self.actors, self.clipped, self.dropped = [], [], 0

    def begin_frame(self) -> None:
        if self.frame != clock.frames:
            self.frame, self.actors, self.clipped = clock.frames, [], []

    def add(self, rect: Rect, text: str, is_behind: bool = False) -> None:
        # A game that never clears draws the same text on the same place again and again.
        for index in rect.collidelistall(self.rects):
            if self.rects[index] == rect and self.marks[index].text == text:
                del self.marks[index], self.rects[index]
                break
        if len(self.marks) >= MOST_MARKS:
            del self.marks[0], self.rects[0]
            self.dropped += 1
        self.marks.append(Mark(rect, text, clock.frames, is_behind))
        self.rects.append(rect)
        lettered.add(self._key)

    def add_actor(self, name: str | Shape, rect: Rect) -> None:
        self.begin_frame()
        if len(self.actors) < MOST_ACTORS:
            self.actors.append((name, rect))
        else:
            self.dropped += 1

    def add_clipped(self, text: str) -> None:
        self.begin_frame()
        if len(self.clipped) < MOST_MARKS:
            self.clipped.append(text)

    def erase(self, rect: Rect, even_new: bool = False) -> None:
        """Forgets what an earlier frame drew there."""
        for index in reversed(rect.collidelistall(self.rects)):
            if (even_new or self.marks[index].frame != clock.frames) and rect.collidepoint(self.rects[index].center):
                del self.marks[index], self.rects[index]
        if not self.marks:
            self.set_marks([])

    def cover(self, rect: Rect) -> None:
        """What this frame drew there stays, so that GABS can name its cover."""
        self.erase(rect)
        if any(self.marks[index].text for index in rect.collidelistall(self.rects)):
            self.add(Rect(rect), "")


# By the surface's id, which is the fastest thing to look up for each blit.
sheets: dict[int, Sheet] = {}
# The surfaces that have marks, or may have a share in their parent's.
lettered: set[int] = set()
_references: dict[int, object] = {}


def sheet_of(surface: Surface) -> Sheet:
    key = id(surface)
    if key not in sheets:

        def forget(_reference: object) -> None:
            lettered.discard(key)
            del sheets[key], _references[key]

        sheets[key], _references[key] = Sheet(key), weakref.ref(surface, forget)
    return sheets[key]
