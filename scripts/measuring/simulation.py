"""The tables of the simulation by itself: its speed, and how fair its matches are."""

import re
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

from .manual import Table, clock, figure, span
from .programs import ROOT, MeasureError, numbers, release, run, server_report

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


def balance() -> Table:
    def league(flags: str, *more: str | Path) -> list[Any]:
        return list(server_report(f"league --seeds 100..200 {flags}", *more)["matches"])

    def idle_survives(flags: str) -> list[str]:
        with TemporaryDirectory() as folder:
            rules = Path(folder, "rules.toml")
            rules.write_text("victory.deadline_seconds = 301")
            matches = league(flags, "--rules", rules)
        out_at = [it["out_at_seconds"][it["seats"].index("idle")] for it in matches]
        survivors = sum(seconds is None or seconds > 300 for seconds in out_at)
        return [f"`{flags}`", "`idle` is still playing at 5:00", str(survivors)]

    usual, duel = league(""), "--teams 2 --ai hard --ai autopilot"
    lengths, wins = [it["seconds"] for it in usual], Counter(it["winner"] for it in usual)
    in_range = sum(900 <= seconds <= 1800 for seconds in lengths)
    spread = (
        f"{in_range}. The shortest is {clock(min(lengths))}, the median {clock(median(lengths))}."
    )
    winners = [it["seats"][it["winner"]] for it in league(duel) if it["winner"] is not None]
    return [
        ["Flags", "Aim", "Matches of 100"],
        ["none: four `normal`", "80% last 15 to 30 minutes", spread],
        ["", "at most 25% end on the clock", str(sum(it["ended_by"] == "clock" for it in usual))],
        ["", "no start wins over 35%", ", ".join(str(wins[team]) for team in range(4))],
        [f"`{duel}`", "`hard` wins 70%", str(winners.count("hard"))],
        idle_survives("--teams 2 --ai idle --ai normal"),
        idle_survives("--ai idle --ai normal --ai normal --ai normal"),
    ]


def blitz() -> Table:
    def league(*flags: str | Path) -> list[Any]:
        return list(server_report("league --preset blitz --seeds 100..200", *flags)["matches"])

    usual = league()
    lengths, wins = [it["seconds"] for it in usual], Counter(it["winner"] for it in usual)
    openings = (
        server_report(f"sim --preset blitz --seed {it} --ticks 1350") for it in range(100, 200)
    )
    late = [(it["planets_by_minute"][round(it["seconds"] / 90)], it["winner"]) for it in usual]
    led = [held.index(max(held)) == won for held, won in late if held.count(max(held)) == 1]
    with TemporaryDirectory() as folder:
        miser = Path(folder, "miser.toml")
        miser.write_text((ROOT / "server/sim/personalities/hard.toml").read_text() + "buys = []")
        duels = league("--teams", "2", "--ai", miser, "--ai", "hard")
    winners = [it["seats"][it["winner"]] for it in duels if it["winner"] is not None]
    return [
        ["Of 100 matches", "Aim", "Measured"],
        ["Last 5 to 8 minutes", "80", str(sum(300 <= it <= 480 for it in lengths))],
        ["Lose a ship by 0:45", "all", str(sum(it["deaths"] > 0 for it in openings))],
        ["Won from each start", "at most 35", ", ".join(str(wins[team]) for team in range(4))],
        ["Won by the sole leader at two thirds", "45 to 70%", f"{sum(led)} of {len(led)}"],
        [
            "Ships at the peak, median",
            "",
            figure(median(max(it["ships_by_minute"]) for it in usual)),
        ],
        [
            "Duels that `hard` loses to a `hard` that never buys",
            "at most 20",
            str(winners.count("miser")),
        ],
    ]
