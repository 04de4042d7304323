"""The slips that students make, and the mutants that come of planting one in a solution."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest


@dataclass(frozen=True)
class Slip:
    name: str
    pattern: str  # Relies on clang-format's spaces, which tell `a < b` from a template's bracket.
    replacement: str
    needs: str = ""  # A name that the function must already use, or the mutant would not compile.


def swaps(name: str, *pairs: tuple[str, str]) -> list[Slip]:
    """Each word of a pair in place of the other."""
    return [
        Slip(name, rf"\b{re.escape(word)}\b", other, needs=other if name == "wrong stride" else "")
        for pair in pairs
        for word, other in (pair, pair[::-1])
    ]


SLIPS = [
    Slip("barrier dropped", r"\b__(syncthreads|syncwarp|threadfence)\(\w*\);", ";"),
    Slip("wait dropped", r"\b(cuda\w+Synchronize|cudaStreamWaitEvent|\w*wait\w*)\([^;{\n]*;", ";"),
    Slip("clearing dropped", r"\bcudaMemset\([^;\n]*;", ";"),
    Slip("atomic dropped", r"\batomicAdd\(([^,;\n]*), ([^;\n]*)\);", r"*(\1) += \2;"),
    Slip("bound too wide", r" < ", " <= "),
    Slip("bound too wide", r" > ", " >= "),
    Slip("bound too narrow", r" <= ", " < "),
    Slip("bound too narrow", r" >= ", " > "),
    Slip("last one missed", r" < ", " + 1 < "),
    Slip("last one missed", r"(?<= > )0;", "1;"),
    Slip("first one missed", r"(\bfor \(\w+ \w+ = )0;", r"\g<1>1;"),
    Slip("first one missed", r"(\bfor \(\w+ \w+ = )16;", r"\g<1>8;"),
    # Here and below, `(n + size - 1) / size` is spared: one more block does no harm.
    Slip("off by one", r" [-+] 1\b(?!\.|\) / )", ""),
    Slip("rounded down", r" \+ (\w+ - 1|\d*[13579])(?=\) / )", ""),
    # In a loop's header this would only make an endless loop, which is slow to judge.
    Slip("= for +=", r" [-+*|]= (?=[^;{]*;)", " = "),
    Slip("wrong sign", r" \+ ", " - "),
    Slip("wrong sign", r" - (?!1\) / )", " + "),
    Slip("|| for &&", r" && ", " || "),
    Slip("wrong start", r"-(INFINITY|FLT_MAX)\b", "0.0f"),
    Slip("wrong axis", r"(?<=\w)\.[yzw]\b(?! - 1\) / )", ".x"),
    Slip("wrong axis", r"\b(threadIdx|blockIdx|blockDim|gridDim)\.x\b", r"\1.y"),
    *swaps("wrong stride", ("width", "height"), ("rows", "cols"), ("N", "K"), ("M", "N")),
    *swaps("wrong extent", ("gridDim", "blockDim")),
    *swaps("min for max", ("min", "max"), ("fminf", "fmaxf"), ("atomicMin", "atomicMax")),
]

# Comments, strings, directives, assertions, a file's constants and functions' signatures.
NOT_MUTATED = re.compile(
    r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|^#[^\n]*|static_assert[^;]*;|^constexpr [^;]*;'
    r"|^(?:__global__|__device__|void) [^{;]*",
    re.DOTALL | re.MULTILINE,
)


@dataclass(frozen=True)
class Mutant:
    slip: str
    name: str  # The slip and the changed line. It outlasts edits to the rest of the file.
    line: int
    text: str


def line_at(text: str, offset: int) -> str:
    start = text.rfind("\n", 0, offset) + 1
    return text[start:].partition("\n")[0].partition("//")[0].strip()


def function_at(code: str, offset: int) -> str:
    return code[:offset].rpartition("\n}")[2] + code[offset:].partition("\n}")[0]


def all_mutants(source: str) -> Iterator[Mutant]:
    code = NOT_MUTATED.sub(lambda match: re.sub(r"[^\n]", "@", match[0]), source)
    seen: Counter[str] = Counter()
    for slip in SLIPS:
        for match in re.finditer(slip.pattern, code):
            start, end = match.span()
            if not re.search(rf"\b{slip.needs}\b", function_at(code, start)):
                continue
            text = source[:start] + match.expand(slip.replacement) + source[end:]
            name = f"{slip.name}: {line_at(source if slip.replacement == ';' else text, start)}"
            seen[name] += 1
            repeat = f" ({seen[name]})" if seen[name] > 1 else ""
            yield Mutant(slip.name, name + repeat, source.count("\n", 0, start) + 1, text)


def choose_mutants(solution: str, source: str, count: int) -> list[Mutant]:
    """Takes the kinds of slip in turn, in an order fixed by names. A larger count only adds."""

    def rank(name: str) -> bytes:
        return hashlib.sha256(f"{solution} {name}".encode()).digest()

    mutants = sorted(all_mutants(source), key=lambda mutant: rank(mutant.name))
    kinds = sorted({mutant.slip for mutant in mutants}, key=rank)
    # A solution has few of these, and they ask the most of the simulator.
    kinds.sort(key=lambda kind: kind not in ("barrier dropped", "wait dropped"))
    turns = zip_longest(*([each for each in mutants if each.slip == kind] for kind in kinds))
    return [mutant for turn in turns for mutant in turn if mutant][:count]
