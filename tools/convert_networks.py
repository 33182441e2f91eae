#!/usr/bin/env python3
"""Converts small Keras networks with random weights, of kinds that an Ethos-U does not run whole, to test `opgate fix`.

pip install tensorflow-cpu
convert_networks.py FOLDER [NAME...]
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import keras
import numpy as np
import tensorflow as tf
from keras import layers, ops

Body = Callable[[Any], Any]


class Network(NamedTuple):
    body: Body
    shape: tuple[int, ...]
    batch: int | None = 1
    activations: str = "int8"
    float_ports: bool = False


def conv(x: Any, filters: int = 8, size: int = 3, stride: int = 1, activation: str | None = "relu") -> Any:
    return layers.Conv2D(filters, size, stride, "same", activation=activation, bias_initializer="random_normal")(x)


def head(x: Any) -> Any:
    return layers.Dense(6)(layers.GlobalAveragePooling2D()(x))


def in_turn(*steps: Body) -> Body:
    def body(x: Any) -> Any:
        for step in steps:
            x = step(x)
        return x

    return body


def convnext(x: Any) -> Any:
    x = layers.LayerNormalization()(layers.Conv2D(16, 4, 4)(x))
    y = layers.LayerNormalization()(layers.DepthwiseConv2D(7, padding="same")(x))
    return head(x + layers.Dense(16)(layers.Dense(32, "gelu")(y)))


def pyramid(x: Any) -> Any:
    x = conv(x, stride=2)
    pooled = [layers.AveragePooling2D(size)(x) for size in (2, 4, 8)]
    grown = [layers.UpSampling2D(x.shape[1] // p.shape[1], interpolation="bilinear")(conv(p, 4, 1)) for p in pooled]
    return conv(layers.Concatenate()([x, *grown]), 3, 1, activation=None)


def spatial_attention(x: Any) -> Any:
    x = conv(x)
    summary = layers.Concatenate()([ops.mean(x, -1, True), ops.max(x, -1, True)])
    return head(x * conv(summary, 1, 7, activation="sigmoid"))


def shuffle_unit(x: Any) -> Any:
    order = np.arange(16).reshape(2, 8).T.ravel()
    return head(conv(ops.take(conv(x, 16), order, axis=3)))


def focus(x: Any) -> Any:
    return head(conv(layers.Lambda(lambda t: tf.nn.space_to_depth(t, 2))(x)))


def super_resolution(x: Any) -> Any:
    return layers.Lambda(lambda t: tf.nn.depth_to_space(t, 3))(conv(conv(x), 9, activation=None))


def rms_norm(x: Any) -> Any:
    x = layers.Dense(16)(x)
    return layers.Dense(4)(x * ops.rsqrt(ops.mean(ops.square(x), -1, True) + 0.1))


def edges(x: Any) -> Any:
    across, down = (conv(x, 2, activation=None) for _ in range(2))
    return ops.sqrt(ops.square(across) + ops.square(down) + 0.05)


def both_ways(x: Any) -> Any:
    ahead, back = (layers.Conv1D(8, 3, padding="causal", activation="relu")(t) for t in (x, x[:, ::-1]))
    return layers.Dense(4)(layers.GlobalMaxPooling1D()(ahead + back[:, ::-1]))


def networks() -> dict[str, Network]:
    image, dense = (32, 32, 3), layers.Dense
    return {
        "convnext": Network(convnext, image),
        "pyramid_pooling": Network(pyramid, image),
        "spatial_attention": Network(spatial_attention, image),
        "channel_shuffle": Network(shuffle_unit, image, float_ports=True),
        "focus_stem": Network(focus, image, batch=None),
        "super_resolution": Network(super_resolution, (16, 16, 1), batch=None),
        "rms_norm": Network(rms_norm, (10, 8)),
        "edge_magnitude": Network(edges, (24, 24, 1)),
        "both_ways": Network(both_ways, (20, 4)),
        "group_norm": Network(in_turn(conv, layers.GroupNormalization(2), conv, head), image),
        "selu_mlp": Network(in_turn(dense(24, "selu"), dense(24, "selu"), dense(3)), (10,), None, float_ports=True),
        "elu_net": Network(in_turn(lambda x: conv(x, activation="elu"), conv, head), image),
        "sine_mlp": Network(in_turn(dense(32), ops.sin, dense(32), ops.sin, dense(3)), (2,)),
        "swish_16x8": Network(in_turn(lambda x: conv(x * 6, activation="hard_swish"), head), image, 1, "int16"),
        "decoder_x4": Network(in_turn(conv, layers.Conv2DTranspose(3, 8, 4, "same")), (8, 8, 4)),
        "decoder_open": Network(in_turn(conv, layers.Conv2DTranspose(2, 5, 3)), (6, 6, 4), batch=None),
        "vocoder": Network(in_turn(layers.Conv1DTranspose(4, 10, 5, "same"), layers.Conv1D(1, 3)), (12, 8)),
        "waveform": Network(in_turn(layers.Conv1D(8, 64, 10, "same"), layers.MaxPool1D(5, 4, "same")), (801, 1)),
        "wide_stem": Network(in_turn(lambda x: conv(x, 8, 9, 5), layers.AvgPool2D(9, 1, "same"), head), (60, 60, 3)),
        "nearest_x3": Network(in_turn(conv, layers.Resizing(24, 24, "nearest"), conv), (8, 8, 3)),
        "sequence_dense": Network(in_turn(dense(12, "relu"), layers.LayerNormalization(), dense(4)), (9, 6), None),
        "strided_depthwise": Network(in_turn(conv, layers.DepthwiseConv2D(5, 4, "same"), head), image, 2, "int16"),
    }


def convert(network: Network) -> bytes:
    given = keras.Input(network.shape, batch_size=network.batch)
    converter = tf.lite.TFLiteConverter.from_keras_model(keras.Model(given, network.body(given)))
    random = np.random.default_rng(0)
    samples = random.uniform(-1, 1, (16, network.batch or 1, *network.shape)).astype(np.float32)
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    converter.representative_dataset = lambda: ([sample] for sample in samples)
    if network.activations == "int16":
        wide = tf.lite.OpsSet.EXPERIMENTAL_TFLITE_BUILTINS_ACTIVATIONS_INT16_WEIGHTS_INT8
        converter.target_spec.supported_ops = [wide, tf.lite.OpsSet.TFLITE_BUILTINS]
    if not network.float_ports:
        converter.inference_input_type = converter.inference_output_type = tf.as_dtype(network.activations)
    return bytes(converter.convert())


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, network in networks().items():
        if name in sys.argv[2:] or not sys.argv[2:]:
            keras.utils.set_random_seed(1)
            (folder / f"{name}.tflite").write_bytes(convert(network))
