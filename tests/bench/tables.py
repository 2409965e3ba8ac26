"""Seeded tables of estimates, and each form in which a client may send them."""

import gzip
import itertools
import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.random import Generator
from scipy import special

BOUNDARY = "bench-boundary"

# The true effects in standard errors, given those standard errors.
EFFECTS: dict[str, Callable[[Generator, np.ndarray], np.ndarray]] = {
    "usual": lambda rng, se: rng.normal(0, 2, se.size) * (rng.random(se.size) < 0.2),
    "unrelated to se": lambda rng, se: rng.normal(0, 0.3 / se) * (rng.random(se.size) < 0.2),
    "two peaks": lambda rng, se: rng.choice([-3, 0, 3], se.size, p=[0.05, 0.9, 0.05]),
    "all null": lambda rng, se: np.zeros(se.size),
    "all signal": lambda rng, se: rng.normal(0, 5, se.size),
    "all far": lambda rng, se: rng.normal(8, 1, se.size),
    "faint": lambda rng, se: rng.normal(0, 0.3, se.size),
    "skewed": lambda rng, se: rng.exponential(3, se.size) * (rng.random(se.size) < 0.4),
    "heavy tails": lambda rng, se: 3 * rng.standard_cauchy(se.size) * (rng.random(se.size) < 0.2),
}


@dataclass(frozen=True)
class Population:
    effects: str
    rows: int
    seed: int


def labels(pattern: str, numbers: np.ndarray) -> np.ndarray:
    return np.array([pattern % number for number in numbers.tolist()])


@lru_cache(maxsize=1)
def draw(population: Population) -> tuple[np.ndarray, ...]:
    """What the columns of one table share: the effect, z, se, df and t of each row."""
    rng, n = np.random.default_rng(population.seed), population.rows
    se, df = rng.lognormal(-2, 0.5, n), rng.uniform(5, 60, n)
    effect = EFFECTS[population.effects](rng, se)
    z = rng.normal(effect)
    return effect, z, se, df, z / np.sqrt(rng.chisquare(df) / df)


