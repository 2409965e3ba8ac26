"""Many paths at each size, against the main one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cases
from cases import MAIN, Case
from harness import running_server
from report import MILLION, Plan, ms, row, table
from timing import LONG_SECONDS, Refused, Request

SIZES = [8, 200, 6000, MILLION]
BUDGET_SHARE = 0.1  # of the time that a headline figure gets, since there are hundreds here
# From this many rows a path that is within its target is timed only once, against a time of the
# main path that is renewed every so many paths.
LONG_TABLE = 100_000
MAIN_EVERY = 15


@dataclass
class Result:
    seconds: float = 0
    ratio: float = 0
    refusal: str = ""

    def misses(self, case: Case) -> bool:
        # Some methods rightly refuse a short table; any other refusal leaves a path untimed.
        return self.ratio > case.target or self.refusal not in ("", "too_few_rows")

    def against_target(self, case: Case) -> str:
        text = f"`{self.refusal}`" if self.refusal else f"{self.ratio:.1f}×"
        return f"**{text}**" if self.misses(case) else text


def time_at_size(plan: Plan, wanted: list[Case], rows: int) -> Iterator[Result]:
    stopwatch = replace(plan.stopwatch, budget=plan.stopwatch.budget * BUDGET_SHARE)
    once = replace(stopwatch, budget=0, fewest_runs=1)
    main, main_seconds = MAIN.request(rows, plan.seed), 0.0

    def measure(case: Case, request: Request) -> Result:
        if rows >= LONG_TABLE:
            seconds, = once.side_by_side(server, request)
            if seconds <= case.target * main_seconds or seconds > LONG_SECONDS:
                return Result(seconds, seconds / main_seconds)
        seconds, beside = stopwatch.side_by_side(server, request, main)
        return Result(seconds, seconds / beside)

    with running_server() as server:
        for index, case in enumerate(wanted):
            if rows >= LONG_TABLE and index % MAIN_EVERY == 0:
                main_seconds, = stopwatch.side_by_side(server, main)
            try:
                yield measure(case, case.request(rows, plan.seed, server.url))
            except Refused as refusal:
                yield Result(refusal=str(refusal))


def time_all(plan: Plan, title: str, offered: list[Case]) -> dict[Case, tuple[Result, ...]]:
    """Also prints the head of the table."""
    sizes, wanted = plan.sizes or SIZES, list(filter(plan.wants, offered))
    table(title, "Request", *(f"{rows:,} rows" for rows in sizes))
    by_size = [list(time_at_size(plan, wanted, rows)) for rows in sizes]
    return dict(zip(wanted, zip(*by_size)))


def print_all(results: dict[Case, tuple[Result, ...]]) -> None:
    for case, at_sizes in results.items():
        row(case, *(result.against_target(case) + f" ({ms(result.seconds)})" * (not result.refusal)
                    for result in at_sizes))


def misses(plan: Plan) -> None:
    """The sweep, cut down to the paths that are over their target at some size."""
    results = time_all(plan, "Paths that miss their target, against the main one", cases.SWEEP)
    missed = [case for case in results if any(result.misses(case) for result in results[case])]
    for case in sorted(missed, key=lambda case: -max(result.ratio for result in results[case])):
        row(case, *(result.against_target(case) for result in results[case]))
    print(f"\nThe other {len(results) - len(missed)} paths meet theirs at every size: 3×, or 1.5× "
          "for raw forms and summaries.")


def sweep(plan: Plan) -> None:
    print_all(time_all(plan, "Every feature against the main path", cases.SWEEP))


def cross(plan: Plan) -> None:
    print_all(time_all(plan, "Route × input × output × method × family", cases.crossed()))
