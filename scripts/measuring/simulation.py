"""The tables of the simulation's speed."""

import re
import sys
import time
from statistics import mean
from typing import Any

from .manual import Table, figure, span
from .programs import MeasureError, numbers, release, run, server_report

WARS = [
    ("$WAR --ships 200000", "6 ms, p99 12 ms, 250 MB"),
    ("$WAR --ships 200000 --threads 1", ""),
    ("$WAR --ships 100000", ""),
    ("$WAR --ships 1000000", "33 ms, and 13 times the row above"),
    ("--preset classic --ships 50000 --brawl", "p99 33 ms"),
    ("--preset classic --teams 255 --ships 200000", "p99 33 ms"),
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
    table = [["Flags", "Target", "Mean", "p99", "Memory", "In transit", "Deaths a second"]]
    for flags, target in WARS:
        report = server_report(f"sim {flags}")
        times = [figure(report["tick_ms"][key], "ms") for key in ("mean", "p99")]
        memory, in_transit = figure(report["peak_rss_mb"], "MB", 3), report["in_transit_share"]
        deaths = figure(report["deaths"] * 30 / report["ticks"])
        table.append([f"`{flags}`", target, *times, memory, f"{in_transit:.0%}", deaths])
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


def frontier() -> Table:
    def tick_ms(preset: str, threads: int) -> float:
        report = server_report(f"sim --preset {preset} --ships 100000 --threads {threads}")
        return float(report["tick_ms"]["mean"])

    table = [["Threads", "`skirmish`", "`frontier`", "Ratio", "Of single pairs"]]
    for threads in (2, 1):
        pairs = [(tick_ms("skirmish", threads), tick_ms("frontier", threads)) for _ in range(5)]
        plain, full = (mean(times) for times in zip(*pairs, strict=True))
        means = [figure(plain, "ms", 3), figure(full, "ms", 3), figure(full / plain, digits=3)]
        table.append([str(threads), *means, span([full / plain for plain, full in pairs])])
    return table


def benchmarks() -> Table:
    printed = run("cargo", "bench --locked -p myriad-server --bench hot_paths")

    def estimate(name: str) -> str:
        [[_, ms, _]] = numbers(re.escape(name) + r"\s+time:\s+\[@ @ @\]", printed)
        return figure(ms * 1e6, "ns") if ms < 0.001 else figure(ms, "ms")

    rows = [[what, "; ".join(map(estimate, names))] for what, names in BENCHMARKS.items()]
    return [["Benchmark", "Time"], *rows]