def column(name: str, population: Population) -> np.ndarray:
    """The part of a name after a colon picks a variant of that column."""
    effect, z, se, df, t = draw(population)
    rng = np.random.default_rng([population.seed, zlib.crc32(name.encode())])
    n = population.rows
    place = np.arange(n)
    users = np.ceil(38 / se ** 2).astype(int)  # as many as give that se at a rate of 5%
    ratio = np.exp(np.clip(effect * se, -2, 2))
    recipes: dict[str, Callable[[], np.ndarray]] = {
        "z": lambda: z,
        "z:rounded": lambda: z.round(2),
        "z:sorted": lambda: np.sort(z),
        "z:missing": lambda: np.where(rng.random(n) < 0.2, np.nan, z),
        "estimate": lambda: z * se,
        "estimate:t": lambda: t * se,
        "estimate:spread": lambda: z * se ** 4,
        "estimate:vector": lambda: rng.normal(effect[:, None], 1, (n, 2)),
        "covariance": lambda: np.eye(2) + np.multiply.outer(rng.uniform(0, 0.2, n), 1 - np.eye(2)),
        "se": lambda: se,
        "se:spread": lambda: se ** 4,
        "ci_lower": lambda: (z + special.ndtri(0.025)) * se,
        "ci_upper": lambda: (z + special.ndtri(0.975)) * se,
        "odds_ratio": lambda: np.exp(z * se),
        "df": lambda: df,
        "df:equal": lambda: np.full(n, 20),
        "df:whole": lambda: df.round(),
        "df:small": lambda: np.full(n, 3),
        "t": lambda: t,
        "p": lambda: 2 * special.ndtr(-np.abs(z)),
        "p:t": lambda: 2 * special.stdtr(df, -np.abs(t)),
        "p:halved": lambda: special.ndtr(-np.abs(z)),
        "z:top": lambda: np.sign(z) * -special.ndtri(special.ndtr(-np.abs(z)) / 10),
        "neg_log10_p": lambda: -(special.log_ndtr(-np.abs(z)) + np.log(2)) / np.log(10),
        "chisq": lambda: z ** 2 + rng.chisquare(2, n),
        "lfdr": lambda: 1 / (1 + 0.1 * np.exp(np.minimum(z ** 2 / 3, 50))),
        "count": lambda: rng.integers(1, 4, n),
        "selected": lambda: (z > 1.96).astype(int),
        "successes": lambda: rng.binomial(users, 0.05 * ratio),
        "control_successes": lambda: rng.binomial(users, 0.05),
        **dict.fromkeys(["trials", "control_trials", "n", "control_n"], lambda: users),
        "mean": lambda: 20 * np.exp(z * se / 5),
        "control_mean": lambda: np.full(n, 20),
        **dict.fromkeys(["sd", "control_sd"], lambda: 17.4 * rng.lognormal(0, 0.05, n)),
        "observed": lambda: rng.poisson(ratio / se ** 2),
        "expected": lambda: 1 / se ** 2,
        "experiment": lambda: labels("test%d", place // 2),
        "arm": lambda: np.where(place % 2, "treatment", "control"),
        "id": lambda: labels("rs%d", place),
        "id:long": lambda: labels("checkout/new-button/" * 4 + "%020d", place),
        "team": lambda: labels("team%d", place % 3),
        "group": lambda: labels("metric%d", place % 4),
        "group:100": lambda: labels("metric%d", place % max(2, n // 100)),
        "group:8": lambda: labels("metric%d", place % min(max(2, n // 8), 100_000)),
    }
    return recipes[name]()


@lru_cache(maxsize=64)
def lines(name: str, population: Population) -> str:
    """A column as JSON values, one a line. Writing the digits is most of a run's preparation."""
    values = column(name, population)
    if values.ndim > 1 or values.dtype.kind != "f":
        between = {1: ", ", 2: "], [", 3: "]], [["}[values.ndim]
        return json.dumps(values.tolist())[1:-1].replace(between, between.replace(", ", "\n"))
    return ("\n".join(["%.17g"] * values.size) % tuple(values.tolist())).replace("nan", "null")


def as_columns(table: dict[str, str]) -> bytes:
    arrays = (f'"{name}":[{text}]'.replace("\n", ",") for name, text in table.items())
    return ("{" + ",".join(arrays) + "}").encode()


def as_records(table: dict[str, str], between: str) -> bytes:
    record = "{" + ",".join(f'"{name}":%s' for name in table) + "}"
    rows = zip(*(text.split("\n") for text in table.values()))
    return between.join(record % row for row in rows).encode()


def as_csv(table: dict[str, str], separator: str = ",", quote: str = "") -> bytes:
    cells = (text.replace('"', "").replace("null", "NA").split("\n") for text in table.values())
    rows = map((quote + separator + quote).join, itertools.chain([table], zip(*cells)))
    return (quote + f"{quote}\n{quote}".join(rows) + quote + "\n").encode()


def as_form(table: dict[str, str]) -> bytes:
    head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="t.csv"\r\n\r\n'
    return head.encode() + as_csv(table) + f"\r\n--{BOUNDARY}--\r\n".encode()


FORMS: dict[str, Callable[[dict[str, str]], bytes]] = {
    "columns": as_columns,
    "records": lambda table: b"[%s]" % as_records(table, ","),
    "NDJSON": lambda table: as_records(table, "\n"),
    "CSV": as_csv,
    "gzip": lambda table: gzip.compress(as_csv(table), compresslevel=1),
    "curl -F": as_form,
    "TSV": lambda table: as_csv(table, "\t"),
    "quoted CSV": lambda table: as_csv(table, quote='"'),
    "decimal commas": lambda table: as_csv(table, ";").replace(b".", b","),
}


@lru_cache(maxsize=4)
def body(names: str, population: Population, form: str) -> bytes:
    return FORMS[form]({name.partition(":")[0]: lines(name, population) for name in names.split()})
