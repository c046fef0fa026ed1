"""A model as ONNX. That needs a second statement of each feature map, which a test holds true."""

import json

import numpy as np
from onnx import TensorProto, helper

from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.features import FeatureMap
from digitpad.engine.features.components import pairs
from digitpad.engine.features.directions import EDGES, POOL, Directions
from digitpad.engine.features.feature_map import Pixels
from digitpad.engine.features.quadratic import Quadratic
from digitpad.engine.features.upright import ASPECT, GRID, LEAST_VARIANCE, SPREAD, Upright
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.store.export.onnx_graph import Graph, Value

OPSET, IR_VERSION = 17, 8
PLANE = [2, 3]  # the axes of an image, which is n × 1 × 28 × 28 throughout
MEANS = {"softmax": "Softmax", "one-vs-all": "Sigmoid", "least-squares": "Identity"}


def onnx_bytes(model: Model) -> bytes:
    graph = Graph()
    values = features(
        model.feature_map, Value(graph, "images").op("Cast", to=TensorProto.FLOAT) / 255
    )
    for depth, (weights, bias) in enumerate(model.layers):
        values = (values.op("Relu") if depth else values) @ weights + bias
    if len(model.bias) == 1:  # the second class's log-odds; the first's are their opposite
        values = values * np.array([-1, 1])
    values.op(MEANS[model.family.id], output="probabilities")
    images = helper.make_tensor_value_info("images", TensorProto.UINT8, ["N", SIDE, SIDE])
    answers = helper.make_tensor_value_info(
        "probabilities", TensorProto.FLOAT, ["N", len(model.classes)]
    )
    made = helper.make_model(
        helper.make_graph(graph.nodes, "digitpad", [images], [answers], graph.constants),
        producer_name="digitpad",
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
    )
    about = {"classes": json.dumps(model.classes), "family": model.family.id}
    helper.set_model_props(made, about | {"features": model.feature_map.id})
    return bytes(made.SerializeToString())


def features(feature_map: FeatureMap, ink: Value) -> Value:
    match feature_map:
        case Pixels():
            return ink.op("Flatten")
        case Upright():
            return upright(ink).op("Flatten")
        case Quadratic(centre, axes):
            components = (ink.op("Flatten") - centre) @ axes
            return components.op("Concat", products(components, axes), axis=1)
        case Directions(centre, axes):
            edges = directions(upright(ink))
            return edges.op("Concat", products((edges - centre) @ axes, axes), axis=1)
    raise InputError(
        f"The features “{feature_map.id}” are your own Python code, which ONNX cannot hold."
    )


def products(components: Value, axes: Array) -> Value:
    first, second = (components.op("Gather", at.tolist(), axis=1) for at in pairs(axes.shape[1]))
    return first * second


def upright(images: Value) -> Value:
    ink = images.op("Unsqueeze", [1])
    share = ink / ink.op("ReduceSum", PLANE).op("Max", 1e-6)

    def mean(values: Value | Array) -> Value:
        return (share * values).op("ReduceSum", PLANE)

    x, y = mean(GRID), mean(GRID[:, None])
    dx, dy = x - GRID, y - GRID[:, None]
    across, down, both = (
        mean(dx * dx) + LEAST_VARIANCE,
        mean(dy * dy) + LEAST_VARIANCE,
        mean(dx * dy),
    )
    slant = (both / down).op("Clip", -1, 1)
    height = down.op("Sqrt")
    width = (across - slant * both * 2 + slant * slant * down).op("Max", LEAST_VARIANCE).op("Sqrt")
    longer, offsets = height.op("Max", width), GRID - (SIDE - 1) / 2
    step_x, step_y = (
        longer * (side / longer).op("Pow", ASPECT) / SPREAD for side in (width, height)
    )
    below = step_y * offsets[:, None]
    places = (x + step_x * offsets + slant * below).op("Concat", y + below + 0 * offsets, axis=1)
    grid = places.op("Transpose", perm=[0, 2, 3, 1]) * (2 / (SIDE - 1)) - 1
    return ink.op("GridSample", grid, align_corners=1)


def directions(ink: Value) -> Value:
    right = np.outer([1, 2, 1], [-1, 0, 1]) / 4  # Sobel's filter
    straight = ink.op(
        "Conv", np.array([right, right.T, -right, -right.T])[:, None], pads=[1] * 4
    ).op("Relu")
    diagonal = straight.op("Min", straight.op("Gather", [1, 2, 3, 0], axis=1))
    straight = straight - diagonal - diagonal.op("Gather", [3, 0, 1, 2], axis=1)
    planes = straight.op("Concat", diagonal * 2**0.5, axis=1).op(
        "Gather", [0, 4, 1, 5, 2, 6, 3, 7], axis=1
    )
    pooled: Value = POOL @ planes @ POOL.T
    return pooled.op("Relu").op("Sqrt").op("Reshape", [-1, EDGES])
