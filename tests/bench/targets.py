"""Every speed target of the project, each beside what it is measured against, in one run."""

from dataclasses import replace

import breadth
import costs
import rivals
from cases import MAIN, WITH_DF, Z_TO_LFDR, Case
from harness import running_server
from report import MEMORY_TARGET, MILLION, Plan, figure, mb, ms, row, table, times, verdict


def faster(work: str, ours: float, rival: str, theirs: float | None, least: float | None) -> None:
    if theirs is None:
        row(work, ms(ours), rival, "not installed", "", "")
    else:
        row(work, ms(ours), rival, ms(theirs), f"{times(theirs / ours)} as fast",
            verdict(f"{least:,g}×", theirs >= least * ours) if least else "")


def within(work: str, ours: float, baseline: str, theirs: float, most: float) -> None:
    row(work, ms(ours), baseline, ms(theirs), f"{times(ours / theirs)} as long",
        verdict(f"{most:g}×", ours <= most * theirs))


def load(plan: Plan) -> None:
    body = MAIN.request(8, plan.seed).body
    with rivals.fastapi(workers=2) as url:
        theirs = rivals.requests_a_second(f"{url}/echo", body)
    for route, least in [("intervals", 1), ("lfdr", 1.5)]:
        with running_server() as server:
            ours = rivals.requests_a_second(f"{server.url}/v1/{route}", body)
        row(f"8 rows to {route}, under wrk", f"{figure(ours)}/s", "FastAPI's echo, two workers",
            f"{figure(theirs)}/s", f"{times(ours / theirs)} as fast",
            verdict(f"{least:g}×", ours >= least * theirs))


def ashr(plan: Plan) -> None:
    ours = rivals.our_time(plan, MAIN, 6000)
    for rival, work, least in [("ashr, with intervals", "ashr:intervals", 3000),
                               ("ashr's fit alone", "ashr:fit", 100),
                               ("its quicker fit, of normals", "ashr:normal-fit", None)]:
        faster("6,000 rows to intervals", ours, rival, rivals.r_time(work, 6000, plan.seed), least)


def floor(plan: Plan) -> None:
    request = MAIN.request(MILLION, plan.seed)
    seconds, peak = plan.stopwatch.time_and_memory(request)
    least = costs.floor_time(plan, request)
    within("A million rows to intervals", seconds, "the floor", least, 1.5)
    row("Their peak memory", mb(peak), "", "", "", verdict("150 MB", peak <= MEMORY_TARGET))
    row("With `digits=6`", ms(rivals.our_time(plan, Case(options="digits=6"), MILLION)),
        "all digits", ms(seconds), "", "")


def statsmodels(plan: Plan) -> None:
    theirs = rivals.statsmodels_time(plan, MILLION)
    for work, case, least in [("A million z to `fields=lfdr`", Z_TO_LFDR, 3),
                              ("To the default four fields", Case("lfdr", "z"), None)]:
        ours = rivals.our_time(plan, replace(case, effects=rivals.STATSMODELS_EFFECTS), MILLION)
        faster(work, ours, "statsmodels in memory", theirs, least)


def groups(plan: Plan) -> None:
    with running_server() as server:
        for count, size in [(10_000, 8), (1000, 100)]:
            grouped, whole = plan.stopwatch.side_by_side(server, *(
                case.request(count * size, plan.seed)
                for case in (Case(columns=f"group:{size} {MAIN.columns}"), MAIN)))
            within(f"{count:,} groups of {size}", grouped, "one table", whole, 3)


def stored(plan: Plan) -> None:
    with running_server() as server:
        request = Case(stored="fit").request(1, plan.seed, server.url)
        one, eight = plan.stopwatch.side_by_side(server, request, MAIN.request(8, plan.seed))
    within("One row against a stored fit", one, "8 rows", eight, 2)


def scale(plan: Plan) -> None:
    small, large = (plan.stopwatch.time_and_memory(MAIN.request(rows, plan.seed))
                    for rows in (MILLION, 10 * MILLION))
    within("Ten million rows", large[0], "a million", small[0], 11)
    row("Their peak memory", mb(large[1]), "a million", mb(small[1]),
        f"{times(large[1] / small[1])} as much", verdict("11×", large[1] <= 11 * small[1]))


def headline(plan: Plan) -> None:
    """MATCH picks among the functions by name."""
    table("The targets", "Work", "Fiducia", "Beside", "Which takes", "Ratio", "Target")
    for measure in (load, ashr, floor, statsmodels, groups, stored, scale):
        if plan.wants(measure.__name__):
            measure(plan)


def posterior(plan: Plan) -> None:
    table("The default against `method=propagated`", "Rows", "Default", "Ratio", "Target",
          "With df", "Ratio", "Target")
    with running_server() as server:
        for rows in plan.sizes or [8, 50, 1000, 6000, MILLION]:
            most, cells = 3 if 8 < rows < MILLION else 1.5, []
            for case, limit in [(MAIN, most), (WITH_DF, 2 * most)]:
                ours, papers = plan.stopwatch.side_by_side(server, *(
                    each.request(rows, plan.seed)
                    for each in (case, replace(case, options="method=propagated"))))
                cells += [ms(ours), times(ours / papers),
                          verdict(f"{limit:g}×", ours <= limit * papers)]
            row(f"{rows:,}", *cells)


def targets(plan: Plan) -> None:
    headline(plan)
    posterior(plan)
    breadth.misses(plan)
