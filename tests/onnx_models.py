"""ONNX classifiers for the tests: a toy, and ResNet-50 put together from its published weights."""

import json
import shutil

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file


class Graph:
    def __init__(self, weights):
        self.weights, self.nodes = weights, []

    def add(self, operator, *inputs, **attributes):
        self.nodes.append(helper.make_node(operator, inputs, [f"n{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def save_with_head(self, features, weight, bias, side, path):
        logits = self.add("Gemm", self.add("Flatten", self.add("GlobalAveragePool", features)), weight, bias, transB=1)
        used = {name for node in self.nodes for name in node.input}
        graph = helper.make_graph(
            self.nodes,
            "classifier",
            [helper.make_tensor_value_info("pixel_values", TensorProto.FLOAT, ["batch", 3, side, side])],
            [helper.make_tensor_value_info(logits, TensorProto.FLOAT, ["batch", None])],
            [numpy_helper.from_array(array, name) for name, array in self.weights.items() if name in used],
        )
        onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), path)


def write_colour_classifier(folder):
    """Says whether a picture is red, green or blue."""
    graph = Graph({"weight": 5 * np.eye(3, dtype=np.float32), "bias": np.zeros(3, np.float32)})
    graph.save_with_head("pixel_values", "weight", "bias", 32, folder / "model.onnx")
    (folder / "config.json").write_text(json.dumps({"id2label": {"0": "red", "1": "green", "2": "blue"}}))
    (folder / "preprocessor_config.json").write_text(json.dumps({"size": {"height": 32, "width": 32}}))


def write_resnet(published, folder):
    graph = Graph(load_file(published / "model.safetensors"))

    def convolve(x, name, stride=1):
        kernel = f"resnet.{name}.convolution.weight"
        x = graph.add("Conv", x, kernel, strides=[stride] * 2, pads=[graph.weights[kernel].shape[-1] // 2] * 4)
        statistics = (f"resnet.{name}.normalization.{n}" for n in ("weight", "bias", "running_mean", "running_var"))
        return graph.add("BatchNormalization", x, *statistics)

    x = graph.add("Relu", convolve("pixel_values", "embedder.embedder", 2))
    x = graph.add("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    for stage, depth in enumerate([3, 4, 6, 3]):
        for layer in range(depth):
            name, stride = f"encoder.stages.{stage}.layers.{layer}", 2 if stage and not layer else 1
            y = graph.add("Relu", convolve(x, f"{name}.layer.0"))
            y = graph.add("Relu", convolve(y, f"{name}.layer.1", stride))
            shortcut = x if layer else convolve(x, f"{name}.shortcut", stride)
            x = graph.add("Relu", graph.add("Add", convolve(y, f"{name}.layer.2"), shortcut))
    graph.save_with_head(x, "classifier.1.weight", "classifier.1.bias", 224, folder / "model.onnx")
    for name in ("config.json", "preprocessor_config.json"):
        shutil.copy(published / name, folder)
