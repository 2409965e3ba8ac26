"""Seeded tables of estimates, and each form in which a client may send them."""

import gzip
import itertools
import json
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.random import Generator
from scipy import stats

Table = dict[str, np.ndarray]

EFFECTS: dict[str, Callable[[Generator, int], np.ndarray]] = {
    "usual": lambda rng, n: rng.normal(0, 2, n) * (rng.random(n) < 0.2),
    "two peaks": lambda rng, n: rng.choice([-3, 0, 3], n, p=[0.05, 0.9, 0.05]),
    "all null": lambda rng, n: np.zeros(n),
    "all signal": lambda rng, n: rng.normal(0, 5, n),
    "all far": lambda rng, n: rng.normal(8, 1, n),
    "faint": lambda rng, n: rng.normal(0, 0.3, n),
    "skewed": lambda rng, n: rng.exponential(3, n) * (rng.random(n) < 0.4),
    "heavy tails": lambda rng, n: 3 * rng.standard_cauchy(n) * (rng.random(n) < 0.2),
}


def labels(pattern: str, numbers: np.ndarray) -> np.ndarray:
    return np.array([pattern % number for number in numbers.tolist()])


def make_columns(names: str, effects: np.ndarray, rng: Generator) -> Table:
    """`names` lists recipes; the part of a name after a colon picks a variant of that column."""
    n = len(effects)
    z, se, df = rng.normal(effects), rng.lognormal(-2, 0.5, n), rng.uniform(5, 60, n)
    t = z / np.sqrt(rng.chisquare(df) / df)
    recipes: dict[str, Callable[[], np.ndarray]] = {
        "z": lambda: z,
        "z:rounded": lambda: z.round(2),
        "z:sorted": lambda: np.sort(z),
        "z:missing": lambda: np.where(rng.random(n) < 0.2, np.nan, z),
        "estimate": lambda: z * se,
        "estimate:t": lambda: t * se,
        "estimate:vector": lambda: rng.normal(effects[:, None], 1, (n, 2)),
        "covariance": lambda: np.eye(2) + np.multiply.outer(rng.uniform(0, 0.2, n), 1 - np.eye(2)),
        "se": lambda: se,
        "df": lambda: df,
        "df:equal": lambda: np.full(n, 20),
        "df:whole": lambda: df.round(),
        "df:small": lambda: np.full(n, 3),
        "t": lambda: t,
        "p": lambda: 2 * stats.norm.sf(np.abs(z)),
        "p:t": lambda: 2 * stats.t.sf(np.abs(t), df),
        "p:halved": lambda: stats.norm.sf(np.abs(z)),
        "chisq": lambda: z ** 2 + rng.chisquare(2, n),
        "lfdr": lambda: 1 / (1 + 0.1 * np.exp(np.minimum(z ** 2 / 3, 50))),
        "count": lambda: rng.integers(1, 4, n),
        "id": lambda: labels("rs%d", np.arange(n)),
        "id:long": lambda: labels("checkout/new-button/" * 4 + "%020d", np.arange(n)),
        "group": lambda: labels("metric%d", np.arange(n) % 4),
        "group:many": lambda: labels("metric%d", np.arange(n) % max(2, n // 100)),
        "group:tiny": lambda: labels("metric%d", np.arange(n) % min(n // 4, 100_000)),
    }
    return {name.partition(":")[0]: recipes[name]() for name in names.split()}


@lru_cache(maxsize=1)
def simulate(names: str, effects: str, rows: int, seed: int) -> Table:
    rng = np.random.default_rng(seed)
    return make_columns(names, EFFECTS[effects](rng, rows), rng)


def cells(column: np.ndarray, as_json: bool) -> list[str]:
    if column.ndim > 1 or (column.dtype.kind == "U" and as_json):
        return [json.dumps(value) for value in column.tolist()]
    if column.dtype.kind == "U":
        return column.tolist()
    missing = "null" if as_json else "NA"
    return ["%.17g" % value if value == value else missing for value in column.tolist()]


def as_columns(table: Table) -> bytes:
    arrays = (f'"{name}":[{",".join(cells(column, True))}]' for name, column in table.items())
    return ("{" + ",".join(arrays) + "}").encode()


def as_records(table: Table) -> bytes:
    record = "{" + ",".join(f'"{name}":%s' for name in table) + "}"
    rows = zip(*(cells(column, True) for column in table.values()))
    return ("[" + ",".join(record % row for row in rows) + "]").encode()


def as_csv(table: Table, separator: str = ",", quote: str = "") -> bytes:
    rows = itertools.chain([table], zip(*(cells(column, False) for column in table.values())))
    between = quote + separator + quote
    return "".join(f"{quote}{between.join(row)}{quote}\n" for row in rows).encode()


FORMS: dict[str, Callable[[Table], bytes]] = {
    "columns": as_columns,
    "records": as_records,
    "CSV": as_csv,
    "gzip": lambda table: gzip.compress(as_csv(table), compresslevel=1),
    "TSV": lambda table: as_csv(table, "\t"),
    "quoted CSV": lambda table: as_csv(table, quote='"'),
    "decimal commas": lambda table: as_csv(table, ";").replace(b".", b","),
}


@lru_cache(maxsize=len(FORMS))
def body(names: str, effects: str, rows: int, seed: int, form: str) -> bytes:
    return FORMS[form](simulate(names, effects, rows, seed))
