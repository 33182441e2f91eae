#!/usr/bin/env python3
# mypy: disable-error-code="import-untyped, import-not-found"
"""Writes the example models beside this file.

    pip install tensorflow-cpu==2.19.1
    examples/models/make_models.py

The weights are random, from a fixed seed: the networks show placement and recognise nothing.
The files in compiled/ are what Vela 5.2.0 makes of two of them, with `--accelerator-config ethos-u55-128`.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow.lite.tools import flatbuffer_utils

SEED = 55
CALIBRATION_SAMPLES = 16

Tensor = Any  # TensorFlow ships no types.


class Layers:
    """Layers with seeded weights. Each one's name becomes the operator's name in a report."""

    def __init__(self) -> None:
        self.random = np.random.default_rng(SEED)

    def weights(self, *shape: int, fan_in: int) -> Tensor:
        return self.random.normal(0, np.sqrt(2 / fan_in), shape).astype(np.float32)

    def finish(self, name: str, x: Tensor, *, relu: bool) -> Tensor:
        bias = self.random.normal(0, 0.1, x.shape[-1]).astype(np.float32)
        return tf.nn.relu6(x + bias, name=name) if relu else tf.nn.bias_add(x, bias, name=name)

    def conv(
        self,
        name: str,
        x: Tensor,
        depth: int,
        size: int = 1,
        stride: int = 1,
        *,
        relu: bool = True,
        padding: str = "SAME",
    ) -> Tensor:
        kernel = self.weights(size, size, x.shape[-1], depth, fan_in=size * size * x.shape[-1])
        return self.finish(name, tf.nn.conv2d(x, kernel, stride, padding), relu=relu)

    def separable(self, name: str, x: Tensor, depth: int, stride: int = 1) -> Tensor:
        kernel = self.weights(3, 3, x.shape[-1], 1, fan_in=9)
        x = tf.nn.depthwise_conv2d(x, kernel, [1, stride, stride, 1], "SAME")
        return self.conv(f"{name}/pointwise", self.finish(f"{name}/depthwise", x, relu=True), depth)

    def dense(self, name: str, x: Tensor, units: int) -> Tensor:
        product = tf.matmul(x, self.weights(x.shape[-1], units, fan_in=x.shape[-1]), name=name)
        return self.finish(f"{name}/bias", product, relu=False)


def keyword_spotter(layers: Layers, spectrogram: Tensor) -> Tensor:
    """Sorts a second of sound into twelve words. All of it runs on an Ethos-U55."""
    x = layers.conv("stem", spectrogram, 32, size=5, stride=2)
    x = layers.separable("block1", x, 32)
    x = layers.separable("block2", x, 32)
    x = tf.nn.avg_pool2d(x, x.shape[1:3], 1, "VALID", name="pool")
    x = tf.reshape(x, [1, -1], name="flatten")
    return tf.nn.softmax(layers.dense("words", x, 12))


def segmenter(layers: Layers, image: Tensor) -> Tensor:
    """Gives each pixel one of 150 classes. An Ethos-U85 runs it all; an Ethos-U55 leaves three operators."""
    x = layers.conv("stem", image, 8, size=3, stride=2)
    x = layers.separable("block1", x, 16)
    x = layers.conv("downsample", x, 24, size=7, stride=4)  # A stride over 3, with padding.
    x = tf.add(x, layers.separable("block2", x, 24), name="block2/residual")
    x = layers.separable("block3", x, 32, stride=2)
    x = layers.conv("classes", x, 150, relu=False)
    x = tf.raw_ops.ResizeNearestNeighbor(images=x, size=image.shape[1:3], name="upsample")  # 16 times in one step.
    return tf.argmax(x, axis=3, output_type=tf.int32)  # Over more than 127 classes.


def segmenter_mended(layers: Layers, image: Tensor) -> Tensor:
    """The segmenter with the three fixes that opgate gives for an Ethos-U55. It has the same weights."""
    x = layers.conv("stem", image, 8, size=3, stride=2)
    x = layers.separable("block1", x, 16)
    x = tf.pad(x, [(0, 0), (1, 2), (1, 2), (0, 0)], name="downsample/pad")
    x = layers.conv("downsample", x, 24, size=7, stride=2, padding="VALID")
    x = tf.nn.max_pool2d(x, 1, 2, "VALID", name="downsample/pick")
    x = tf.add(x, layers.separable("block2", x, 24), name="block2/residual")
    x = layers.separable("block3", x, 32, stride=2)
    x = layers.conv("classes", x, 150, relu=False)
    x = tf.raw_ops.ResizeNearestNeighbor(images=x, size=(24, 24), name="upsample")
    return tf.raw_ops.ResizeNearestNeighbor(images=x, size=image.shape[1:3], name="scores")


def with_short_names(converted: bytes, output_name: str) -> bytes:
    """The converter names a fused operator after all of its parts, and the output "Identity"."""
    model = flatbuffer_utils.convert_bytearray_to_object(converted)
    graph = model.subgraphs[0]
    for operator in graph.operators:
        result = graph.tensors[operator.outputs[0]]
        result.name = result.name.split(b";")[0]
    graph.tensors[graph.outputs[0]].name = output_name
    return bytes(flatbuffer_utils.convert_object_to_bytearray(model))


def convert(network: Callable[[Layers, Tensor], Tensor], shape: tuple[int, ...]) -> bytes:
    layers = Layers()
    function = tf.function(lambda x: network(layers, x), autograph=False)
    traced = function.get_concrete_function(tf.TensorSpec(shape, tf.float32, name="input"))

    def samples() -> Iterator[list[Tensor]]:
        for _ in range(CALIBRATION_SAMPLES):
            yield [layers.random.uniform(-1, 1, shape).astype(np.float32)]

    converter = tf.lite.TFLiteConverter.from_concrete_functions([traced])
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    converter.representative_dataset = samples
    converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
    converter.inference_input_type = tf.int8
    if traced.outputs[0].dtype == tf.float32:
        converter.inference_output_type = tf.int8
    return bytes(converter.convert())


def main() -> None:
    folder = Path(__file__).parent
    for network, shape, output_name in (
        (keyword_spotter, (1, 49, 10, 1), "probabilities"),
        (segmenter, (1, 96, 96, 3), "labels"),
        (segmenter_mended, (1, 96, 96, 3), "scores"),
    ):
        (folder / f"{network.__name__}.tflite").write_bytes(with_short_names(convert(network, shape), output_name))


if __name__ == "__main__":
    main()
