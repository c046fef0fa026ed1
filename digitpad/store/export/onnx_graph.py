"""An ONNX graph that is written like NumPy: each operation on a value adds a node."""

from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper


class Graph:
    """The nodes and the constants so far."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: Any, output: str = "", **attributes: Any) -> "Value":
        """Add a node of one of ONNX's operators, and give its result."""
        names = [self._name(given) for given in inputs]
        output = output or f"{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return Value(self, output)

    def _name(self, given: Any) -> str:
        """An input's name in the graph. A list is axes or sizes; other constants are floats."""
        if isinstance(given, Value):
            return given.name
        array = np.asarray(given, np.int64 if isinstance(given, list) else np.float32)
        self.constants.append(numpy_helper.from_array(array, f"constant_{len(self.constants)}"))
        return self.constants[-1].name


class Value:
    """The result of a node, on which arithmetic adds further nodes."""

    __array_ufunc__ = None  # so that an array on the left defers to the methods below

    def __init__(self, graph: Graph, name: str) -> None:
        self.graph = graph
        self.name = name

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
