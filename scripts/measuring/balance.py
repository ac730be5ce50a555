"""The tables of how matches go, on seeds that no figure was tuned on."""

import json
import sys
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from .manual import Table, clock, figure
from .programs import ROOT, release, server_report

SEEDS = range(200, 300)
ONSLAUGHT_SEEDS = range(300, 400)
DUEL = "--preset blitz --teams 2"
PURCHASES = ("develop", "starbase", "gate", "titan", "age", "levy")
DOCTRINES = {
    "Age II": ("salvage", "tithe", "colonists"),
    "Age III": ("drydocks", "raiders", "militia"),
    "Age IV": ("armada", "bastions", "mobilisation"),
}

Match = Mapping[str, Any]


@dataclass(frozen=True)
class Variant:
    """A built-in personality with some keys changed, seated under a name of its own."""

    name: str
    base: str
    changes: Mapping[str, object] = field(default_factory=dict)

    def write(self, folder: str) -> Path:
        keys = tomllib.loads((ROOT / f"server/sim/personalities/{self.base}.toml").read_text())
        file = Path(folder, f"{self.name}.toml")
        # These values are the same in JSON as in TOML.
        lines = (
            f"{key} = {json.dumps(value)}\n" for key, value in {**keys, **self.changes}.items()
        )
        file.write_text("".join(lines))
        return file


def league(
    flags: str = "", ais: Sequence[str | Variant] = (), rules: str = "", seeds: range = SEEDS
) -> list[Match]:
    with TemporaryDirectory() as folder:
        more: list[str | Path] = []
        for ai in ais:
            more += ["--ai", ai.write(folder) if isinstance(ai, Variant) else ai]
        if rules:
            Path(folder, "rules.toml").write_text(rules)
            more += ["--rules", Path(folder, "rules.toml")]
        report = server_report(f"league --seeds {seeds.start}..{seeds.stop} {flags}", *more)
    return list(report["matches"])


def wins(name: str, matches: Sequence[Match]) -> int:
    return sum(it["winner"] is not None and it["seats"][it["winner"]] == name for it in matches)


def lasting(matches: Sequence[Match], least_minutes: int, most_minutes: int) -> list[str]:
    lengths = [it["seconds"] for it in matches]
    within = sum(least_minutes * 60 <= it <= most_minutes * 60 for it in lengths)
    spread = (
        f"{within}. The shortest is {clock(min(lengths))}, the median {clock(median(lengths))}."
    )
    return [f"Last {least_minutes} to {most_minutes} minutes", "80", spread]


def fairness(matches: Sequence[Match]) -> Table:
    starts = Counter(it["winner"] for it in matches)
    late = [(it["planets_by_minute"][round(it["seconds"] / 90)], it["winner"]) for it in matches]
    led = [held.index(max(held)) == won for held, won in late if held.count(max(held)) == 1]
    return [
        ["Won from each start", "at most 35", ", ".join(str(starts[team]) for team in range(4))],
        ["Won by the sole leader at two thirds", "45 to 70%", f"{sum(led)} of {len(led)}"],
    ]


def peak(matches: Sequence[Match]) -> str:
    return figure(median(max(it["ships_by_minute"]) for it in matches))


def likely_wins(matches: Sequence[Match]) -> list[str]:
    won, lost = (sum(it["likely_wins"][end] for it in matches) for end in ("won", "lost"))
    share = f"{won / (won + lost):.0%} of {won + lost:,}"
    return ['Attacks marked "likely win" that won', "90%", share]


def skirmish() -> Table:
    usual = league()
    growth = median(max(it["ships_by_minute"]) / it["ships_by_minute"][4] for it in usual)
    opening = league(ais=["idle", *["normal"] * 3], rules="victory.deadline_seconds = 301")
    out_at = [it["out_at_seconds"][it["seats"].index("idle")] for it in opening]
    survivors = sum(seconds is None or seconds > 300 for seconds in out_at)
    return [
        ["Of 100 matches", "Aim", "Measured"],
        lasting(usual, 15, 30),
        ["End on the clock", "at most 25", str(sum(it["ended_by"] == "clock" for it in usual))],
        *fairness(usual),
        ["Ships at the peak, median", "50,000", peak(usual)],
        ["The same, against the ships at 4:00", "4 times", figure(growth, "times")],
        likely_wins(usual),
        ["An `idle` among three `normal` is still playing at 5:00", "all", str(survivors)],
    ]


