"""For each solution: its arguments at the timed size, its right answer, and its rivals."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel


@dataclass
class Contest:
    arguments: list[Tensor | int]  # Those of `solve`.
    result: Tensor
    expected: Callable[[], Tensor]  # Called before `solve`, which may work in place.
    rivals: dict[str, Callable[[], object]]


def uniform(*shape: int, bound: float = 1, dtype: torch.dtype = torch.bfloat16) -> Tensor:
    return torch.empty(shape, dtype=dtype, device="cuda").uniform_(-bound, bound)


def copy_of(*moved: Tensor) -> Callable[[], object]:
    """A copy that moves as many bytes as reading or writing each of these once."""
    source = uniform(sum(tensor.nbytes for tensor in moved) // 4)
    target = torch.empty_like(source)
    return lambda: target.copy_(source)


def swiglu() -> Contest:
    rows, hidden = 8192, 14336
    both, out = uniform(rows, 2 * hidden, bound=8), uniform(rows, hidden)

    def eager() -> Tensor:
        return functional.silu(both[:, :hidden]) * both[:, hidden:]

    rivals = {"a copy": copy_of(both, out), "PyTorch, eager": eager}
    return Contest([both, out, rows, hidden], out, eager, rivals)


def rmsnorm() -> Contest:
    rows, dim = 1 << 15, 4096
    update, residual, out = (uniform(rows, dim) for _ in range(3))
    gain = uniform(dim)

    def eager() -> Tensor:
        return functional.rms_norm(residual + update, [dim], gain, 1e-5)

    rivals = {"a copy": copy_of(update, residual, residual, out), "PyTorch, eager": eager}
    return Contest([update, gain, residual, out, rows, dim], out, eager, rivals)


def norm_backward() -> Contest:
    rows, dim = 1 << 15, 4096
    x, d_out, d_x = (uniform(rows, dim) for _ in range(3))
    gain, d_gain = uniform(dim), uniform(dim, dtype=torch.float32)
    out = functional.rms_norm(x.requires_grad_(), [dim], gain.requires_grad_(), 1e-5)

    def eager() -> Tensor:
        return torch.autograd.grad(out, [x, gain], d_out, retain_graph=True)[0]

    rivals = {"a copy": copy_of(x, d_out, d_x), "PyTorch, eager": eager}
    return Contest([x, gain, d_out, d_x, d_gain, rows, dim], d_x, eager, rivals)


def rope() -> Contest:
    n, heads, context = 1 << 15, 64, 2048
    x = uniform(n, heads, 64)
    positions = torch.randint(context, [n], dtype=torch.int32, device="cuda")
    angles = uniform(context, 32, bound=3, dtype=torch.float32)
    turns = torch.polar(torch.ones_like(angles), angles)

    def expected() -> Tensor:
        pairs = torch.view_as_complex(x.float().view(n, heads, 32, 2))
        return torch.view_as_real(pairs * turns[positions, None]).view(n, heads, 64)

    return Contest([x, positions, turns, n, heads, context], x, expected, {"a copy": copy_of(x, x)})


def attention() -> Contest:
    heads, n = 64, 4096
    q, k = (uniform(1, heads, n, 128, bound=3) for _ in range(2))
    v, out = (uniform(1, heads, n, 128) for _ in range(2))

    def through(backend: SDPBackend) -> Callable[[], Tensor]:
        def run() -> Tensor:
            with sdpa_kernel(backend):
                return functional.scaled_dot_product_attention(q, k, v, is_causal=True)

        return run

    flash, cudnn = through(SDPBackend.FLASH_ATTENTION), through(SDPBackend.CUDNN_ATTENTION)
    rivals: dict[str, Callable[[], object]] = {"PyTorch's flash kernel": flash, "cuDNN": cudnn}
    return Contest([q, k, v, out, heads, n], out, flash, rivals)


def fp8_gemm() -> Contest:
    side = 8192
    a, bt = (uniform(side, side, bound=448).to(torch.float8_e4m3fn) for _ in range(2))
    a_scales, b_scales = (uniform(side, bound=5e-4, dtype=torch.float32) + 2e-3 for _ in range(2))
    c = uniform(side, side)
    one = torch.ones([], device="cuda")

    def product(rows: Tensor, cols: Tensor, fast: bool) -> Callable[[], Tensor]:
        return lambda: torch._scaled_mm(
            a, bt.t(), rows, cols, out_dtype=torch.bfloat16, use_fast_accum=fast
        )

    # With one scale for each matrix PyTorch calls cuBLASLt. Its fast sums are like the solution's.
    rivals: dict[str, Callable[[], object]] = {
        "cuBLASLt, fast sums": product(one, one, True),
        "cuBLASLt, default sums": product(one, one, False),
        "PyTorch, row scales, fast": product(a_scales[:, None], b_scales[None, :], True),
    }
    expected = product(a_scales[:, None], b_scales[None, :], False)
    return Contest([a, bt, a_scales, b_scales, c, side, side, side], c, expected, rivals)


CONTESTS: dict[str, Callable[[], Contest]] = {
    "swiglu": swiglu,
    "rmsnorm": rmsnorm,
    "norm_backward": norm_backward,
    "rope": rope,
    "flash_mma": attention,
    "flash_pipelined": attention,
    "flash_wgmma": attention,
    "flash_overlap": attention,
    "fp8_gemm": fp8_gemm,
}
