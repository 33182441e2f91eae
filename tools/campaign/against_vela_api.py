"""Checks what `opgate compile` writes with the code generator and the weight codec of Vela's Python API.

Each operation of a generated model is handed to Vela with its addresses, shapes and block. Vela must accept it, and set
every register as opgate did, but for the scales and the clamp, which its API takes only as real numbers. Then single
layers are compiled, and Vela's decoder must find in opgate's weights what it finds in its own.
"""

import argparse
import contextlib
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from ethosu import mlw_codec
from ethosu.vela import api
from ethosu.vela.ethos_u55_regs.ethos_u55_regs import cmd0, cmd1, elementwise_mode, pooling_mode
from ethosu.vela.tflite.Model import Model as StoredModel

from campaign import windows
from campaign.choices import Choices
from campaign.compiling import CHIPS, any_model
from campaign.model import Model, Tensor
from campaign.network import Network
from campaign.writer import to_bytes

Registers = dict[str, int]
HEADER_WORDS = 8
ADDRESS_BITS = 40
KERNELS = ("CONV", "DEPTHWISE", "POOL", "ELEMENTWISE")
NOT_COMPARED = ("OFM_SCALE", "OPA_SCALE", "OPB_SCALE", "ACTIVATION_MIN", "ACTIVATION_MAX", "BLOCKDEP")
INPUT_SCALE_MODE = 0x300  # Of IFM_PRECISION. It goes with the scales.
USES_OUTPUT_SCALE = 0x100  # Of OFM_PRECISION. The vela command sets it for every pool, and the API only for some.
TYPES = {(0, 0): "UINT8", (0, 1): "INT8", (1, 0): "UINT16", (1, 1): "INT16", (2, 1): "INT32"}


def operations(words: list[int]) -> Iterator[tuple[str, int, Registers]]:
    """The name and the parameter of each, and all that has been set by then."""
    registers: Registers = {}
    rest = iter(words)
    for word in rest:
        has_data, parameter = word & 0x4000, word >> 16
        name = (cmd1 if has_data else cmd0)(word & 0x3FF).name
        if name.startswith("NPU_SET_"):
            registers[name.removeprefix("NPU_SET_")] = (
                (parameter << 32 | next(rest)) % 2**ADDRESS_BITS if has_data else parameter
            )
        elif name.removeprefix("NPU_OP_") in KERNELS:
            yield name.removeprefix("NPU_OP_"), parameter, dict(registers)


def signed(value: int, bits: int) -> int:
    return value - (value >> (bits - 1) << bits)


def feature_map(held: Registers, role: str, shape: tuple[int, ...], placed: bool = True) -> Any:
    made = api.NpuFeatureMap()
    precision = held[f"{role}_PRECISION"]
    made.data_type = api.NpuDataType[TYPES[precision >> (1 if role == "OFM" else 2) & 3, precision & 1]]
    made.quantization = api.NpuQuantization(None, signed(held[f"{role}_ZERO_POINT"], 16))
    made.shape = api.NpuShape3D(*shape)
    if placed:
        made.region = held[f"{role}_REGION"]
        sizes = [held[f"{role}_{name}_M1"] + 1 for name in ("HEIGHT0", "HEIGHT1", "WIDTH0")]
        made.tiles = api.NpuTileBox(*sizes, [held[f"{role}_BASE{tile}"] for tile in range(4)])
        strides = [signed(held[f"{role}_STRIDE_{axis}"], ADDRESS_BITS) for axis in "YX"]
        made.strides = api.NpuShape3D(*strides, made.data_type.size_in_bytes())
    return made


