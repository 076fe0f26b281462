"""Works out what a blit, a fill or a copy does to the sheets."""

from __future__ import annotations

from typing import Any

import pygame
from pygame.rect import Rect
from pygame.surface import Surface

from .. import clock, frames
from .sheets import Mark, Shape, Sheet, lettered, sheet_of, sheets

SOLID, LEAST_VEIL = 250, 64
LARGEST_SPECK = 9
# A smaller shape is a spark. None is noted among more actors, so that it crowds out no image.
LEAST_SIDE, MOST_SHAPES = 12, 300
# With these flags a blit adds to what is there, and so still shows its text.
SHOWING_FLAGS = (0, pygame.BLEND_RGB_ADD, pygame.BLEND_RGBA_ADD, pygame.BLEND_PREMULTIPLIED, pygame.BLEND_ALPHA_SDL2)


def _root(surface: Surface, rect: Rect) -> tuple[Surface, Rect]:
    """The surface that owns the pixels, and the same place on that."""
    sheet = sheets.get(id(surface))
    if sheet and sheet.is_part:
        return surface.get_abs_parent(), rect.move(surface.get_abs_offset())
    return surface, rect


def _opacity(source: Surface, part: Rect) -> int:
    """The least of nine samples, since reading every pixel would cost more than the blit."""
    alpha, key = source.get_alpha(), source.get_colorkey()
    alpha = 255 if alpha is None else alpha
    if key is None and not source.get_masks()[3]:
        return alpha
    least = 255
    for x in (part.left, part.centerx, part.right - 1):
        for y in (part.top, part.centery, part.bottom - 1):
            colour = source.get_at((x, y))
            least = 0 if colour == key else min(least, colour[3])
            if least == 0:
                return 0
    return least * alpha // 255


def _cover(surface: Surface, sheet: Sheet, rect: Rect, opacity: int, erases: bool = False) -> None:
    width, height = surface.get_size()
    share = rect.w * rect.h / max(1, width * height)
    if opacity >= SOLID and share >= 1:
        sheet.wipe()
    elif opacity >= SOLID:
        if erases:
            sheet.erase(rect, even_new=True)
        else:
            sheet.cover(rect)
        if share > 1 / 16:
            sheet.actors = [actor for actor in sheet.actors if not rect.contains(actor[1])]
    elif opacity >= LEAST_VEIL and share >= 0.5:
        sheet.marks = [mark._replace(is_behind=True) for mark in sheet.marks]


def filled(surface: Surface, rect: Rect, colour: Any) -> None:
    surface, rect = _root(surface, rect)
    sheet = sheets.get(id(surface))
    if sheet and rect.w and rect.h:
        # A fill replaces pixels, so a clear colour leaves a hole.
        is_clear = bool(surface.get_masks()[3]) and hasattr(colour, "__len__") and tuple(colour)[3:] == (0,)
        _cover(surface, sheet, rect, 255, erases=is_clear)


def painted(surface: Surface, rect: Rect) -> None:
    """For a shape that fills only some of its rectangle, or is a mere line of a background."""
    surface, rect = _root(surface, rect)
    sheet_of(surface).erase(rect)


def shaped(surface: Surface, rect: Rect, kind: str, colour: Any, outline: bool, corners: int | None = None) -> None:
    if min(rect.size) < LEAST_SIDE:
        return
    seen = pygame.Color(surface.unmap_rgb(colour) if isinstance(colour, int) else colour)
    surface, rect = _root(surface, rect)
    sheet = sheet_of(surface)
    sheet.begin_frame()
    if len(sheet.actors) < MOST_SHAPES:
        sheet.add_actor(Shape(kind, f"#{seen.r:02x}{seen.g:02x}{seen.b:02x}", outline, corners), Rect(rect))


def written(surface: Surface, rect: Rect, text: str) -> None:
    surface, rect = _root(surface, rect.clip(surface.get_clip()))
    if rect.w and rect.h:
        sheet_of(surface).add(rect, text)
    else:
        sheet_of(surface).add_clipped(text)


def _shift(dest: Any, area: Any, drawn: Rect) -> tuple[int, int]:
    """From a place on the source to the same one on the target."""
    try:
        x, y = int(dest[0]), int(dest[1])
    except (TypeError, ValueError, OverflowError):
        x, y = drawn.topleft
    left, top = (0, 0) if area is None else Rect(area).topleft
    return x - left, y - top


def blitted(target: Surface, source: Surface, dest: Any, area: Any, flags: int, drawn: Rect) -> None:
    """`drawn` is what the blit returned, which is empty if all was clipped."""
    own = sheets.get(id(source))
    if own is None and id(target) not in lettered:
        return
    target, rect = _root(target, drawn)
    sheet = sheets.get(id(target)) or sheet_of(target)
    is_over_marks = rect.collidelist(sheet.rects) >= 0
    has_content = own is not None and (id(source) in lettered or (own.frame == clock.frames and bool(own.actors)))
    if (is_over_marks or has_content) and flags in SHOWING_FLAGS:
        x, y = _shift(dest, area, drawn)
        part = drawn.move(-x, -y).clip(source.get_rect())
        if is_over_marks and part.w and part.h and not flags:
            _cover(target, sheet, rect, _opacity(source, part))
        if has_content and source.get_alpha() != 0:
            _carry(source, part, sheet, rect, is_whole=area is None)
    is_figure = own and own.name and frames.may_be_seen and rect.w * rect.h > LARGEST_SPECK
    # A part that is put on its own place mends the background.
    if own and is_figure and source.get_alpha() != 0 and (area is None or _shift(dest, area, drawn) != (0, 0)):
        sheet.add_actor(own.name, Rect(rect))


def _carry(source: Surface, part: Rect, sheet: Sheet, rect: Rect, is_whole: bool) -> None:
    """Gives `sheet` at `rect` what is on that part of the source."""
    root, part = _root(source, part)
    own = sheets.get(id(root))
    if own is None:
        return
    x, y = rect.x - part.x, rect.y - part.y
    for mark in own.marks[:]:
        shown = mark.rect.clip(part)
        if shown.w and shown.h:
            sheet.add(shown.move(x, y), mark.text, mark.is_behind)
        elif mark.text and is_whole and root is source:
            sheet.add_clipped(mark.text)
    # The images on a surface that was put together earlier are scenery.
    if own.frame == clock.frames and own is not sheet:
        for name, place in own.actors:
            if part.colliderect(place):
                sheet.add_actor(name, place.clip(part).move(x, y))
        for text in own.clipped:
            sheet.add_clipped(text)


def derived(source: Surface, result: Surface) -> None:
    """The result shows the same, perhaps at another size."""
    own = sheets.get(id(source))
    if own is None or result is source:
        if id(result) in lettered and result is not source:
            sheet_of(result).wipe()
        return
    width, height = source.get_size()
    across, down = result.get_width() / max(1, width), result.get_height() / max(1, height)

    def scaled(rect: Rect) -> Rect:
        return Rect(int(rect.x * across), int(rect.y * down), max(1, int(rect.w * across)), max(1, int(rect.h * down)))

    sheet = sheet_of(result)
    sheet.name = own.name
    sheet.set_marks([Mark(scaled(mark.rect), *mark[1:]) for mark in own.marks])
    if own.frame == clock.frames:
        sheet.frame, sheet.clipped = own.frame, own.clipped[:]
        sheet.actors = [(name, scaled(rect)) for name, rect in own.actors]
