"""The command line of `scripts/measure`."""

import argparse
import sys
from collections.abc import Callable

from . import audience, balance, clients, endurance, manual, simulation, storage, web, window
from .manual import Table
from .programs import ROOT, MeasureError

TABLES: dict[str, Callable[[], Table]] = {
    "simulation": simulation.ticks,
    "ratios": simulation.ratios,
    "benchmarks": simulation.benchmarks,
    "balance": balance.skirmish,
    "blitz": balance.blitz,
    "purchases": balance.purchases,
    "choices": balance.choices,
    "expert": balance.expert,
    "onslaught": balance.onslaught,
    "bots": simulation.bots,
    "host": clients.host,
    "clients": clients.load,
    "crowds": clients.crowds,
    "broadcasts": audience.broadcasts,
    "going-back": audience.going_back,
    "slow-clients": clients.slow_clients,
    "rejoining": clients.rejoining,
    "skirmish": clients.skirmish,
    "peers": clients.peers,
    "abuse": clients.abuse,
    "window": window.frames,
    "gpu": window.frames_on_a_gpu,
    "page": web.page,
    "hub": web.hub,
    "saves": storage.saves,
    "crashes": storage.crashes,
    "replays": storage.replays,
    "recording": storage.recording,
    "soak": endurance.soak,
}
#: One needs a GPU, and the other takes two hours.
ONLY_BY_NAME = ("gpu", "soak")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/measure",
        description="Measures the manual's figures, on Linux, and rewrites their tables. "
        "Leave the computer alone meanwhile: all of them take about an hour on two cores.",
    )
    parser.add_argument("tables", nargs="*", metavar="TABLE", help="default: all but gpu and soak")
    parser.add_argument("--list", action="store_true", help="name the tables, and measure none")
    args = parser.parse_args()
    for name in args.tables:
        if name not in TABLES:
            parser.error(f"there is no table {name!r}; choose from {', '.join(TABLES)}")

    # All are looked for first, so that no long run ends with nowhere to put its figures.
    names = args.tables or [name for name in TABLES if args.list or name not in ONLY_BY_NAME]
    pages = {name: manual.page_of(name, ROOT / "docs") for name in names}
    for name, page in pages.items():
        print(f"{name:14}{page.relative_to(ROOT)}", flush=True)
        if not args.list:
            table = TABLES[name]()
            print(manual.markdown(table), flush=True)
            manual.rewrite(page, name, table)


if __name__ == "__main__":
    try:
        main()
    except MeasureError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. The tables that were printed have been written.")
