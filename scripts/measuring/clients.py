"""The tables of a server with clients on it."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .manual import Table, clock, figure
from .programs import numbers, release, run

CROWD = "--ships 200000 --players 8 --spectators 248 --duration 60s"
SMALL = "--ships 50000 --spectators 16"
FEW = "--ships 200000 --players 8 --spectators 8 --duration 60s"
FAR = "--latency 150ms --loss 2%"
LOSSY = "--latency 150ms --loss 10%"
THOUSAND = "--spectators 8 --light 992"
CROWDS = [
    (
        "--preset galaxy --ships 1000000"
        " --players 8 --light-players 120 --spectators 4 --light 124",
        "Speed 1, orders 100 ms",
    ),
    (f"$WAR --ships 200000 {THOUSAND}", "900 kbit/s, 1 core"),
    (f"$WAR --ships 1000000 {THOUSAND}", "Speed 1"),
]


def host() -> Table:
    table = [["Ships", "Clients", "Processor", "Memory, with the bots'", "Upload to each"]]
    for ships, flags in (("50,000", SMALL), ("200,000", FEW), ("200,000", CROWD)):
        report = _war(flags)
        cores, rate = figure(report["server_cores"], "core"), _rate(report, "max")
        table.append([ships, str(report["connected"]), cores, _memory(report), rate])
    return table


def load() -> Table:
    crowd, small, far = _war(CROWD), _war(SMALL), _war(f"{FEW} {FAR}")
    lossy = _war(f"{FEW} {LOSSY}")
    joining = "Joining, to the strategic state and a sample of every zone, slowest"
    bots = figure(crowd["generator_cores"], "cores")
    ticks = f"Tick with snapshots, p50 and p99, while the bots take {bots}"
    acknowledged = _p50_and_p99(far["order_ack_ms"])
    return [
        ["Flags", "Figure", "Target", "Measured"],
        [f"`{CROWD}`", "Rate, highest", "≤ 1 Mbit/s", _rate(crowd, "max")],
        ["", "Ships followed, median", "≥ 10,000", figure(crowd["ships_followed"]["p50"])],
        ["", joining, "≤ 1 s", figure(crowd["join_sampled_ms"]["max"] / 1000, "s")],
        ["", ticks, "", _p50_and_p99(crowd["server_tick_ms"])],
        [f"`{SMALL}`", "Ships followed, median", "≥ 3,000", figure(small["ships_followed"]["p50"])],
        [f"`{FEW} {FAR}`", "Order acknowledged, p50 and p99", "≤ 200, 500 ms", acknowledged],
        ["", "Snapshot age, p99", "≤ 500 ms", _p99(far["snapshot_age_ms"])],
        ["", "Share of the budget delivered", "≥ 85%", f"{far['budget_share']['p50']:.0%}"],
        [f"`{FEW} {LOSSY}`", "Order acknowledged, p99", "≤ 500 ms", _p99(lossy["order_ack_ms"])],
        ["", "Snapshot age, p99", "≤ 500 ms", _p99(lossy["snapshot_age_ms"])],
    ]


def crowds() -> Table:
    table = [["Flags", "Target", "Speed", "Cores: server, bots", "Lowest rate", "Orders, p99"]]
    for flags, target in CROWDS:
        report = _load_test(f"{flags} --warmup 15s --duration 30s")
        groups = (report, report["light"])
        cores = ", ".join(
            figure(report[key], digits=3) for key in ("server_cores", "generator_cores")
        )
        rate = figure(min(it["wire_kbit_per_client"]["min"] for it in groups), "kbit/s", 3)
        waits = [it["order_ack_ms"]["p99"] for it in groups if it["order_ack_ms"].get("p99")]
        orders = figure(max(waits), "ms") if waits else ""
        table.append([f"`{flags}`", target, figure(report["server_speed"]), cores, rate, orders])
    return table


def slow_clients() -> Table:
    mixed = _war(f"{FEW} --slow 1 --stalled 1")
    groups = [_war(FEW), mixed, mixed["slow"]]
    return [
        ["", "16 healthy bots", "The same, with `--slow 1 --stalled 1`", "The bot at 64 kbit/s"],
        ["Rate, median", *(_rate(it, "p50") for it in groups)],
        ["Ships followed, median", *(figure(it["ships_followed"]["p50"]) for it in groups)],
        ["Snapshot age, p50 and p99", *(_p50_and_p99(it["snapshot_age_ms"]) for it in groups)],
        [
            "Order acknowledged, p50 and p99",
            *(_p50_and_p99(it["order_ack_ms"]) for it in groups[:2]),
            "",
        ],
        ["Peak memory of server and bots", *(_memory(it) for it in groups[:2]), ""],
    ]


def rejoining() -> Table:
    flags = "--preset skirmish --ships 11000 --players 4 --spectators 4 --warmup 5s"
    table = [["Link", "Joining, to a sample of every zone", "From the break to the next snapshot"]]
    for name, link in (("Loopback", ""), (f"`{FAR}`", FAR)):
        report = _load_test(f"{flags} --duration 20s --reconnect-at 10s {link}")
        waits = [report["join_sampled_ms"], report["rejoin_ms"]]
        table.append(
            [name, *(f"median {it['p50']:.0f} ms, at most {it['max']:.0f}" for it in waits)]
        )
    return table


def skirmish() -> Table:
    printed = run(release("whole_match"))
    [[seconds, ships]] = numbers("# s, up to # ships", printed)
    viewers = numbers("# kbit/s; every ship in # of # snapshots, and never under #%", printed)
    table = [["Budget", "Match", "Mean rate", "Snapshots with every ship", "Fewest ships held"]]
    for budget, (kbit, whole, taken, least) in zip(("1 Mbit/s", "None"), viewers, strict=True):
        match, complete = (
            f"{clock(seconds)}, up to {ships:,.0f} ships",
            f"{whole:,.0f} of {taken:,.0f}",
        )
        table.append([budget, match, f"{kbit:.0f} kbit/s", complete, f"{least:.0f}%"])
    return table


def peers() -> Table:
    printed = run("cargo", "run --release --locked --manifest-path tests/peers/Cargo.toml")
    names = ["Myriad", "replicon, positions", "replicon, courses"]
    runs = [numbers(rf"(?m)^{name} +# +# +# ", printed) for name in names]
    mbit = [rows[0][1] for rows in runs]
    slope = [(rows[-1][2] - rows[0][2]) / (rows[-1][0] - rows[0][0]) for rows in runs]

    def ratios(costs: list[float], targets: tuple[str, str]) -> list[str]:
        against = zip(costs[1:], targets, strict=True)
        return ["", *(f"1/{figure(cost / costs[0])}{target}" for cost, target in against)]

    return [
        ["", *names],
        ["Mbit/s a client", *(figure(it, digits=3) for it in mbit)],
        *(
            [f"CPU with {rows[0][0]:.0f} of them", *(figure(row[2], "ms") for row in rows)]
            for rows in zip(*runs, strict=True)
        ),
        ["CPU for one more", *(figure(it, "ms") for it in slope)],
        ["Myriad's bytes against it", *ratios(mbit, (" (target 1/20)", ""))],
        [
            "Myriad's CPU for one more against it",
            *ratios(slope, (" (target 1/100)", " (target 1/10)")),
        ],
    ]


def abuse() -> Table:
    printed = run(release("nuisance"), more=[release("myriad-server"), "20"])
    return [line.strip("| ").split(" | ") for line in printed.splitlines() if "---" not in line]


def _war(flags: str) -> Any:
    return _load_test(f"$WAR --warmup 10s {flags}")


@cache
def _load_test(flags: str) -> Any:
    """A test that does not pass exits with an error, so its figures never reach the manual."""
    with TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        run(release("myriad-loadtest"), f"--local {flags}", ["--json", report])
        return json.loads(report.read_text("utf-8"))


def _rate(report: Any, key: str) -> str:
    return figure(report["wire_kbit_per_client"][key], "kbit/s", 3)


def _memory(report: Any) -> str:
    return figure(max(second["process_rss_mb"] for second in report["timeline"]), "MB")


def _p99(times: Any) -> str:
    return figure(times["p99"], "ms", 3)


def _p50_and_p99(times: Any) -> str:
    return f"{figure(times['p50'])}, {figure(times['p99'], 'ms')}"
