"""A partitioner that asks about each layer of a network before the network has been trained."""

from typing import Any

import opgate
from opgate import UNKNOWN, Tensor


def image(size: int, channels: int) -> Tensor:
    return Tensor("int8", [1, size, size, channels], scale=0.05)


def untrained(*shape: int) -> Tensor:
    return Tensor("int8", shape, scale=0.01, values=UNKNOWN)


uncalibrated = Tensor("int8", [1, 8, 8, 16], scale=UNKNOWN)

NETWORK: list[tuple[str, list[Tensor], Tensor, dict[str, Any]]] = [
    ("CONV_2D", [image(64, 3), untrained(16, 3, 3, 3)], image(32, 16), {"stride": 2, "padding": "SAME"}),
    ("DEPTHWISE_CONV_2D", [image(32, 16), untrained(1, 4, 4, 16)], image(8, 16), {"stride": 4}),
    ("MAXIMUM", [image(8, 16), uncalibrated], image(8, 16), {}),
]


def main() -> None:
    answers = []
    for type, inputs, output, attributes in NETWORK:
        decision = opgate.check_op(type, inputs, [output], attributes, target="ethos-u55-128")
        print(f"{type}: {decision.answer}")
        for violation in decision.violations:
            print(f"  {violation.reason}. {violation.remedy}")
        for need in decision.needs:
            print(f"  needs the {need.fact} of {need.operand}")

        answers.append(decision.answer)
    assert answers == ["yes", "no", "undecided"]


if __name__ == "__main__":
    main()
