"""Listens to the calls that draw. Each does its own work first, so that its errors are pygame's."""

from __future__ import annotations

import contextlib
import importlib
import os
import sys
from typing import Any

import pygame
from pygame.rect import Rect
from pygame.surface import Surface

from .. import frames, loop
from ..patch import replaces, wrap
from . import notes
from .sheets import lettered, sheet_of, sheets

LONGEST_TEXT = 2000
# Of pygame.draw's functions, after the surface.
ARGUMENTS = {
    "line": ("color", "start_pos", "end_pos", "width"),
    "circle": ("color", "center", "radius", "width"),
    "ellipse": ("color", "rect", "width"),
    "polygon": ("color", "points", "width"),
}

_blit: Any = Surface.blit
_blits: Any = Surface.blits
_fill: Any = Surface.fill
_subsurface: Any = Surface.subsurface
_draw_rect: Any = pygame.draw.rect


@replaces(Surface)
def blit(self: Surface, source: Surface, dest: Any = (0, 0), area: Any = None, special_flags: int = 0) -> Rect:
    drawn: Rect = _blit(self, source, dest, area, special_flags)
    if frames.may_be_seen or id(self) in lettered or id(source) in lettered:
        notes.blitted(self, source, dest, area, special_flags, drawn)
    return drawn


@replaces(Surface)
def blits(self: Surface, blit_sequence: Any, doreturn: Any = True) -> list[Rect] | None:
    entries = list(blit_sequence)
    drawn: list[Rect] = _blits(self, entries, 1)
    if frames.may_be_seen or id(self) in lettered or not lettered.isdisjoint([id(entry[0]) for entry in entries]):
        for entry, rect in zip(entries, drawn):
            source, dest, area, flags = (*entry, None, None)[:4]
            notes.blitted(self, source, dest, area, flags or 0, rect)
    return drawn if doreturn else None


@replaces(Surface)
def fblits(self: Surface, blit_sequence: Any, special_flags: int = 0) -> None:
    blits(self, ((source, dest, None, special_flags) for source, dest in blit_sequence))


@replaces(Surface)
def fill(self: Surface, color: Any, rect: Any = None, special_flags: int = 0) -> Rect:
    if loop.updates and rect is None and self is pygame.display.get_surface():
        loop.end_shown_frame()
    drawn: Rect = _fill(self, color, rect, special_flags)
    if not special_flags and id(self) in sheets:
        notes.filled(self, drawn, color)
    if frames.may_be_seen and rect is not None and not special_flags:
        notes.shaped(self, drawn, "rectangle", color, False)
    return drawn


@replaces(pygame.draw, "rect")
def draw_rect(surface: Surface, color: Any, rect: Any, width: int = 0, *more: Any, **named: Any) -> Rect:
    drawn: Rect = _draw_rect(surface, color, rect, width, *more, **named)
    if width == 0 and id(surface) in lettered:
        notes.filled(surface, drawn, color)
    if frames.may_be_seen:
        notes.shaped(surface, drawn, "rectangle", color, width > 0)
    return drawn


def _painting(real: Any) -> Any:
    name = real.__name__
    names, is_line = ARGUMENTS[name], name == "line"

    def paint(surface: Surface, *more: Any, **named: Any) -> Rect:
        drawn: Rect = real(surface, *more, **named)
        is_seen = frames.may_be_seen and not is_line
        if not is_seen and id(surface) not in lettered:
            return drawn
        given = dict(zip(names, more), **named)
        width = given.get("width", int(is_line))
        if is_seen:
            kind, corners = ("polygon", len(given["points"])) if name == "polygon" else ("ellipse", None)
            notes.shaped(surface, drawn, kind, given["color"], width > 0, corners)
        if id(surface) in lettered:
            if is_line and min(drawn.size) <= width:
                notes.painted(surface, drawn)
            elif not is_line and width == 0:
                notes.painted(surface, drawn.inflate(-drawn.w // 3, -drawn.h // 3))
        return drawn

    return paint


def _overwriting(real: Any) -> Any:
    def overwrite(surface: Surface, *more: Any, **named: Any) -> None:
        real(surface, *more, **named)
        notes.filled(surface, surface.get_rect(), "black")

    return overwrite


@replaces(Surface)
def subsurface(self: Surface, *rect: Any) -> Surface:
    part: Surface = _subsurface(self, *rect)
    sheet = sheet_of(part)
    sheet.is_part, sheet.name = True, sheet_of(self).name
    sheet.wipe()
    return part


def _deriving(real: Any) -> Any:
    def derive(surface: Surface, *more: Any, **named: Any) -> Surface:
        result: Surface = real(surface, *more, **named)
        notes.derived(surface, result)
        return result

    return derive


def _loading(real: Any) -> Any:
    def load(file: Any, *more: Any, **named: Any) -> Surface:
        image: Surface = real(file, *more, **named)
        path = file if isinstance(file, (str, os.PathLike)) else getattr(file, "name", "")
        sheet_of(image).name = os.path.basename(str(path))
        return image

    return load


def _clearing(real: Any) -> Any:
    def set_mode(*given: Any, **named: Any) -> Surface:
        screen: Surface = real(*given, **named)
        sheet_of(screen).wipe()
        return screen

    return set_mode


def _text_of(text: Any) -> str:
    return (text.decode("latin-1") if isinstance(text, bytes) else text or "")[:LONGEST_TEXT]


def _rendering(real: Any) -> Any:
    def render(self: Any, text: Any, *more: Any, **named: Any) -> Any:
        result = real(self, text, *more, **named)
        # freetype gives a rectangle too.
        surface = result[0] if isinstance(result, tuple) else result
        if text and surface.get_width():
            sheet_of(surface).add(surface.get_rect(), _text_of(text))
        return result

    return render


def _rendering_to(real: Any) -> Any:
    def render_to(self: Any, surf: Surface, dest: Any, text: Any, *more: Any, **named: Any) -> Rect:
        drawn: Rect = real(self, surf, dest, text, *more, **named)
        x, y = int(dest[0]), int(dest[1])
        if text:
            # With `origin`, the place is that of the baseline.
            notes.written(surf, Rect((x, y - self.get_rect(text).y if self.origin else y), drawn.size), _text_of(text))
        return drawn

    return render_to


wrap(Surface, "copy __copy__ convert convert_alpha premul_alpha", _deriving)
wrap(pygame.transform, "scale smoothscale scale_by smoothscale_by scale2x rotate rotozoom flip grayscale", _deriving)
wrap(pygame.draw, " ".join(ARGUMENTS), _painting)
wrap(sys.modules.get("pygame.surfarray"), "blit_array", _overwriting)
wrap(pygame.image, "load", _loading)
wrap(pygame.display, "set_mode", _clearing)
# pygame may have been built without either.
with contextlib.suppress(ImportError):
    wrap(importlib.import_module("pygame.font").Font, "render", _rendering)
with contextlib.suppress(ImportError):
    _freetype = importlib.import_module("pygame._freetype").Font
    wrap(_freetype, "render", _rendering)
    wrap(_freetype, "render_to", _rendering_to)
