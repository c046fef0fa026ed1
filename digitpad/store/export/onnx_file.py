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

OPSET = 17
IR_VERSION = 8
PLANE = [2, 3]  # the axes of an image, which is n × 1 × 28 × 28 throughout
# The ONNX operator for each family's mean.
MEANS = {"softmax": "Softmax", "one-vs-all": "Sigmoid", "least-squares": "Identity"}


def onnx_bytes(model: Model) -> bytes:
    graph = Graph()
    ink = Value(graph, "images").op("Cast", to=TensorProto.FLOAT) / 255
    values = features(model.feature_map, ink)
    for depth, (weights, bias) in enumerate(model.layers):
        if depth:
            values = values.op("Relu")
        values = values @ weights + bias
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
    """The product of each pair of components."""
    firsts, seconds = pairs(axes.shape[1])
    first = components.op("Gather", firsts.tolist(), axis=1)
    second = components.op("Gather", seconds.tolist(), axis=1)
    return first * second


def upright(images: Value) -> Value:
    """The engine's `Upright`: each image resampled so that its ink stands straight and centred."""
    ink = images.op("Unsqueeze", [1])
    share = ink / ink.op("ReduceSum", PLANE).op("Max", 1e-6)

    def mean(values: Value | Array) -> Value:
        return (share * values).op("ReduceSum", PLANE)

    # The ink's centre, and its spread about that.
    x = mean(GRID)
    y = mean(GRID[:, None])
    dx = x - GRID
    dy = y - GRID[:, None]
    across = mean(dx * dx) + LEAST_VARIANCE
    down = mean(dy * dy) + LEAST_VARIANCE
    covariance = mean(dx * dy)

    slant = (covariance / down).op("Clip", -1, 1)
    height = down.op("Sqrt")
    unslanted = across - slant * covariance * 2 + slant * slant * down
    width = unslanted.op("Max", LEAST_VARIANCE).op("Sqrt")
    longer = height.op("Max", width)
    step_x = longer * (width / longer).op("Pow", ASPECT) / SPREAD
    step_y = longer * (height / longer).op("Pow", ASPECT) / SPREAD

    # Where in the old image each new pixel lies. GridSample wants that from −1 to 1.
    offsets = GRID - (SIDE - 1) / 2
    below = step_y * offsets[:, None]
    old_x = x + step_x * offsets + slant * below
    old_y = y + below + np.zeros(SIDE)  # the same along each row
    places = old_x.op("Concat", old_y, axis=1).op("Transpose", perm=[0, 2, 3, 1])
    return ink.op("GridSample", places * (2 / (SIDE - 1)) - 1, align_corners=1)


def directions(ink: Value) -> Value:
    """The engine's stroke directions: how much edge faces each of eight ways, pooled by place."""

    def reordered(planes: Value, order: list[int]) -> Value:
        return planes.op("Gather", order, axis=1)

    rightward = np.outer([1, 2, 1], [-1, 0, 1]) / 4  # Sobel's filter
    filters = np.array([rightward, rightward.T, -rightward, -rightward.T])[:, None]
    straight = ink.op("Conv", filters, pads=[1] * 4).op("Relu")
    # What two neighbouring straight directions share belongs to the diagonal between them.
    diagonal = straight.op("Min", reordered(straight, [1, 2, 3, 0]))
    straight = straight - diagonal - reordered(diagonal, [3, 0, 1, 2])
    both = straight.op("Concat", diagonal * 2**0.5, axis=1)
    round_the_compass = reordered(both, [0, 4, 1, 5, 2, 6, 3, 7])
    pooled: Value = POOL @ round_the_compass @ POOL.T
    return pooled.op("Relu").op("Sqrt").op("Reshape", [-1, EDGES])