def add_window(op: Any, held: Registers, output: tuple[int, ...]) -> tuple[int, ...]:
    """Returns the input's shape."""
    bits = held["KERNEL_STRIDE"]
    stride = [1 + (bits >> low & 1) + 2 * (bits >> high & 1) for low, high in ((1, 9), (0, 6))]
    dilation = [1 + (bits >> bit & 1) for bit in (4, 3)]
    span = [held["KERNEL_HEIGHT_M1"], held["KERNEL_WIDTH_M1"]]
    op.kernel = api.NpuKernel(span[1] // dilation[1] + 1, span[0] // dilation[0] + 1, *stride[::-1], *dilation[::-1])
    op.padding = api.NpuPadding(*(held[f"IFM_PAD_{side}"] for side in ("TOP", "LEFT", "BOTTOM", "RIGHT")))
    op.block_traversal = api.NpuBlockTraversal["PART_KERNEL_FIRST" if bits & 4 else "DEPTH_FIRST"]
    sides = [(output[i] - 1) * stride[i] + span[i] + 1 - op.padding[i] - op.padding[i + 2] for i in (0, 1)]
    return *sides, held["IFM_DEPTH_M1"] + 1


def ranges(held: Registers, kind: str) -> list[Any]:
    cores = [core for core in (kind, kind + "1") if held.get(f"{core}_LENGTH")]
    return [api.NpuAddressRange(held[f"{kind}_REGION"], held[f"{core}_BASE"], held[f"{core}_LENGTH"]) for core in cores]


def as_operation(name: str, parameter: int, held: Registers) -> Any:
    shape = output = tuple(held[f"OFM_{axis}_M1"] + 1 for axis in ("HEIGHT", "WIDTH", "DEPTH"))
    if name == "ELEMENTWISE":
        op = api.NpuElementWiseOperation(api.NpuElementWiseOp[elementwise_mode(parameter).name])
        if op.sub_op_type.name not in ("ABS", "LRELU", "CLZ"):
            flags = held["IFM2_BROADCAST"]
            second = tuple(1 if flags & (0x80 | 1 << axis) else size for axis, size in enumerate(output))
            op.ifm2 = feature_map(held, "IFM2", second, placed=not flags & 0x80)
            op.reversed_operands = bool(flags & 0x40)
            if flags & 0x80:
                op.ifm2_scalar = signed(held["IFM2_SCALAR"], 16) - op.ifm2.quantization.zero_point
    else:
        if name == "POOL":
            op = api.NpuPoolingOperation(api.NpuPoolingOp[pooling_mode(parameter).name])
        else:
            op = api.NpuConv2DOperation() if name == "CONV" else api.NpuConvDepthWiseOperation()
            op.weights, op.biases = ranges(held, "WEIGHT"), ranges(held, "SCALE")
        shape = add_window(op, held, output)
    op.ifm, op.ofm = feature_map(held, "IFM", shape), feature_map(held, "OFM", output)
    op.block_config = api.NpuShape3D(*(held[f"OFM_BLK_{axis}_M1"] + 1 for axis in ("HEIGHT", "WIDTH", "DEPTH")))
    op.rounding_mode = api.NpuRoundingMode["NATURAL" if held["OFM_PRECISION"] >> 14 else "TFL"]
    if function := held["ACTIVATION"] & 31:
        op.activation = api.NpuActivation(api.NpuActivationOp[{3: "TANH", 4: "SIGMOID"}.get(function, "TABLE_LOOKUP")])
        op.activation.lookup_table_index = function % 16
    for operand in (op.ifm, op.ifm2, op.ofm):
        if operand:
            operand.quantization = operand.quantization._replace(scale_f32=1.0)
    return op


def accelerator(chip: str) -> Any:
    return api.NpuAccelerator[chip.replace("-", "_").title()]


def register_faults(name: str, parameter: int, ours: Registers, chip: str) -> list[str]:
    try:
        words = api.npu_generate_register_command_stream([as_operation(name, parameter, ours)], accelerator(chip))
    except Exception as error:  # Vela refuses by assertion as often as by an error of its own.
        return [f"{name} is refused: {str(error)[:60]}"]
    [(_, _, theirs)] = operations(words)
    for held in (ours, theirs):
        held["IFM_PRECISION"] &= ~INPUT_SCALE_MODE
    if name == "POOL":
        theirs["OFM_PRECISION"] |= USES_OUTPUT_SCALE
    unused = [key for key in theirs if key.startswith(("WEIGHT1_BASE", "SCALE1_BASE")) and not theirs["WEIGHT1_LENGTH"]]
    return [
        f"{name} {parameter} {key}"
        for key in theirs
        if key not in (*NOT_COMPARED, *unused) and ours.get(key) != theirs[key]
    ]


def compiled_segments(opgate: Path, scratch: Path, model: Model, *options: str) -> Iterator[tuple[list[int], bytes]]:
    """The words of each payload, and its constants."""
    source, compiled = scratch / "source.tflite", scratch / "compiled.tflite"
    source.write_bytes(to_bytes(model))
    if subprocess.run(
        [opgate, "compile", source, "--output", compiled, *options], capture_output=True, check=False
    ).returncode:
        return
    stored = StoredModel.GetRootAsModel(compiled.read_bytes(), 0)
    graph = stored.Subgraphs(0)
    for op in map(graph.Operators, range(graph.OperatorsLength())):
        if stored.OperatorCodes(op.OpcodeIndex()).CustomCode() == b"ethos-u":
            payload, constants = (stored.Buffers(graph.Tensors(op.Inputs(i)).Buffer()).DataAsNumpy() for i in (0, 1))
            yield payload.view("<u4").tolist(), constants.tobytes()


def try_registers(opgate: Path, scratch: Path, choose: Choices) -> Iterator[list[str]]:
    chip, goal = choose.pick(CHIPS), choose.pick(["speed", "size"])
    for words, _ in compiled_segments(opgate, scratch, any_model(choose), "--target", chip, "--optimise", goal):
        header = np.frombuffer(api.npu_create_driver_payload(words[HEADER_WORDS:], accelerator(chip)), "<u4").tolist()
        header[3] |= 0x6001  # The vela command, which opgate follows, states more of the architecture than the API.
        faults = [] if header == words else ["the driver's header"]
        for name, parameter, held in list(operations(words[HEADER_WORDS:]))[:40]:
            yield faults + register_faults(name, parameter, held, chip)


def random_layer(choose: Choices) -> tuple[Model, Tensor]:
    """A convolution whose weights are dense or sparse, and large or small; and its weights."""
    net = Network(choose)
    x = net.input(choose.pick(["int8", "uint8", "int16"]), (1, 20, 20, choose.pick([3, 8, 17, 40, 130])))
    depthwise, size = choose.chance(0.3), (choose.pick([1, 2, 3, 9]), choose.pick([1, 3, 5]))
    channels = x.shape[3] if depthwise else choose.pick([1, 5, 16, 37, 150])
    shape = (1 if depthwise else channels, *size, x.shape[3])
    weights, bias = windows.weights_and_bias(net, x, shape, 3 if depthwise else 0)
    random = np.random.default_rng(choose.between(0, 999))
    values = random.laplace(0, choose.pick([0.3, 2, 10, 60]), shape).round() * (
        random.random(shape) < choose.pick([1, 0.5, 0.02])
    )
    weights.values = values.clip(-120, 127).astype(int) + weights.zero_points[0]
    options = {"stride_h": 1, "stride_w": 1, "dilation_h": choose.pick([1, 2]), "dilation_w": choose.pick([1, 2])}
    type, more = ("DEPTHWISE_CONV_2D", {"multiplier": 1}) if depthwise else ("CONV_2D", {})
    output = net.add(type, [x, weights, bias], net.result(x, (1, 20, 20, channels)), **options, **more)
    return Model(net.operators, [output]), weights


def try_weights(opgate: Path, scratch: Path, choose: Choices) -> Iterator[list[str]]:
    chip = choose.pick(CHIPS)
    model, weights = random_layer(choose)
    assert weights.values is not None
    for words, constants in compiled_segments(opgate, scratch, model, "--target", chip, "--memory-mode", "Sram_Only"):
        [(name, parameter, held)] = operations(words[HEADER_WORDS:])
        op = as_operation(name, parameter, held)
        volume = (weights.values - weights.zero_points[0]).astype(np.int16)
        volume = volume.transpose(3, 1, 2, 0) if name == "DEPTHWISE" else volume
        cores = 2 if chip.endswith("512") else 1
        for core, (_, address, length) in enumerate(op.weights):
            theirs = api.npu_encode_weights(
                accelerator(chip),
                np.ascontiguousarray(volume[core::cores]),
                (op.kernel.dilation_x, op.kernel.dilation_y),
                op.ifm.data_type.size_in_bits(),
                (op.block_config.depth + cores - 1 - core) // cores,
                name == "DEPTHWISE",
                op.block_traversal,
            )
            same = mlw_codec.decode(bytearray(constants[address : address + length])) == mlw_codec.decode(theirs)
            yield [] if same else [f"the weights of a {name}"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opgate", type=Path, help="the command to test")
    parser.add_argument("--seed", default="1", help="any text (default: %(default)s)")
    parser.add_argument("--count", type=int, default=200, help="models of each of the two kinds (default: %(default)s)")
    arguments = parser.parse_args()
    faults: Counter[str] = Counter()
    for what, trial in (("operations", try_registers), ("weight streams", try_weights)):
        seeds = (Choices(f"{arguments.seed}-{n}") for n in range(arguments.count))
        # Vela warns at each call that it has no configuration file.
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(None):
            results = [found for choose in seeds for found in trial(arguments.opgate.resolve(), Path(folder), choose)]
        print(f"{results.count([])} of {len(results)} {what} agree")
        faults.update(fault for found in results or [[f"no {what}"]] for fault in found)
    for fault, count in faults.most_common():
        print(f"{count:7} {fault}")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
