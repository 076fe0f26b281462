"""The picture of the frame that has just ended, and its coordinates."""

from __future__ import annotations

import base64
import struct
import zlib
from typing import Any

import pygame

from .. import window
from ..gabp import refusal
from ..gabp.refusal import Refusal

LONGEST_SIDE = 1280

_to_bytes: Any = getattr(pygame.image, "tobytes", None) or pygame.image.tostring


def screen() -> pygame.surface.Surface:
    surface = pygame.display.get_surface()
    if surface is None:
        raise Refusal(refusal.UNAVAILABLE, "The game has no window from display.set_mode yet. Call time/step.")
    return surface


def scale() -> tuple[float, int, int]:
    """Pixels of the agent's picture for each of the game's, and that picture's size."""
    width, height = screen().get_size()
    shrink = min(1, LONGEST_SIDE / max(width, height))
    return shrink, int(width * shrink + 0.5), int(height * shrink + 0.5)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png() -> bytes:
    """Written here, since pygame's own encoder is slow and older ones cannot write to memory."""
    surface = screen()
    if window.uses_opengl:
        advice = 'Set "window": true in its config, and call window/capture.'
        raise Refusal(refusal.UNAVAILABLE, f"The game draws with OpenGL, which pygame cannot read back. {advice}")
    width, height = surface.get_size()
    pixels, row = _to_bytes(surface, "RGB"), 3 * width
    rows = b"".join(b"\0" + pixels[start : start + row] for start in range(0, row * height, row))
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + _chunk(b"IDAT", zlib.compress(rows, 1)) + _chunk(b"IEND", b"")


def in_base64() -> str:
    return base64.b64encode(png()).decode()
