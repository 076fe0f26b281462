"""Games load in threads. On fixed time the game waits for each, or the frame in which it ended would be chance."""

import threading
from time import process_time

from . import clock, loop
from .patch import replaces

MOST_SECONDS = 10
# A thread that does next to no work for this long is waiting, perhaps for the game.
IDLE_SECONDS, IDLE_SHARE = 0.25, 0.05

_start = threading.Thread.start
_has_warned = False


@replaces(threading.Thread)
def start(self: threading.Thread) -> None:
    global _has_warned
    _start(self)
    deadline = clock.real() + MOST_SECONDS
    while clock.is_fixed and threading.get_ident() == loop.thread and self.is_alive():
        worked = process_time()
        self.join(IDLE_SECONDS)
        if self.is_alive() and (process_time() - worked < IDLE_SECONDS * IDLE_SHARE or clock.real() > deadline):
            if not _has_warned:
                print(f"GABS: the thread {self.name} runs on beside the game, so two runs may differ.")
            _has_warned = True
            return
