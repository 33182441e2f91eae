"""Writes small random Keras networks as TensorFlow's converter quantises them, for the campaign to compare."""

import argparse
import contextlib
import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from keras import layers, ops

from campaign.choices import Choices

Step = Callable[[Choices, Any], Any]
CURVES = ["relu", "relu6", "sigmoid", "tanh", "hard_swish", "swish", "leaky_relu", "gelu", "elu", "softmax"]


def inner_axis(choose: Choices, x: Any) -> int:
    return choose.between(1, len(x.shape) - 1)


def convolve(choose: Choices, x: Any) -> Any:
    stride = choose.pick([1, 1, 2])
    size, dilation = choose.pick([3, 1, 5]), choose.pick([1, 1, 2, 3]) if stride == 1 else 1
    options = {"strides": stride, "dilation_rate": dilation, "activation": choose.pick([None, "relu"])}
    if len(x.shape) == 3:
        return layers.Conv1D(8, size, padding=choose.pick(["same", "causal"]), **options)(x)
    if choose.chance(0.3):
        return layers.DepthwiseConv2D(size, padding="same", depth_multiplier=choose.pick([1, 1, 2]), **options)(x)
    groups = 2 if x.shape[-1] % 2 == 0 and choose.chance(0.15) else 1
    return layers.Conv2D(choose.pick([4, 8, 16]), size, padding="same", groups=groups, **options)(x)


def enlarge(choose: Choices, x: Any) -> Any:
    if choose.chance(0.5):
        return layers.Conv2DTranspose(4, choose.pick([2, 3]), strides=2, padding=choose.pick(["same", "valid"]))(x)
    return layers.UpSampling2D(interpolation=choose.pick(["nearest", "bilinear"]))(x)


def pool(choose: Choices, x: Any) -> Any:
    return choose.pick([layers.MaxPooling2D, layers.AveragePooling2D])(choose.pick([2, 3]), padding="same")(x)


def pad(choose: Choices, x: Any) -> Any:
    mode = choose.pick(["constant", "reflect"]) if min(x.shape[1:3]) > 1 else "constant"
    return ops.pad(x, [(0, 0), (1, 1), (1, choose.between(0, 1)), (0, 0)], mode)


def reduce(choose: Choices, x: Any) -> Any:
    reduction = choose.pick([ops.mean, ops.mean, ops.max, ops.sum, ops.min])
    return reduction(x, axis=inner_axis(choose, x), keepdims=len(x.shape) == 2 or choose.chance(0.5))


def crop(choose: Choices, x: Any) -> Any:
    axis = inner_axis(choose, x)
    return x[(*[slice(None)] * axis, slice(choose.between(0, x.shape[axis] // 2), None, choose.pick([1, 1, 2])))]


def branch(choose: Choices, x: Any) -> Any:
    join = choose.pick([layers.Add(), layers.Multiply(), layers.Concatenate(), layers.Subtract(), layers.Maximum()])
    return join([x, layers.Dense(x.shape[-1], choose.pick([None, "sigmoid"]))(x)])


def attend(_: Choices, x: Any) -> Any:
    return layers.MultiHeadAttention(2, 4)(x, x)


ANY_RANK: list[Step] = [
    lambda choose, x: layers.Activation(choose.pick(CURVES))(x),
    lambda choose, x: layers.Dense(choose.pick([4, 10]))(x),
    lambda choose, x: choose.pick([layers.BatchNormalization, layers.LayerNormalization, layers.PReLU])()(x),
    lambda choose, x: layers.Permute(choose.shuffled(range(1, len(x.shape))))(x),
    lambda choose, x: layers.Reshape(choose.pick([(-1, x.shape[-1]), (-1,), (1, -1, x.shape[-1])]))(x),
    branch,
    crop,
    reduce,
]
STEPS = {2: ANY_RANK, 3: [*ANY_RANK, convolve, attend], 4: [*ANY_RANK, *[convolve] * 4, enlarge, pool, pad]}


def convert(choose: Choices) -> bytes:
    shape = choose.pick([(8, 8, 3), (9, 12, 4), (12, 6)])
    x = first = keras.Input(shape, batch_size=choose.pick([1, 1, None]))
    for _ in range(choose.between(2, 7)):
        x = choose.pick(STEPS[len(x.shape)])(choose, x)

    def samples() -> Iterator[list[Any]]:
        for seed in range(4):
            yield [np.random.default_rng(seed).normal(size=(1, *shape)).astype("float32")]

    converter = tf.lite.TFLiteConverter.from_keras_model(keras.Model(first, x))
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    converter.representative_dataset = samples
    if choose.chance(0.2):
        wide = tf.lite.OpsSet.EXPERIMENTAL_TFLITE_BUILTINS_ACTIVATIONS_INT16_WEIGHTS_INT8
        converter.target_spec.supported_ops = [wide, tf.lite.OpsSet.TFLITE_BUILTINS]
    elif choose.chance(0.7):
        converter.inference_input_type = converter.inference_output_type = tf.int8
    with contextlib.redirect_stdout(io.StringIO()):
        return bytes(converter.convert())


def main() -> None:
    parser = argparse.ArgumentParser("convert", description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the .tflite files")
    parser.add_argument("--seed", default="1", help="any text (default: %(default)s)")
    parser.add_argument("--count", type=int, default=100, help="how many networks to make (default: %(default)s)")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for number in range(arguments.count):
        name = f"{arguments.seed}-{number}"
        keras.backend.clear_session()
        keras.utils.set_random_seed(number)
        try:
            (arguments.folder / f"{name}.tflite").write_bytes(convert(Choices(name)))
        except Exception as error:  # The converter has no one type for the networks that it refuses.
            print(f"{name} was not converted: {str(error).strip().partition(chr(10))[0][:100]}")


if __name__ == "__main__":
    main()
