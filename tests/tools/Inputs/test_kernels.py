"""Triton kernels as people write them, checked as a user's pytest would."""

import misfold
import numpy
import pytest
import triton
import triton.language as tl
from triton.language.extra import libdevice

random = numpy.random.default_rng(0)


def normal(*shape, dtype="float16"):
    return random.normal(size=shape).astype(dtype)


@triton.autotune(
    [triton.Config({"BM": 64}, num_stages=3), triton.Config({"BM": 32}, num_warps=2)],
    key=["M"],
)
@triton.heuristics({"EVEN": lambda args: args["K"] % 32 == 0})
@triton.jit
def matmul(a, b, c, M, K, b_row, b_column, BM: tl.constexpr, EVEN: tl.constexpr):
    tl.assume(K > 0)
    rows = tl.program_id(0) * BM + tl.arange(0, BM)
    rows = tl.max_contiguous(tl.multiple_of(rows % M, BM), BM)
    columns, steps = tl.arange(0, 32), tl.arange(0, 32)
    a += rows[:, None] * K + steps[None, :]
    b += steps[:, None] * b_row + columns[None, :] * b_column
    total = tl.zeros((BM, 32), tl.float32)
    for k in range(0, tl.cdiv(K, 32)):
        if EVEN:
            x, y = tl.load(a), tl.load(b)
        else:
            x = tl.load(a, mask=steps[None, :] < K - 32 * k, other=0.0)
            y = tl.load(b, mask=steps[:, None] < K - 32 * k, other=0.0)
        total += tl.dot(x, y)
        a += 32
        b += 32 * b_row
    tl.store(c + rows[:, None] * 32 + columns[None, :], total)


def check_matmul(depth, dtype="float16", **options):
    a, b = normal(128, depth, dtype=dtype), normal(32, depth, dtype=dtype).T
    c = numpy.zeros((128, 32), "float32")
    misfold.check_kernel(
        matmul,
        lambda meta: (128 // meta["BM"],),
        a,
        b,
        c,
        128,
        depth,
        1,
        depth,
        **options,
    )


def test_matmul():
    check_matmul(128)


def test_matmul_with_a_tail_in_tf32():
    check_matmul(40, "float32", arch="sm80")


@triton.jit
def normalize_in_place(x, totals, width, scale, BLOCK: tl.constexpr):
    columns = tl.arange(0, BLOCK)
    row = x + tl.program_id(0) * width + columns
    values = tl.load(row, mask=columns < width, other=0.0).to(tl.float32)
    squares = tl.sum(values * values)
    tl.atomic_add(totals, squares)
    result = libdevice.tanh(values * scale / tl.sqrt(squares))
    tl.store(row, tl.clamp(result, -0.5, 0.5), mask=columns < width)


def test_update_in_place_with_an_atomic():
    totals = numpy.zeros(1, "float32")
    misfold.check_kernel(
        normalize_in_place,
        (3,),
        normal(3, 200),
        totals,
        200,
        1.5,
        BLOCK=256,
        arch="sm80",
    )


def test_a_kernel_that_cannot_be_judged_fails():
    totals = numpy.zeros(1, "float32")
    with pytest.raises(AssertionError, match="(?s)The kernel has a bug.*undefined"):
        misfold.check_kernel(
            normalize_in_place, (4,), normal(3, 200), totals, 200, 1.5, BLOCK=256
        )


@triton.jit
def add(x, y, out, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)
    tl.store(out + at, tl.load(x + at) + tl.load(y + at))


def test_only_tensors_that_are_read_may_overlap():
    x = normal(40)
    misfold.check_kernel(add, (1,), x, x[8:], normal(32), 32, arch="sm80")
    with pytest.raises(ValueError, match="stores to out, which overlaps x"):
        misfold.check_kernel(add, (1,), x, normal(32), x[8:], 32, arch="sm80")


@triton.jit(noinline=True)
def _start_of_row(out, stride):
    return out + tl.program_id(0) * stride


@triton.jit
def clear_rows(out, stride, BLOCK: tl.constexpr):
    tl.store(_start_of_row(out, stride) + tl.arange(0, BLOCK), 0.0)


def test_a_store_between_the_rows_of_a_view_fails():
    view = normal(3, 64)[:, :24]
    misfold.check_kernel(clear_rows, (2,), view, 64, 16, arch="sm80")
    with pytest.raises(AssertionError, match="between the elements of out"):
        misfold.check_kernel(clear_rows, (2,), view, 64, 32, arch="sm80")


def test_a_result_from_between_the_elements_of_a_view_fails():
    view = normal(64)[::2]
    with pytest.raises(AssertionError, match="memory between the elements of y"):
        misfold.check_kernel(add, (1,), normal(32), view, normal(32), 32, arch="sm80")


def test_a_grid_that_cuda_would_refuse_fails():
    with pytest.raises(AssertionError, match="too large a grid"):
        misfold.check_kernel(clear_rows, (1, 65536), normal(1), 0, 1, arch="sm80")
