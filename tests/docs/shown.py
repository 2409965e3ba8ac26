"""Compares the output that the manual shows with the real one, which may be longer."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")
ELLIPSES = ("...", "…")
# Vectorised exp and log differ between processors in their last bits, and the solver follows them.
STABLE_DIGITS = Decimal("1e-6")


def same_number(shown: Decimal, real: Decimal) -> bool:
    """A whole number must be exact; any other must be the real one, rounded."""
    last_place = int(shown.as_tuple().exponent)
    if last_place == 0:
        return shown == real
    return abs(shown - real) <= max(Decimal(10) ** last_place / 2, abs(real) * STABLE_DIGITS)


def load(text: str) -> Any:
    return json.loads(text, parse_float=Decimal, parse_int=Decimal)


def same_scalar(shown: Any, real: Any) -> bool:
    if isinstance(shown, Decimal):
        return same_number(shown, real)
    if isinstance(shown, str) and shown.endswith(ELLIPSES):
        return bool(real.startswith(shown.removesuffix("...").removesuffix("…")))
    return bool(shown == real)


def json_differences(shown: Any, real: Any, at: str = "") -> Iterator[str]:
    if type(shown) is not type(real):
        yield f"{at}: shows {shown}, got {str(real)[:200]}"
    elif isinstance(shown, dict):
        for key in shown:
            if key in real:
                yield from json_differences(shown[key], real[key], f"{at}/{key}")
            else:
                yield f"{at}/{key}: absent from {str(real)[:200]}"
    elif isinstance(shown, list):
        if len(shown) > len(real) or (real and not shown):
            yield f"{at}: shows {len(shown)} items, got {len(real)}"
        for index, pair in enumerate(zip(shown, real)):
            yield from json_differences(pair[0], pair[1], f"{at}/{index}")
    elif not same_scalar(shown, real):
        yield f"{at}: shows {shown}, got {real}"


def same_line(shown: str, real: str) -> bool:
    # Splitting on a captured pattern puts the numbers at the odd places.
    ours, theirs = (NUMBER.split(" ".join(line.split())) for line in (shown, real))
    return ours[::2] == theirs[::2] and all(
        same_number(Decimal(one), Decimal(other)) for one, other in zip(ours[1::2], theirs[1::2]))


def text_differences(shown: str, real: str) -> Iterator[str]:
    """The lines shown must open the output. An ellipsis alone on a line passes over any number."""
    remaining = iter(real.splitlines())
    skipping = False
    for line in shown.splitlines():
        if line.strip() in ELLIPSES:
            skipping = True
        elif skipping:
            skipping = False
            if not any(same_line(line, other) for other in remaining):
                yield f"shows {line!r}, which is absent"
        elif not same_line(line, other := next(remaining, "(the end)")):
            yield f"shows {line!r}, got {other!r}"


def differences(language: str, shown: str, real: str) -> list[str]:
    if language == "json":
        return list(json_differences(load(shown), load(real)))
    return list(text_differences(shown, real))
