"""The tables of the simulation's speed."""

import re
import sys
import time
from statistics import mean, median
from typing import Any

from .manual import Table, figure, span
from .programs import MeasureError, numbers, release, run, server_report

WARS = [
    ("$WAR --ships 200000", "6 ms, p99 12 ms, 250 MB"),
    ("$WAR --ships 200000 --threads 1", ""),
    ("$WAR --ships 1000000", "7 ms, p99 12 ms"),
    ("--preset epic --teams 32 --ships 1000000", "14 ms, p99 28 ms"),
    ("--preset classic --teams 128 --ships 1000000", "the same"),
    ("--preset galaxy --ships 1000000", "the same"),
    ("--preset classic --ships 50000 --brawl", "p99 33 ms"),
    ("--preset classic --teams 255 --ships 200000", "p99 33 ms"),
]
RATIOS = [
    ("$WAR --ships 1000000", "$WAR --ships 100000", "11"),
    ("--preset frontier --ships 100000", "--preset skirmish --ships 100000", "1.4"),
]
BENCHMARKS = {
    "The positions of about 10,000 courses; their quantised poses": (
        "course/position",
        "course/pose",
    ),
    "A tick of 200,000 ships, on one thread; on two": ("tick/war/1 threads", "tick/war/2 threads"),
    "A tick of a brawl of 50,000 in eight teams, on one thread; on two": (
        "tick/brawl/1 threads",
        "tick/brawl/2 threads",
    ),
    "Encoding a snapshot of 200,000 ships for nobody; for 256 viewers": (
        "snapshot/encode/0 viewers",
        "snapshot/encode/256 viewers",
    ),
    "Applying one snapshot of a 1 Mbit/s feed": ("snapshot/apply/1 Mbit",),
}


def ticks() -> Table:
    table = [["Flags", "Target", "Mean", "p99", "Memory", "In transit", "Shots, deaths a second"]]
    for flags, target in WARS:
        report = server_report(f"sim {flags}")
        times = [figure(report["tick_ms"][key], "ms") for key in ("mean", "p99")]
        memory, in_transit = figure(report["peak_rss_mb"], "MB", 3), report["in_transit_share"]
        noise = "; ".join(figure(report[key] * 30 / report["ticks"]) for key in ("shots", "deaths"))
        table.append([f"`{flags}`", target, *times, memory, f"{in_transit:.0%}", noise])
    return table


def bots() -> Table:
    def speed(runs: list[str], ai: str) -> tuple[float, list[Any]]:
        began = time.monotonic()
        reports = [server_report(f"{flags} --teams 2", "--ai", ai) for flags in runs]
        took = time.monotonic() - began
        matches = [match for report in reports for match in report.get("matches", [report])]
        if any(it["forfeits"] for it in matches):
            raise MeasureError(f"{ai} has forfeited")
        return sum(it.get("seconds") or it["ticks"] / 30 for it in matches) / took, matches

    def duels(name: str) -> tuple[float, float, float]:
        ai = f"exec:{sys.executable} -B bots/{name}" if name.endswith(".py") else name
        alone, _ = speed([f"sim --seed {seed} --threads 1" for seed in range(8)], ai)
        in_league, matches = speed(["league --seeds 0..8"], ai)
        return mean(count for it in matches for count in it["ships_by_minute"]), alone, in_league

    release("myriad-server")
    release("myriad-text")
    found = {name: duels(name) for name in ("normal", "forge.py", "big_fleet.py", "rush.py")}
    table = [["Both teams", "Ships, mean", "One duel", "A league"]]
    for name, (ships, *speeds) in found.items():
        against = zip(speeds, found["normal"][1:], strict=True)
        cells = (f"{figure(own)} ({figure(own / usual)})" for own, usual in against)
        table.append([f"`{name}`", figure(ships), *cells])
    return table


def ratios() -> Table:
    def tick_ms(flags: str) -> float:
        return float(server_report(f"sim {flags}")["tick_ms"]["mean"])

    table = [["Flags", "Against", "Ticks", "Target", "Ratio", "Of single pairs"]]
    for large, small, target in RATIOS:
        pairs = [(tick_ms(large), tick_ms(small)) for _ in range(5)]
        slow, quick = (median(times) for times in zip(*pairs, strict=True))
        times = f"{figure(slow, digits=3)} and {figure(quick, 'ms', 3)}"
        found = [figure(slow / quick, digits=3), span([a / b for a, b in pairs])]
        table.append([f"`{large}`", f"`{small}`", times, target, *found])
    return table


def benchmarks() -> Table:
    printed = run("cargo", "bench --locked -p myriad-server --bench hot_paths")

    def estimate(name: str) -> str:
        [[_, ms, _]] = numbers(re.escape(name) + r"\s+time:\s+\[@ @ @\]", printed)
        return figure(ms * 1e6, "ns") if ms < 0.001 else figure(ms, "ms")

    rows = [[what, "; ".join(map(estimate, names))] for what, names in BENCHMARKS.items()]
    return [["Benchmark", "Time"], *rows]
