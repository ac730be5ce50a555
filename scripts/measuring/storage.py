"""The tables of saves, crashes and replays."""

import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from .manual import Table, clock, figure, span
from .programs import ENVIRONMENT, WAR, MeasureError, numbers, release, run

SAVING = f"serve --autostart --listen 127.0.0.1:0 {WAR} --seed 1 --save-interval 3"
LARGE_WAR = "$WAR --ships 200000 --seed 1 --ticks 3000 --compare"
RECORDED = [
    *((f"--preset skirmish --teams 4 --seed {seed}") for seed in (1, 2, 3)),
    "--preset skirmish --ships 9000 --seed 1 --ticks 54000",
    LARGE_WAR,
]


def saves() -> Table:
    wars = ["--ships 200000", "--ships 200000 --replay-quota-mb 0", "--ships 1000000"]
    columns = [_saves_of(flags) for flags in wars]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    return [["", *(f"`{flags}`" for flags in wars)], *rows]


def _saves_of(flags: str) -> dict[str, str]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        with _serving(folder, flags) as server:
            time.sleep(30)
            stopping = time.monotonic()
            server.terminate()
            if server.wait() != 0:
                raise MeasureError(f"the server's stop failed:\n{(folder / 'log').read_text()}")
            stop_seconds = time.monotonic() - stopping
        events = map(json.loads, (folder / "log").read_text("utf-8").splitlines())
        saved = [event for event in events if event["message"] == "saved"]
        starting = time.monotonic()
        with _serving(folder, flags):
            resume_seconds = time.monotonic() - starting
    # The first comes before the match's first tick, and the last after its last.
    stalls = [event["stall_us"] / 1000 for event in saved[1:-1]]
    return {
        "The tick's delay": f"median {figure(median(stalls), 'ms')}, at most {figure(max(stalls))}",
        "Encoding and writing": span([event["write_ms"] / 1000 for event in saved], "s"),
        "Size": span([event["bytes"] / 1e6 for event in saved], "MB"),
        "From SIGTERM to the exit": figure(stop_seconds, "s"),
        "From the next start to the invite": figure(resume_seconds, "s"),
    }


def crashes() -> Table:
    server = release("myriad-server")
    printed = run(release("crash_cost"), more=[server])
    [[p50, p99]] = numbers(r"acknowledged in @ \(median\) and @", printed)
    waits = [ms / 1000 for [ms] in numbers("were back @ after", printed)]
    trial = run("scripts/kill-trial", more=["--server", server])
    [[kills, cut, loss]] = numbers("# kills, # in mid-write, worst loss # s", trial)
    return [
        ["Figure", "Target", "Measured"],
        ["An order's answer on loopback, p50 and p99", "", f"{figure(p50)}, {figure(p99, 'ms')}"],
        [f"256 clients are back after `kill -9`, in {len(waits)} tries", "3 s", span(waits, "s")],
        [
            f"The most game time lost in {kills:.0f} kills, {cut:.0f} in mid-write",
            "1 s",
            f"{loss} s",
        ],
    ]


def replays() -> Table:
    table = [["Flags", "Length", "Size", "Thinnest sample", "Longest seek"]]
    for flags in RECORDED:
        printed = _record(flags)
        [[megabytes, seconds, one_in]] = numbers("# MB for # s\n1 ship in #", printed)
        [[seek]] = numbers("longest @", printed)
        sample = "every ship" if one_in == 1 else f"1 in {one_in:.0f}"
        table.append(
            [f"`{flags}`", clock(seconds), figure(megabytes, "MB"), sample, figure(seek, "ms")]
        )
    return table


def recording() -> Table:
    def medians(when: str) -> list[str]:
        lines = [f"feeds, {how}, {when}: min @, median @" for how in ("unrecorded", "recorded")]
        return [figure(numbers(line, _record(LARGE_WAR))[0][1], "ms") for line in lines]

    return [
        ["The feeds' median time on a tick, at 200,000 ships", "Unrecorded", "Recorded"],
        ["A snapshot, on every third tick", *medians("per snapshot")],
        ["The end of a chunk, which encodes a full state", *medians("at a chunk's end")],
    ]


@cache
def _record(flags: str) -> str:
    with TemporaryDirectory() as folder:
        printed = run(release("replay_cost"), flags, [folder])
        return printed + run(release("replay_seeks"), more=list(Path(folder).glob("*-replay")))


@contextmanager
def _serving(folder: Path, war: str) -> Iterator[subprocess.Popen[bytes]]:
    """A server that has printed its invite."""
    flags = [
        *SAVING.split(),
        *war.split(),
        "--log-format",
        "json",
        "--data-dir",
        str(folder / "data"),
    ]
    environment = ENVIRONMENT | {"RUST_LOG": "info,myriad_server::save=debug"}
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(
            [release("myriad-server"), *flags], env=environment, stdout=subprocess.PIPE, stderr=log
        ) as server,
    ):
        try:
            if not (server.stdout and server.stdout.readline()):
                raise MeasureError(f"the server did not start:\n{(folder / 'log').read_text()}")
            yield server
        finally:
            server.kill()
