"""Times the real server over HTTP on seeded data, and prints Markdown tables."""

import argparse
import os
import re
from pathlib import Path

import breadth
import costs
import rivals
import targets
from report import Plan
from timing import Stopwatch

SECTIONS = {section.__name__: section for section in (
    targets.targets, targets.headline, targets.posterior, breadth.sweep, breadth.cross,
    costs.routes, costs.baseline, costs.memory, rivals.statsmodels, rivals.r)}


def describe_machine() -> str:
    model = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["unknown"]
    cpus = len(os.sched_getaffinity(0))
    return f"{cpus} CPUs ({model[0]}), load average {os.getloadavg()[0]:.1f} at the start"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", default=["targets"],
                        help=f"any of {', '.join(SECTIONS)}; by default targets")
    parser.add_argument("--rows", type=lambda text: [int(size) for size in text.split(",")],
                        help="table sizes, with commas, for the sections that time several")
    parser.add_argument("--match", default="", help="time only the requests whose label matches")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=0.5, help="time to spend on each figure")
    parser.add_argument("--clock", choices=["wall", "cpu"], default="wall",
                        help="cpu counts the server's CPU time where it is compared with itself")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section {unknown.pop()}; there are {', '.join(SECTIONS)}")

    print(f"{describe_machine()}, seed {arguments.seed}, {arguments.clock} clock.")
    stopwatch = Stopwatch(arguments.seconds, arguments.clock == "cpu")
    plan = Plan(stopwatch, arguments.seed, arguments.rows, arguments.match)
    for name in arguments.sections:
        SECTIONS[name](plan)


if __name__ == "__main__":
    main()
