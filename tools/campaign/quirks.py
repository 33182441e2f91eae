"""Ways in which real files differ from the tidy model that the layers build."""

from collections.abc import Callable

from campaign.choices import Choices
from campaign.model import Model, Tensor


def feature_maps(model: Model) -> list[Tensor]:
    return [*model.inputs(), *(tensor for op in model.operators for tensor in op.outputs)]


def open_batch(model: Model, choose: Choices) -> None:
    """What Keras exports by default."""
    any_size = choose.chance(0.15)
    stores_one = any_size and choose.chance(0.5)  # as the converter does for every open axis that it works out
    inputs = model.inputs()
    for tensor in feature_maps(model):
        if tensor.rank > 1 and (tensor.shape[0] == 1 or any_size):
            tensor.signature = (-1, *tensor.shape[1:])
            if stores_one and tensor not in inputs:
                tensor.shape = (1, *tensor.shape[1:])


def open_axis(model: Model, choose: Choices) -> None:
    tensor = choose.pick(feature_maps(model))
    if tensor.rank:
        axis = choose.between(0, tensor.rank - 1)
        tensor.signature = (*tensor.shape[:axis], -1, *tensor.shape[axis + 1 :])


def stale_shape(model: Model, choose: Choices) -> None:
    """TFLite works out each output's shape afresh, so exporters leave placeholders and leftovers in the file."""
    tensor = choose.pick(choose.pick(model.operators).outputs)
    if not tensor.rank:
        return
    if choose.chance(0.5):
        tensor.shape, tensor.signature = (1,) * tensor.rank, (-1,) * tensor.rank
    elif choose.chance(0.5):
        tensor.shape = ()
    else:
        tensor.shape = (1, *tensor.shape[1:])


def stale_signature(model: Model, choose: Choices) -> None:
    """What is left when a tool changes a shape and not its signature, which TFLite does not read."""
    tensor = choose.pick(choose.pick(model.operators).outputs)
    if tensor.rank > 1 and tensor.shape[1] > 1:
        tensor.signature = (tensor.shape[0], tensor.shape[1] - 1, *tensor.shape[2:])


def no_options(model: Model, choose: Choices) -> None:
    """Only where the defaults say the same as the table did."""
    op = choose.pick(model.operators)
    if op.options is not None and not any(op.options.values()):
        op.options = None


def run_time_operand(model: Model, choose: Choices) -> None:
    constants = [tensor for tensor in model.tensors() if tensor.values is not None]
    if constants:
        choose.pick(constants).values = None


def no_quantisation(model: Model, choose: Choices) -> None:
    tensor = choose.pick(feature_maps(model))
    tensor.scales = tensor.zero_points = ()


def extra_output(model: Model, choose: Choices) -> None:
    """An inner tensor that is an output too, or an output listed twice."""
    model.outputs.append(choose.pick(choose.pick(model.operators).outputs))


def dead_branch(model: Model, choose: Choices) -> None:
    if len(model.outputs) > 1:
        model.outputs.remove(choose.pick(model.outputs))


def shared_constants(model: Model, _: Choices) -> None:
    """Converters store equal parameters once."""
    first: dict[str, Tensor] = {}
    for op in model.operators:
        for index, tensor in enumerate(op.inputs):
            if tensor and tensor.values is not None:
                op.inputs[index] = first.setdefault(f"{tensor}{tensor.values.tobytes()!r}", tensor)


def stray_tensor(model: Model, choose: Choices) -> None:
    model.strays.append(Tensor("int8", (2,), (choose.pick([1.0, 0.0, float("inf")]),), (0,)))


QUIRKS: dict[Callable[[Model, Choices], None], float] = {
    extra_output: 5,
    open_batch: 6,
    shared_constants: 2,
    run_time_operand: 3,
    dead_branch: 2,
    open_axis: 1.5,
    stale_shape: 1.5,
    stale_signature: 0.3,
    no_options: 2,
    no_quantisation: 0.7,
    stray_tensor: 0.3,
}
