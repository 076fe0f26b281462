"""Makes the sources of chance follow from one number."""

import random
import sys
from typing import Any

from .patch import put


def settle(seed: int) -> None:
    seeds, real = random.Random(seed), random.Random.seed

    def reseed(self: random.Random, a: Any = None, version: int = 2) -> None:
        real(self, seeds.getrandbits(64) if a is None else a, version)

    put(random.Random, "seed", reseed)
    # The module's functions were bound to their generator before that.
    put(random, "seed", vars(random)["_inst"].seed)
    random.seed()
    # pygame has imported NumPy, if it is installed.
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed % 2**32)
