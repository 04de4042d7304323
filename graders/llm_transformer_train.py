"""Trains the llm track's tiny transformer, and writes llm_transformer_weights.cuh beside this file.

Usage: python3 graders/llm_transformer_train.py    It needs NumPy, and takes under a minute.

The model learns stories of one pattern. It is trained with its weights rounded to four bits, as
they are used. labs/llm/model.cuh has its shape and its words.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float32]

VOCAB, DIM, LAYERS, HEADS, HEAD_SIZE, HIDDEN, GROUP = 32, 32, 2, 4, 64, 64, 32
STEPS, BATCH, RATE = 1200, 16, 0.006

# Tokens 0 to 7 are these words. Each kind in capitals is four tokens, one of which a story uses
# throughout. So the second sentence can be written only by attending to the first.
FIXED = ["<start>", "a", "the", ".", "then", "and", "is", "still"]
KINDS = ["MOOD", "WHO", "GETS", "SIZE", "THING", "DOES"]
STORY = "<start> a MOOD WHO GETS a SIZE THING . then the WHO DOES the THING and is still MOOD ."
PATTERN = STORY.split()


def stories(random: np.random.Generator, count: int) -> NDArray[np.int64]:
    tokens = {word: np.full(count, token) for token, word in enumerate(FIXED)}
    for index, kind in enumerate(KINDS):
        tokens[kind] = len(FIXED) + 4 * index + random.integers(4, size=count)
    return np.stack([tokens[word] for word in PATTERN], axis=1)


def bf16_bits(values: Array) -> NDArray[np.uint32]:
    bits = values.astype(np.float32).view(np.uint32)
    return ((bits + 0x7FFF + (bits >> 16 & 1)) >> 16).astype(np.uint32)


def in_bf16(values: Array) -> Array:
    return (bf16_bits(values) << 16).view(np.float32)


def quantise(matrix: Array) -> tuple[Array, Array]:
    """Whole steps from -7 to 7, in rows of one group each, and the size of each group's step."""
    groups = matrix.reshape(-1, GROUP)
    scales = in_bf16(np.abs(groups).max(axis=1, keepdims=True) / 7)
    return np.rint(groups / scales), scales


class Value:
    """An array, and the slope of the loss along each of its elements."""

    def __init__(self, data: Array) -> None:
        self.data = data.astype(np.float32)
        self.slope = np.zeros_like(self.data)


