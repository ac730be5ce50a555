"""The tables of the browser page and of the hub."""

import json
import os
import shlex
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from . import bad_link
from .manual import Table, figure
from .programs import ENVIRONMENT, ROOT, WAR, MeasureError, release, run

DIST = ROOT / "client/web/dist"
WAR_OF_50_000 = f"{WAR} --ships 50000 --spectator-delay 0"
QUIET_HUB = "--no-live-war --public-matches 0"
GUESTS = "--players 8 --spectators 248 --order-rate 240/min --warmup 15s --duration 60s"


def page() -> Table:
    run(ROOT / "scripts/build-web")
    packed = [sum(it.stat().st_size for it in DIST.rglob(f"*.{kind}")) for kind in ("gz", "br")]
    starts = _in_browser("start", "--autostart", round_trip_ms=50, mbit=10)
    war = _in_browser("war", "--autostart")
    if any(second["checksum_mismatches"] for second in war):
        raise MeasureError("the page's replica went wrong")

    def typical(key: str, unit: str = "") -> str:
        return figure(median(second[key] for second in war), unit)

    def acknowledged(tcp: str, *, at_hub: bool = False) -> str:
        player = _in_browser("orders", "", round_trip_ms=150, loss=0.02, tcp=tcp, at_hub=at_hub)
        cuts = quantiles(player["order_ack_ms"], n=100, method="inclusive")
        return f"{figure(cuts[49])}, {figure(cuts[98], 'ms')}"

    sizes = "; ".join(figure(it / 1e6, "MB") for it in packed)
    times = f"{figure(median(starts) / 1000)}, {figure(max(starts) / 1000, 's')}"
    lossy = "Order acknowledged at 150 ms and 2% loss, p50 and p99:"
    return [
        ["Figure", "Target", "Measured"],
        ["All of its files, in gzip; in Brotli", "≤ 1.5 MB", sizes],
        ["Click to a drawn war at 10 Mbit/s and 50 ms, median and slowest of 5", "≤ 3 s", times],
        ["Ships followed at 1 Mbit/s, median", "≥ 30,000", typical("ships_followed")],
        ["Main-thread CPU a frame before drawing, median", "≤ 4 ms", typical("frame_cpu_ms", "ms")],
        ["Frames a second, drawn in software", "", typical("frames_per_second")],
        [f"{lossy} a hub, by WebTransport", "≤ 220, 800 ms", acknowledged("cubic", at_hub=True)],
        ["The same by WebSocket, with BBR at both ends", "the same", acknowledged("bbr")],
        ["The same by WebSocket, with CUBIC at both ends", "the same", acknowledged("cubic")],
    ]


def hub() -> Table:
    direct, _ = _relayed("invite: ", "")
    table = [["256 guests", "Rate, median", "Hub's processor", "Hub's memory, from 30 s to the end",
              "Order acknowledged, median", "Added"]]  # fmt: skip
    table.append(["Direct", _rate(direct), "", "", figure(_ack(direct), "ms"), ""])
    for name, flags in (("Relayed over UDP", ""), ("Through WebSockets", "--websocket")):
        report, samples = _relayed("hub link: ", flags)
        (start, cpu_before, memory_before), (end, cpu, memory) = samples[30], samples[-3]
        cores = figure((cpu - cpu_before) / (end - start), "core")
        growth = f"{memory_before:.1f} to {memory:.1f} MB"
        added = f"{_ack(report) - _ack(direct):.1f} ms"
        table.append([name, _rate(report), cores, growth, figure(_ack(report), "ms"), added])
    return table


def _in_browser(
    what: str,
    flags: str,
    *,
    round_trip_ms: float = 0,
    loss: float = 0,
    mbit: float = 50,
    tcp: str = "cubic",
    at_hub: bool = False,
) -> Any:
    server, hub = (shlex.quote(str(release(it))) for it in ("myriad-server", "myriad-hub"))
    front = f"--listen {bad_link.NEAR}:7447 --page-dir {shlex.quote(str(DIST))}"
    serve = f"{server} serve --data-dir /run/server --threads 1 {WAR_OF_50_000} {flags}"
    if at_hub:
        behind = f"--listen 127.0.0.1:0 --no-web --hub http://{bad_link.NEAR}:7447"
        serve = f"{hub} serve --data-dir /run/hub {QUIET_HUB} {front} & {serve} {behind}"
    else:
        serve = f"{serve} {front}"
    program, *words = bad_link.launcher(round_trip_ms, loss, mbit, tcp, serve)
    return json.loads(run(program, more=[*words, "node", ROOT / "client/web/bench/page.js", what]))


def _relayed(label: str, flags: str) -> tuple[Any, list[tuple[float, float, float]]]:
    """A load test's report and, each second, the time and the hub's CPU seconds and megabytes."""
    hub_flags = f"{QUIET_HUB} --max-guests-per-address 512"
    with _serving("myriad-hub", hub_flags, "hub: ") as (hub, url), TemporaryDirectory() as folder:
        # A server on loopback offers the hub no direct way.
        server = f"{WAR_OF_50_000} --autostart --max-per-address 512 --hub {url}"
        with _serving("myriad-server", server, label) as (_, link):
            report, samples = Path(folder, "report.json"), []
            words = [link, "--json", str(report), *GUESTS.split(), *flags.split()]
            bots = subprocess.Popen([release("myriad-loadtest"), *words], env=ENVIRONMENT)
            while bots.poll() is None:
                samples.append((time.monotonic(), *_usage(hub.pid)))
                time.sleep(1)
            if bots.returncode != 0:
                raise MeasureError(f"the load test exited with {bots.returncode}")
            return json.loads(report.read_text("utf-8")), samples


@contextmanager
def _serving(name: str, flags: str, label: str) -> Iterator[tuple["subprocess.Popen[str]", str]]:
    """A program on loopback, with what it prints after `label`."""
    with TemporaryDirectory() as data:
        words = ["serve", "--listen", "127.0.0.1:0", "--data-dir", data, *flags.split()]
        quiet = {**ENVIRONMENT, "RUST_LOG": "error"}
        process = subprocess.Popen(
            [release(name), *words], env=quiet, stdout=subprocess.PIPE, text=True
        )
        try:
            printed = (it for it in process.stdout or [] if it.startswith(label))
            yield process, next(printed).removeprefix(label).strip()
        finally:
            process.terminate()
            process.wait()


def _usage(pid: int) -> tuple[float, float]:
    fields = Path(f"/proc/{pid}/stat").read_text("utf-8").rsplit(")", 1)[1].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def _rate(report: Any) -> str:
    return figure(report["wire_kbit_per_client"]["p50"], "kbit/s", 3)


def _ack(report: Any) -> float:
    return float(report["order_ack_ms"]["p50"])
