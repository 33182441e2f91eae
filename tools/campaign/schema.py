"""The numbers by which a .tflite file names types, operators and options."""

from typing import NamedTuple


class Table(NamedTuple):
    """A table of options: its tag in the union, and `name:struct format` for each slot in turn."""

    tag: int
    slots: str = ""


# fmt: off
TYPES = {"float32": 0, "float16": 1, "int32": 2, "uint8": 3, "int64": 4, "bool": 6, "int16": 7, "int8": 9,
         "float64": 10, "uint64": 12, "uint32": 15, "uint16": 16}

WINDOW = "valid:b stride_w:i stride_h:i"
NO_TABLE = Table(0)
POOL = Table(5, f"{WINDOW} size_w:i size_h:i activation:b")
REDUCER = Table(27, "keep_dims:b")

OPERATORS: dict[str, tuple[int, Table]] = {
    "ABS": (101, Table(78)),
    "ADD": (0, Table(11, "activation:b")),
    "ADD_N": (106, NO_TABLE),
    "ARG_MAX": (56, Table(40, "output_type:b")),
    "ARG_MIN": (79, Table(57, "output_type:b")),
    "AVERAGE_POOL_2D": (1, POOL),
    "BATCH_MATMUL": (126, Table(101, "adj_x:b adj_y:b")),
    "BATCH_TO_SPACE_ND": (37, Table(24)),
    "BROADCAST_ARGS": (145, NO_TABLE),
    "BROADCAST_TO": (130, NO_TABLE),
    "CAST": (53, NO_TABLE),
    "CEIL": (104, NO_TABLE),
    "CONCATENATION": (2, Table(10, "axis:i activation:b")),
    "CONV_2D": (3, Table(1, f"{WINDOW} activation:b dilation_w:i dilation_h:i")),
    "COS": (108, NO_TABLE),
    "CUMSUM": (128, Table(102, "exclusive:b reverse:b")),
    "DEPTHWISE_CONV_2D": (4, Table(2, f"{WINDOW} multiplier:i activation:b dilation_w:i dilation_h:i")),
    "DEPTH_TO_SPACE": (5, Table(94, "block_size:i")),
    "DEQUANTIZE": (6, NO_TABLE),
    "DIV": (42, Table(29, "activation:b")),
    "DYNAMIC_UPDATE_SLICE": (151, NO_TABLE),
    "ELU": (111, NO_TABLE),
    "EMBEDDING_LOOKUP": (7, NO_TABLE),
    "EQUAL": (71, NO_TABLE),
    "EXP": (47, Table(33)),
    "EXPAND_DIMS": (70, Table(52)),
    "FILL": (94, NO_TABLE),
    "FLOOR": (8, NO_TABLE),
    "FLOOR_DIV": (90, NO_TABLE),
    "FLOOR_MOD": (95, NO_TABLE),
    "FULLY_CONNECTED": (9, Table(8, "activation:b weights_format:b keep_dims:b")),
    "GATHER": (36, Table(23, "axis:i batch_dims:i")),
    "GATHER_ND": (107, NO_TABLE),
    "GELU": (150, Table(116, "approximate:b")),
    "GREATER": (61, NO_TABLE),
    "GREATER_EQUAL": (62, NO_TABLE),
    "HARD_SWISH": (117, NO_TABLE),
    "L2_NORMALIZATION": (11, Table(12)),
    "L2_POOL_2D": (12, POOL),
    "LEAKY_RELU": (98, Table(75, "alpha:f")),
    "LESS": (58, NO_TABLE),
    "LESS_EQUAL": (63, NO_TABLE),
    "LOG": (73, NO_TABLE),
    "LOGICAL_AND": (86, NO_TABLE),
    "LOGICAL_NOT": (87, NO_TABLE),
    "LOGICAL_OR": (84, NO_TABLE),
    "LOGISTIC": (14, NO_TABLE),
    "LOG_SOFTMAX": (50, NO_TABLE),
    "MAXIMUM": (55, Table(39)),
    "MAX_POOL_2D": (17, POOL),
    "MEAN": (40, REDUCER),
    "MINIMUM": (57, Table(39)),
    "MIRROR_PAD": (100, Table(77, "symmetric:b")),
    "MUL": (18, Table(21, "activation:b")),
    "NEG": (59, NO_TABLE),
    "NOT_EQUAL": (72, NO_TABLE),
    "PACK": (83, Table(59, "count:i axis:i")),
    "PAD": (34, Table(22)),
    "PADV2": (60, Table(43)),
    "POW": (78, NO_TABLE),
    "PRELU": (54, NO_TABLE),
    "QUANTIZE": (114, NO_TABLE),
    "REDUCE_ALL": (140, REDUCER),
    "REDUCE_ANY": (91, REDUCER),
    "REDUCE_MAX": (82, REDUCER),
    "REDUCE_MIN": (89, REDUCER),
    "REDUCE_PROD": (81, REDUCER),
    "RELU": (19, NO_TABLE),
    "RELU6": (21, NO_TABLE),
    "RELU_0_TO_1": (152, NO_TABLE),
    "RELU_N1_TO_1": (20, NO_TABLE),
    "RESHAPE": (22, NO_TABLE),
    "RESIZE_BILINEAR": (23, Table(15, "height:i width:i align_corners:b half_pixel_centers:b")),
    "RESIZE_NEAREST_NEIGHBOR": (97, Table(74, "align_corners:b half_pixel_centers:b")),
    "REVERSE_V2": (105, NO_TABLE),
    "ROUND": (116, NO_TABLE),
    "RSQRT": (76, NO_TABLE),
    "SCATTER_ND": (122, NO_TABLE),
    "SELECT": (64, NO_TABLE),
    "SELECT_V2": (123, NO_TABLE),
    "SHAPE": (77, Table(55, "output_type:b")),
    "SIN": (66, NO_TABLE),
    "SLICE": (65, Table(48)),
    "SOFTMAX": (25, Table(9, "beta:f")),
    "SPACE_TO_BATCH_ND": (38, Table(25)),
    "SPACE_TO_DEPTH": (26, Table(19, "block_size:i")),
    "SPLIT": (49, Table(35, "count:i")),
    "SPLIT_V": (102, Table(79, "count:i")),
    "SQRT": (75, NO_TABLE),
    "SQUARE": (92, NO_TABLE),
    "SQUARED_DIFFERENCE": (99, Table(76)),
    "SQUEEZE": (43, Table(30, "axes:list")),
    "STRIDED_SLICE": (45, Table(32, "begin_mask:i end_mask:i ellipsis_mask:i new_axis_mask:i shrink_mask:i offset:b")),
    "SUB": (41, Table(28, "activation:b")),
    "SUM": (74, REDUCER),
    "SVDF": (27, Table(6, "rank:i activation:b")),
    "TANH": (28, NO_TABLE),
    "TILE": (69, NO_TABLE),
    "TRANSPOSE": (39, Table(26)),
    "TRANSPOSE_CONV": (67, Table(49, f"{WINDOW} activation:b")),
    "UNIDIRECTIONAL_SEQUENCE_LSTM": (44, Table(71, "activation:b cell_clip:f proj_clip:f time_major:b")),
    "UNPACK": (88, Table(64, "count:i axis:i")),
    "ZEROS_LIKE": (93, NO_TABLE),
}
# fmt: on

NONE, RELU, RELU_N1_TO_1, RELU6, TANH = range(5)  # fused activations
