"""A request as the prior takes it."""

from dataclasses import dataclass

import numpy as np

from . import prior, rows
from .analysis import usable_rows
from .rows import Request


@dataclass
class Table:
    estimates: prior.Estimates  # under the request's null
    cut: prior.Cut | None
    median_z: float


def read_table(request: Request) -> Table:
    request, _ = usable_rows(request)
    table = rows.read_scalars({**request, "family": "normal"},
                              request.get("alternative", "two-sided"))
    assert table.centre is not None and table.scale is not None
    t = (table.centre - request.get("null_value", 0)) / table.scale
    return Table(prior.Estimates(t, table.scale, table.statistics.df, request["count"]),
                 rows.cut_of(table.statistics, request),
                 float(np.median(np.repeat(table.statistics.values, request["count"].astype(int)))))
