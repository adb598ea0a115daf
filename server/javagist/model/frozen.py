"""Work that a network does once, instead of at every call, when its weights can no longer change.

Most of inference is products with weight matrices, and one method's time goes on reading them from
memory. On x86, FBGEMM reads them in the 16 bits that a model folder stores, in a layout of its own.
The arithmetic stays in 32 bits, so results differ by rounding only.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from types import SimpleNamespace
from typing import Any, TypeVar

import torch
from torch import Tensor, nn
from torch.nn import functional

Layer = Callable[[Tensor], Tensor]
_Module = TypeVar("_Module", bound=nn.Module)
_Result = TypeVar("_Result")


def freeze(network: _Module) -> _Module:
    """For inference, on the device where it now is."""
    for module in network.modules():
        vars(module)["_kept"] = {}
    return network.eval().requires_grad_(False)


@contextmanager
def inference() -> Iterator[None]:
    """No gradients, and no search for overrides of torch's functions.

    That search fails slowly on packed weights, and would cost more than a small product does.
    """
    with torch.inference_mode(), torch._C.DisableTorchFunction():
        yield


def kept_once_frozen(derive: Callable[..., _Result]) -> Callable[..., _Result]:
    """For a module's method whose result depends on nothing but the weights."""

    @wraps(derive)
    def method(module: nn.Module, *arguments: Any) -> _Result:
        kept: dict[Any, _Result] | None = vars(module).get("_kept")
        if kept is None:
            return derive(module, *arguments)
        if derive not in kept:
            kept[derive] = derive(module, *arguments)
        return kept[derive]

    return method


def affine(module: nn.Module, weight: Tensor, bias: Tensor | None) -> Layer:
    """x -> x @ weight.T + bias, where the weights are `module`'s."""
    if "_kept" not in vars(module) or not weight.is_cpu or not _has_fbgemm():
        return partial(functional.linear, weight=weight, bias=bias)
    packed = torch.ops.quantized.linear_prepack_fp16(weight.contiguous(), bias)
    product = torch.ops.quantized.linear_dynamic_fp16.op
    return lambda x: product(x, packed)


def bare(layer: nn.Module) -> Layer:
    """A layer as a plain function. Calling a module costs as much as a small layer's arithmetic."""
    if isinstance(layer, nn.Linear):
        return affine(layer, layer.weight, layer.bias)
    if isinstance(layer, nn.LayerNorm):
        settings = layer.normalized_shape, layer.weight, layer.bias, layer.eps
        return lambda x: torch.layer_norm(x, *settings)
    if isinstance(layer, nn.Sequential):
        return partial(_in_turn, list(map(bare, layer)))
    return torch.relu if isinstance(layer, nn.ReLU) else layer.forward


def _in_turn(layers: list[Layer], x: Tensor) -> Tensor:
    for layer in layers:
        x = layer(x)
    return x


def _has_fbgemm() -> bool:
    is_chosen = torch.backends.quantized.engine in ("x86", "fbgemm")
    is_supported = "fbgemm" in torch.backends.quantized.supported_engines
    return is_chosen and is_supported and hasattr(torch.ops.quantized, "linear_dynamic_fp16")


class Freezable(nn.Module):
    @property
    @kept_once_frozen
    def layers(self) -> SimpleNamespace:
        """Its plain layers by name, each made `bare`."""
        plain = nn.Linear, nn.LayerNorm, nn.Sequential
        children = self.named_children()
        return SimpleNamespace(**{n: bare(one) for n, one in children if isinstance(one, plain)})
