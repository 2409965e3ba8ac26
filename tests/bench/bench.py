"""Times the real server over HTTP on seeded data, and prints Markdown tables."""

import argparse
import os
import re
from pathlib import Path

import breadth
import costs
import rivals
from report import Plan
from timing import Stopwatch

SECTIONS = {section.__name__: section for section in (
    costs.routes, rivals.load, rivals.statsmodels, rivals.r, costs.memory, costs.scale,
    costs.floor, breadth.sweep, breadth.cross)}
DEFAULT_SECTIONS = [name for name in SECTIONS if name != "cross"]


def describe_machine() -> str:
    model = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["unknown"]
    return f"{rivals.CPUS} CPUs ({model[0]}), load average {os.getloadavg()[0]:.1f} at the start"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", default=DEFAULT_SECTIONS,
                        help=f"any of {', '.join(SECTIONS)}; by default all but cross")
    parser.add_argument("--rows", type=lambda text: [int(size) for size in text.split(",")],
                        help="table sizes, with commas, for the sections that time several")
    parser.add_argument("--match", default="", help="time only the requests whose label matches")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=0.5, help="time to spend on each figure")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section {unknown.pop()}; there are {', '.join(SECTIONS)}")

    print(f"{describe_machine()}, seed {arguments.seed}.")
    plan = Plan(Stopwatch(arguments.seconds), arguments.seed, arguments.rows, arguments.match)
    for name in arguments.sections:
        SECTIONS[name](plan)


if __name__ == "__main__":
    main()
