#!/usr/bin/python3
"""Draws each solver's cost against its size, from the output of `fluxarium bench --json`.

Needs Debian's python3-matplotlib. Several reports may be given, as of `bench fdtd` and `bench sph`.
"""

import argparse
import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

Case = dict[str, float]


@dataclass(frozen=True)
class Panel:
    title: str
    size: str
    size_label: str
    cost: str
    cost_label: str
    curves: dict[str, str]  # A pattern of the cases' names, by label.


PANELS = (
    Panel("Waves", "cells", "cells", "microseconds_per_step", "µs a step", {"2-D": r"fdtd-\d+", "3-D": r"fdtd-3d-\d+"}),
    Panel("Water", "particles", "particles", "microseconds_per_step", "µs a step", {"": r"sph-(small|\d+[km])"}),
    Panel("Reservoirs", "cells", "cells", "seconds", "s for 360 days", {"": r"reservoir-\d+[km]"}),
    Panel("Voxel maps", "voxels", "known voxels", "milliseconds_per_frame", "ms a frame", {"": r"mapping-office-.*"}),
)


def draw(axes: Axes, panel: Panel, cases: dict[str, Case]) -> None:
    for label, pattern in panel.curves.items():
        points = sorted(
            (case[panel.size], case[panel.cost]) for name, case in cases.items() if re.fullmatch(pattern, name)
        )
        if len(points) < 2:
            sys.exit(f"The reports have fewer than two cases like {pattern}.")
        sizes, costs = zip(*points, strict=True)
        (line,) = axes.loglog(sizes, costs, "o-", label=label)
        in_proportion = [costs[-1] * size / sizes[-1] for size in sizes]
        axes.loglog(sizes, in_proportion, ":", color=line.get_color())
    axes.set(title=panel.title, xlabel=panel.size_label, ylabel=panel.cost_label)
    axes.grid(alpha=0.3)
    if len(panel.curves) > 1:
        axes.legend(frameon=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent / "docs/images/scaling.png")
    arguments = parser.parse_args()
    cases = {case["name"]: case for path in arguments.reports for case in json.loads(path.read_text())["cases"]}
    figure = Figure(figsize=(12, 3.2), layout="constrained")
    for axes, panel in zip(figure.subplots(1, len(PANELS)), PANELS, strict=True):
        draw(axes, panel, cases)
    figure.savefig(arguments.out, dpi=110)


if __name__ == "__main__":
    main()
