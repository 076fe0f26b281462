"""Keeps pictures of the last frames in files, where they outlive a crash. src/replay/film.ts reads them."""

import contextlib
import os

from .. import clock, settings
from ..gabp.refusal import Refusal
from ..layer import real_open
from ..look import picture

EVERY, MOST_KEPT = 3, 1200


def keep_frame() -> None:
    if clock.frames >= settings.film_from and clock.frames % EVERY == 0:
        with contextlib.suppress(Refusal):
            still = b"%12d%b" % (clock.frames, picture.png())
            with real_open(os.path.join(settings.film, str(clock.frames % (EVERY * MOST_KEPT))), "wb") as file:
                file.write(still)
