"""Graphs that a program builds in memory."""

import pytest

import opgate
from opgate import Tensor


def image(size):
    return Tensor("int8", [1, size, size, 1], scale=0.5)


def padded_convolution(stride, size):
    graph = opgate.Graph("padded")
    border = Tensor("int32", [4, 2], values=[[0, 0], [1, 1], [1, 1], [0, 0]])
    [padded] = graph.add("PAD", [graph.input(image(9)), border], [image(11)])
    weights = Tensor("int8", [1, 3, 3, 1], scale=1.0, values=[1] * 9)
    graph.output(*graph.add("CONV_2D", [padded, weights, None], [image(size)], {"stride": stride}, name="conv"))
    return graph


def test_a_hazard_between_two_operators_is_found():
    assert [op.violations for op in opgate.check(padded_convolution(2, 5)).operators] == [[], []]
    report = opgate.check(padded_convolution(4, 3))
    assert (report.model, report.operators[1].name) == ("padded", "conv")
    assert [violation.rule for violation in report.operators[1].violations] == ["vela.folded-padding"]


def test_a_graph_is_lowered():
    assert len(opgate.lower(padded_convolution(2, 5)).segments) == 1


def test_mistakes_are_named_where_they_are_made():
    graph = opgate.Graph()
    value = graph.input(image(2))
    with pytest.raises(opgate.Error, match="strides"):
        graph.add("MAX_POOL_2D", [value], [image(1)], {"strides": 2})
    with pytest.raises(opgate.Error, match="another graph"):
        opgate.Graph().add("ABS", [value], [image(2)])
    with pytest.raises(TypeError, match="not int"):
        graph.add("ABS", [0], [image(2)])
    graph.add("ABS", [value], [image(2)])
    with pytest.raises(opgate.Error, match="no output"):
        opgate.check(graph)