class Tape:
    """Each operation notes how to pass a slope back to its inputs. Rounding passes it unchanged."""

    def __init__(self) -> None:
        self.steps: list[tuple[Value, list[Value], Callable[[Array], list[Array]]]] = []

    def note(self, data: Array, inputs: list[Value], back: Callable[[Array], list[Array]]) -> Value:
        self.steps.append((Value(data), inputs, back))
        return self.steps[-1][0]

    def rewind(self) -> None:
        for result, inputs, back in reversed(self.steps):
            for value, slope in zip(inputs, back(result.slope)):
                value.slope += slope

    def embed(self, table: Value, tokens: NDArray[np.int64]) -> Value:
        picks = np.eye(VOCAB, dtype=np.float32)[tokens.ravel()] * DIM**0.5
        return self.note(picks @ in_bf16(table.data), [table], lambda slope: [picks.T @ slope])

    def add(self, a: Value, b: Value) -> Value:
        return self.note(a.data + b.data, [a, b], lambda slope: [slope, slope])

    def multiply(self, matrix: Value, x: Value) -> Value:
        steps, scales = quantise(matrix.data)
        used = (steps * scales).reshape(matrix.data.shape)
        return self.note(
            x.data @ used.T, [matrix, x], lambda slope: [slope.T @ x.data, slope @ used]
        )

    def normalise(self, gain: Value, x: Value) -> Value:
        scale = (np.mean(x.data**2, axis=1, keepdims=True) + 1e-5) ** -0.5
        unit = x.data * scale

        def back(slope: Array) -> list[Array]:
            inner = slope * gain.data
            pull = np.mean(inner * unit, axis=1, keepdims=True)
            return [np.sum(slope * unit, axis=0), scale * (inner - unit * pull)]

        return self.note(unit * in_bf16(gain.data), [gain, x], back)

    def swiglu(self, x: Value) -> Value:
        gates, values = np.split(x.data, 2, axis=1)
        sigmoid = 0.5 + 0.5 * np.tanh(gates / 2)

        def back(slope: Array) -> list[Array]:
            of_gates = values * sigmoid * (1 + gates * (1 - sigmoid))
            return [np.hstack([slope * of_gates, slope * gates * sigmoid])]

        return self.note(gates * sigmoid * values, [x], back)

    def attend(self, qkv: Value, length: int) -> Value:
        angles = np.outer(np.arange(length), 2.0 ** (-np.arange(HEAD_SIZE // 2) / 4))
        turns = np.exp(1j * angles).astype(np.complex64)

        def turned(x: Array, by: NDArray[np.complex64]) -> Array:
            return (np.ascontiguousarray(x).view(np.complex64) * by).view(np.float32)

        def by_head(x: Array) -> Array:
            return x.reshape(-1, length, x.shape[1] // HEAD_SIZE, HEAD_SIZE).swapaxes(1, 2)

        def by_token(x: Array) -> Array:
            return x.swapaxes(1, 2).reshape(-1, x.shape[1] * HEAD_SIZE)

        q, k, v = np.split(by_head(qkv.data), [HEADS, HEADS + 1], axis=1)
        q, k = turned(q, turns), turned(k, turns)
        scores = np.where(np.tri(length, dtype=bool), q @ k.swapaxes(2, 3) / 8, -np.inf)
        shares = softmax(scores)

        def back(slope: Array) -> list[Array]:
            of_shares = by_head(slope) @ v.swapaxes(2, 3)
            of_scores = shares * (of_shares - np.sum(of_shares * shares, -1, keepdims=True)) / 8
            of_k = np.sum(of_scores.swapaxes(2, 3) @ q, axis=1, keepdims=True)
            of_v = np.sum(shares.swapaxes(2, 3) @ by_head(slope), axis=1, keepdims=True)
            of_qk = turned(np.concatenate([of_scores @ k, of_k], axis=1), turns.conj())
            return [by_token(np.concatenate([of_qk, of_v], axis=1))]

        return self.note(by_token(shares @ v), [qkv], back)


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return (weights / weights.sum(axis=-1, keepdims=True)).astype(np.float32)


class Model:
    def __init__(self, random: np.random.Generator) -> None:
        def matrix(rows: int, cols: int) -> Value:
            return Value(random.standard_normal((rows, cols), np.float32) * 0.5 / cols**0.5)

        attention = [((HEADS + 2) * HEAD_SIZE, DIM), (DIM, HEADS * HEAD_SIZE)]
        shapes = (attention + [(2 * HIDDEN, DIM), (DIM, HIDDEN)]) * LAYERS + [(VOCAB, DIM)]
        self.table = matrix(VOCAB, DIM)
        self.gains = [Value(np.ones(DIM, np.float32)) for _ in range(2 * LAYERS + 1)]
        self.matrices = [matrix(*shape) for shape in shapes]

    def logits(self, tape: Tape, tokens: NDArray[np.int64]) -> Value:
        gains, matrices = iter(self.gains), iter(self.matrices)

        def project(x: Value) -> Value:
            return tape.multiply(next(matrices), tape.normalise(next(gains), x))

        residual = tape.embed(self.table, tokens)
        for _ in range(LAYERS):
            attended = tape.attend(project(residual), tokens.shape[1])
            residual = tape.add(residual, tape.multiply(next(matrices), attended))
            gated = tape.swiglu(project(residual))
            residual = tape.add(residual, tape.multiply(next(matrices), gated))
        return project(residual)


def right_answers(batch: NDArray[np.int64]) -> Array:
    """The true probabilities of each next token: even among its kind, where a kind first occurs."""
    answers = np.eye(VOCAB, dtype=np.float32)[batch]
    for index, kind in enumerate(KINDS):
        is_of_kind = (np.arange(VOCAB) - len(FIXED)) // 4 == index
        answers[:, PATTERN.index(kind)] = is_of_kind / 4
    return answers[:, 1:].reshape(-1, VOCAB)


def train(model: Model, random: np.random.Generator) -> None:
    """Adam, at a rate that falls to nothing."""
    values = [model.table, *model.gains, *model.matrices]
    means = [np.zeros_like(value.data) for value in values]
    squares = [np.zeros_like(value.data) for value in values]
    for step in range(1, STEPS + 1):
        batch, tape = stories(random, BATCH), Tape()
        logits = model.logits(tape, batch[:, :-1])
        logits.slope = (softmax(logits.data) - right_answers(batch)) / len(logits.data)
        tape.rewind()
        rate = RATE * min(step / 30, 1 - step / STEPS)
        for value, mean, square in zip(values, means, squares):
            mean += 0.1 * (value.slope - mean)
            square += 0.05 * (value.slope**2 - square)
            value.data -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.1 * value.data)
            value.slope[:] = 0


def c_array(name: str, numbers: NDArray[np.uint32], digits: int) -> str:
    words = [f"0x{number:0{digits}x}," for number in numbers.ravel()]
    per_line = 96 // (digits + 4)
    lines = [" ".join(words[at : at + per_line]) for at in range(0, len(words), per_line)]
    kind = "unsigned" if digits == 8 else "unsigned short"
    return f"__device__ const {kind} trained_{name}[] = {{\n    " + "\n    ".join(lines) + "\n};\n"


def header(model: Model) -> str:
    steps, scales = map(np.concatenate, zip(*(quantise(each.data) for each in model.matrices)))
    words = np.sum((steps.reshape(-1, 8) + 8).astype(np.uint32) << np.arange(0, 32, 4), axis=1)
    return (
        "// The tiny transformer's weights, as llm_transformer_train.py wrote them.\n"
        "#pragma once\n\n// clang-format off\n"
        + c_array("table", bf16_bits(model.table.data), 4)
        + c_array("gains", bf16_bits(np.stack([gain.data for gain in model.gains])), 4)
        + c_array("scales", bf16_bits(scales), 4)
        + c_array("weights", words, 8)
        + "// clang-format on\n"
    )


def main() -> None:
    random = np.random.default_rng(0)
    model = Model(random)
    train(model, random)
    batch = stories(random, 1024)
    shares = softmax(model.logits(Tape(), batch[:, :-1]).data)
    worst = np.abs(shares - right_answers(batch)).max()
    print(f"In 1,024 stories, no probability is out by more than {worst:.3f}.")
    if worst > 0.08:
        raise SystemExit("That is too much: a wrong word could be drawn. Nothing was written.")
    Path(__file__).with_name("llm_transformer_weights.cuh").write_text(header(model))


if __name__ == "__main__":
    main()
