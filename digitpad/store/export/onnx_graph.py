"""An ONNX graph that is written like NumPy: each operation on a value adds a node."""

from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper


class Graph:
    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: Any, output: str = "", **attributes: Any) -> "Value":
        names, output = [self._name(each) for each in inputs], output or f"{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return Value(self, output)

    def _name(self, given: Any) -> str:
        """A list is of axes or sizes. Any other constant is numbers to compute with."""
        if isinstance(given, Value):
            return given.name
        array = np.asarray(given, np.int64 if isinstance(given, list) else np.float32)
        self.constants.append(numpy_helper.from_array(array, f"constant_{len(self.constants)}"))
        return self.constants[-1].name


class Value:
    __array_ufunc__ = None  # so that an array on the left defers to the methods below

    def __init__(self, graph: Graph, name: str) -> None:
        self.graph, self.name = graph, name

    def op(self, kind: str, *others: Any, **attributes: Any) -> "Value":
        return self.graph.op(kind, self, *others, **attributes)

    def __add__(self, other: Any) -> "Value":
        return self.op("Add", other)

    def __sub__(self, other: Any) -> "Value":
        return self.op("Sub", other)

    def __mul__(self, other: Any) -> "Value":
        return self.op("Mul", other)

    def __truediv__(self, other: Any) -> "Value":
        return self.op("Div", other)

    def __matmul__(self, other: Any) -> "Value":
        return self.op("MatMul", other)

    def __rmatmul__(self, other: Any) -> "Value":
        return self.graph.op("MatMul", other, self)
