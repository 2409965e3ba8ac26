"""The wide sweep: many paths at each size, and the ten that cost most against the main one."""

import cases
from cases import MAIN, Case
from harness import running_server
from report import MILLION, Plan, figure, ms, row, table, times
from timing import Refused

SIZES = [8, 200, 6000, MILLION]
Seconds = dict[tuple[Case, int], float]


def time_all(plan: Plan, title: str, wanted: list[Case]) -> Seconds:
    sizes = plan.sizes or SIZES
    table(title, "Request", *(f"{rows:,} rows" for rows in sizes))
    seconds: Seconds = {}

    def cell(case: Case, rows: int, url: str) -> str:
        try:
            seconds[case, rows] = plan.stopwatch.round_trip(url, case.request(rows, plan.seed, url))
        except Refused as refusal:
            return f"`{refusal}`"
        return f"{ms(seconds[case, rows])} ({seconds[case, rows] / seconds[MAIN, rows]:.1f}×)"

    with running_server() as server:
        for case in dict.fromkeys([MAIN, *filter(plan.wants, wanted)]):
            row(case, *(cell(case, rows, server.url) for rows in sizes))
    return seconds


def list_worst(seconds: Seconds) -> None:
    for rows in sorted({rows for _, rows in seconds}):
        table(f"The ten slowest at {rows:,} rows", "Request", "µs a row", "Against the main path")
        at_size = {case: time for (case, size), time in seconds.items() if size == rows}
        for case in sorted(at_size, key=lambda case: -at_size[case])[:10]:
            row(case, figure(1e6 * at_size[case] / rows), times(at_size[case] / at_size[MAIN]))


def sweep(plan: Plan) -> None:
    list_worst(time_all(plan, "Every feature", cases.SWEEP))


def cross(plan: Plan) -> None:
    list_worst(time_all(plan, "Route × input × output × method × family", cases.crossed()))