def blitz() -> Table:
    usual = league("--preset blitz")
    openings = (server_report(f"sim --preset blitz --seed {it} --ticks 1350") for it in SEEDS)
    return [
        ["Of 100 matches", "Aim", "Measured"],
        lasting(usual, 5, 8),
        ["Lose a ship by 0:45", "all", str(sum(it["deaths"] > 0 for it in openings))],
        *fairness(usual),
        ["Ships at the peak, median", "", peak(usual)],
        likely_wins(usual),
    ]


def purchases() -> Table:
    def row(base: str, denied: Sequence[str], aim: str) -> list[str]:
        rival = Variant("denied", base, {"buys": [it for it in PURCHASES if it not in denied]})
        what = denied[0] if len(denied) == 1 else "anything"
        return [f"`{base}`", what, aim, str(wins(rival.name, league(DUEL, [rival, base])))]

    return [
        ["Both are", "One may not buy", "Aim", "Its wins of 100"],
        row("hard", PURCHASES, "at most 20"),
        *(row("expert", [it], "under 50") for it in PURCHASES),
    ]


def choices() -> Table:
    def rows(kind: str, siblings: Mapping[str, Mapping[str, object]]) -> Table:
        variants = [Variant(name, "hard", keys) for name, keys in siblings.items()]
        matches = [it for pair in combinations(variants, 2) for it in league(DUEL, pair)]

        def share(*names: str) -> float:
            played = [it for it in matches if set(names) <= set(it["seats"])]
            return wins(names[0], played) / len(played)

        def beaten(name: str) -> str:
            return ", ".join(it for it in siblings if it != name and share(name, it) > 0.5)

        return [[kind, name, f"{share(name):.0%}", beaten(name) or "none"] for name in siblings]

    roles = {it: {"role": it, "gives_roles": False} for it in ("forge", "fortress", "lab")}
    mixes = {it: {"mix": it, "counters": False} for it in ("swarm", "balanced", "heavy")}
    table = [["Choice", "Option", "Wins", "Beats"], *rows("Role", roles), *rows("Mix", mixes)]
    for age, doctrines in DOCTRINES.items():
        table += rows(age, {it: {"doctrines": [it]} for it in doctrines})
    return table


def expert() -> Table:
    release("myriad-text")
    rivals = {"hard": "hard"} | {
        bot: f"exec:{sys.executable} -B bots/{bot}"
        for bot in ("forge.py", "big_fleet.py", "rush.py")
    }
    return [["Against", "Aim", "Wins of 100"]] + [
        [
            f"`{name}`",
            "75" if name == "hard" else "85",
            str(wins("expert", league(DUEL, ["expert", ai]))),
        ]
        for name, ai in rivals.items()
    ]


def onslaught() -> Table:
    def row(ai: str, aim: str) -> list[str]:
        # The waves go on after the queen, long after the result is known.
        matches = league(f"--preset onslaught --ticks {14 * 60 * 30}", [ai], seeds=ONSLAUGHT_SEEDS)
        won = sum(bool(it["onslaught"]["queen_slain_at_seconds"]) for it in matches)
        lost = [it["seconds"] for it in matches if it["ended_by"] and it["winner"] is None]
        fall = (
            f"{clock(median(lost))}, from {clock(min(lost))} to {clock(max(lost))}" if lost else ""
        )
        return [f"`{ai}`", aim, str(won), str(len(lost)), fall]

    return [
        ["Seats", "Aim", "Won of 100", "Lost", "Those fall at"],
        row("idle", "Fall before 6:00"),
        row("normal", "Usually lose, late"),
        row("expert", "Usually win"),
    ]
