"""The game's window, which nobody may be watching."""

from __future__ import annotations

import os
import threading
import webbrowser
from typing import Any

import pygame

from . import clock, frames, loop, settings
from .patch import replaces, wrap

if settings.headless:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
elif settings.has_own_display:
    # A virtual display has only a slow OpenGL.
    os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")

_flip, _update, _set_mode = pygame.display.flip, pygame.display.update, pygame.display.set_mode
_is_unwatched = settings.headless or settings.has_own_display
_is_stale = False
# The surface's own flags cannot tell, since SDL may use OpenGL to show any window.
uses_opengl = False


def _can_repaint() -> bool:
    return pygame.display.get_surface() is not None and not uses_opengl


def _skips_showing() -> bool:
    """Stepping must not wait for the monitor. With no window, pygame has an error to raise."""
    global _is_stale
    skips = clock.is_hurrying() and _can_repaint()
    _is_stale = _is_stale or skips
    return skips


def repaint(is_damaged: bool = False) -> None:
    global _is_stale
    if (_is_stale or is_damaged) and _can_repaint():
        _flip()
    _is_stale = False


frames.on_rest.append(repaint)


@replaces(pygame.display)
def flip() -> None:
    if not _skips_showing():
        _flip()
    if loop.is_playing():
        loop.shown(loop.caller(), is_whole=True)


@replaces(pygame.display)
def update(*rectangles: Any, **named: Any) -> None:
    if not _skips_showing():
        _update(*rectangles, **named)
    if loop.is_playing():
        loop.shown(loop.caller(), is_whole=not rectangles)


@replaces(pygame.display)
def set_mode(size: Any = (0, 0), flags: int = 0, *more: Any, **named: Any) -> pygame.surface.Surface:
    global uses_opengl
    loop.end_shown_frame()
    uses_opengl = bool(flags & pygame.OPENGL)
    loop.thread = threading.get_ident()
    # With no window manager, a full screen has a size that differs from one machine to the next.
    return _set_mode(size, flags & ~pygame.FULLSCREEN if _is_unwatched else flags, *more, **named)


if _is_unwatched:
    replaces(pygame.display, "toggle_fullscreen")(lambda: 1)


def _without_cursor(real: Any) -> Any:
    """SDL's dummy driver has no cursors, which is no fault of the game's."""

    def set_cursor(*given: Any, **named: Any) -> None:
        try:
            real(*given, **named)
        except pygame.error:
            if not pygame.display.get_init():
                raise

    return set_cursor


if settings.headless:
    wrap(pygame.mouse, "set_cursor set_system_cursor", _without_cursor)

# The focus is in the agent's editor, and many games pause without it.
replaces(pygame.display, "get_active")(lambda: pygame.display.get_surface() is not None)
replaces(pygame.key, "get_focused")(lambda: True)
replaces(pygame.mouse, "get_focused")(lambda: True)


@replaces(pygame.display)
def message_box(title: str, message: str | None = None, *_more: Any, **named: Any) -> int:
    """A dialog would stop the game until somebody clicked. This answers as Escape would."""
    print(f"[message box] {title}: {message}")
    return int(named.get("escape_button") or 0)


@replaces(os, "startfile")
@replaces(webbrowser, "open", "open_new", "open_new_tab")
def open_link(url: object, *_more: Any, **_named: Any) -> bool:
    print(f"GABS: the game asked to open {url}")
    return True


# The module has the same three methods as a browser.
replaces(webbrowser, "get")(lambda using=None: webbrowser)
