"""Reduces a model to the least that still shows a finding."""

from collections.abc import Callable

from campaign.choices import Choices
from campaign.model import Model

Shows = Callable[[Model], bool]


def cut(model: Model, shows: Shows) -> Model:
    """Drops operators until each that is left is needed."""
    for op in reversed(model.operators):
        smaller = model.without(op)
        if smaller.operators and smaller.outputs and shows(smaller):
            return cut(smaller, shows)
    return model


def weight(model: Model) -> tuple[int, int]:
    return len(model.operators), sum(tensor.size + tensor.rank for tensor in model.tensors())


def simplify(generate: Callable[[Choices], Model], choices: list[int], shows: Shows, attempts: int) -> Model:
    """Lowers each choice in turn, which shortens axes and takes out options and quirks, and then cuts."""
    best = generate(Choices(choices))
    position = 0
    while position < len(choices) and attempts > 0:
        for lower in sorted({0, 1, choices[position] // 2}):
            if lower >= choices[position]:
                break
            replay = Choices([*choices[:position], lower, *choices[position + 1 :]])
            candidate = generate(replay)
            if weight(candidate) > weight(best):
                continue
            attempts -= 1
            if shows(candidate):
                best, choices = candidate, replay.made
                break
        position += 1
    return cut(best, shows)
