"""The tables of broadcasts, rewinds and playing on."""

import json
import socket
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import ProxyHandler, build_opener

from .manual import Table, figure
from .programs import WAR, numbers, release, run, serving, usage

HOST = f"{WAR} --ships 200000 --seed 1 --autostart"
BROADCAST = "--threads 1 --max-spectators 1100 --max-per-address 1100"
WARMUP_SECONDS, SECONDS = 15, 30
LONG_SKIRMISH = "--preset skirmish --ships 9000 --seed 1 --ticks 54000"


@dataclass
class Cost:
    """What a tree of broadcasts cost while bots watched at its end."""

    report: Any
    host_kbit: float
    #: The host's first.
    cores: list[float]


def broadcasts() -> Table:
    table = [
        [
            "Viewers",
            "Broadcasts on the way",
            "Host's upload",
            "Cores: host, then each broadcast",
            "Lowest rate",
            "Snapshot age, p50 and p99",
            "Checksums: wrong, of all",
        ]
    ]
    for full, light, levels in ((1, 0, 0), (1, 0, 1), (1, 0, 2), (50, 450, 2), (8, 992, 1)):
        cost = _watch(f"--spectators {full} --light {light}", levels)
        groups = [cost.report, cost.report["light"]] if light else [cost.report]
        age = cost.report["snapshot_age_ms"]
        table.append(
            [
                f"{full} and {light} light" if light else str(full),
                str(levels),
                figure(cost.host_kbit, "kbit/s", 3),
                ", ".join(figure(it) for it in cost.cores),
                figure(min(it["wire_kbit_per_client"]["min"] for it in groups), "kbit/s", 3),
                f"{figure(age['p50'])}, {figure(age['p99'], 'ms')}",
                f"{cost.report['checksum_mismatches']} of {cost.report['checksums_verified']:,}",
            ]
        )
    return table


def going_back() -> Table:
    def row(what: str, target: str, printed: str) -> list[str]:
        [times] = numbers("median @, longest @", printed)
        return [what, target, *(figure(it / 1000, "s") for it in times)]

    table = [["From the request to the picture", "Target", "Median", "Longest"]]
    for flags in ("--preset skirmish --ships 50000", "$WAR --ships 200000"):
        words = f"{flags.replace('$WAR', WAR)} --seed 1 --autostart"
        with serving("myriad-server", words, "invite: ") as (_, [invite]):
            timer = release("rewind_cost")
            time.sleep(45)
            table.append(row(f"A live rewind of `{flags}`", "1 s", run(timer, invite)))
    with TemporaryDirectory() as folder:
        run(release("replay_cost"), LONG_SKIRMISH, [folder])
        printed = run(release("play_on_cost"), more=list(Path(folder).glob("*-replay")))
    return [*table, row(f"Playing on in `{LONG_SKIRMISH}`", "5 s", printed)]


def _watch(bots: str, levels: int) -> Cost:
    tester = release("myriad-loadtest")
    with _tree(levels) as (pids, invite, metrics), TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        flags = f"{invite} {bots} --warmup {WARMUP_SECONDS}s --duration {SECONDS}s --json {report}"
        with ThreadPoolExecutor(1) as pool:
            test = pool.submit(run, tester, f"{flags} --max-lag 2s")
            time.sleep(WARMUP_SECONDS)
            before = [_sent_bytes(metrics), *(usage(pid)[0] for pid in pids)]
            time.sleep(SECONDS - 1)
            after = [_sent_bytes(metrics), *(usage(pid)[0] for pid in pids)]
            test.result()
        sent, *cores = ((b - a) / (SECONDS - 1) for a, b in zip(before, after, strict=True))
        return Cost(json.loads(report.read_text("utf-8")), sent * 8 / 1000, cores)


@contextmanager
def _tree(levels: int) -> Iterator[tuple[list[int], str, str]]:
    """The processes, the last one's invite, and the URL of the host's metrics."""
    labels = ("invite: ", "feed: ")
    with ExitStack() as stack:
        with socket.create_server(("127.0.0.1", 0)) as free:
            metrics = f"127.0.0.1:{free.getsockname()[1]}"
        host = serving("myriad-server", f"{HOST} --metrics {metrics}", *labels)
        process, [invite, feed] = stack.enter_context(host)
        pids = [process.pid]
        for _ in range(levels):
            level = serving("myriad-server", f"{feed} {BROADCAST}", *labels, command="broadcast")
            process, [invite, feed] = stack.enter_context(level)
            pids.append(process.pid)
        yield pids, invite, f"http://{metrics}/metrics"


def _sent_bytes(url: str) -> float:
    with build_opener(ProxyHandler({})).open(url) as answer:
        return numbers("\nmyriad_sent_bytes_total #", answer.read().decode())[0][0]
