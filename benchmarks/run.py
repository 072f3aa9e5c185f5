"""Time every feature through each interface, and write the tables in docs/results.md.

    python benchmarks/run.py DATA WORK [SECTION...] [--peer PYTHON]

DATA has ud/ with EWT and GUM. WORK keeps the stores that later sections use, and needs 20 GB for `scale`. With no
SECTION, all run, which takes over an hour on two cores. For PYTHON, see peer.py; without it, `peers` is left out.
"""

import argparse
import os
import re
from pathlib import Path

from timing import asking, augmenting, building, features, importing
from timing.bench import Bench

PAGE = Path(__file__).parents[1] / "docs" / "results.md"
SECTIONS = {
    "building": building.building,
    "asking": asking.asking,
    "features": features.features,
    "importing": importing.importing,
    "peers": augmenting.peers,
    "rows": augmenting.rows,
    "scale": building.scale,
    "asking-at-scale": asking.at_scale,
}

if __name__ == "__main__":
    command = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for folder in ("data", "work"):
        command.add_argument(folder, type=Path)
    command.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    command.add_argument("--peer")
    given = command.parse_intermixed_args()
    os.environ.pop("KGCOMP_NEO4J_URI", None)
    given.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(given.data.resolve(), given.work.resolve(), given.peer)
    for name in given.sections or [name for name in SECTIONS if name != "peers" or given.peer]:
        print(text := SECTIONS[name](bench), flush=True)
        before, marker, _, end, after = re.split(f"(<!-- /?{name} -->)", PAGE.read_text(encoding="utf-8"))
        PAGE.write_text(f"{before}{marker}\n{text}\n{end}{after}", encoding="utf-8")
