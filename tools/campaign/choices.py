"""The generator's only source of chance.

Every choice is a small number, and 0 is always the plainest. A model is a function of its list of choices, so lowering
a number in the list gives a simpler model that is still well formed. That is how a finding is shrunk.
"""

import random
from collections.abc import Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


class Choices:
    def __init__(self, source: str | Sequence[int]) -> None:
        """Chooses at random from a seed, or repeats a list, with 0 for whatever lies past its end."""
        self.made: list[int] = []
        self._random = random.Random(source) if isinstance(source, str) else None
        self._script = iter(() if isinstance(source, str) else source)

    def _choose(self, weights: Sequence[float]) -> int:
        if self._random:
            choice = self._random.choices(range(len(weights)), weights)[0]
        else:
            choice = min(next(self._script, 0), len(weights) - 1)
        self.made.append(choice)
        return choice

    def pick(self, options: Sequence[T]) -> T:
        return options[self._choose([1] * len(options))]

    def weighted(self, weights: Mapping[T, float]) -> T:
        return list(weights)[self._choose(list(weights.values()))]

    def between(self, low: int, high: int) -> int:
        return self.pick(range(low, high + 1))

    def chance(self, probability: float) -> bool:
        return self._choose([1 - probability, probability]) == 1

    def near(self, limit: int) -> int:
        return limit + self.pick([0, 1, -1])

    def shuffled(self, items: Sequence[T]) -> list[T]:
        rest = list(items)
        return [rest.pop(self.between(0, len(rest) - 1)) for _ in items]
