"""What the example bots share: asking the game things, and the loop of their turns.

A bot writes commands to its standard output and reads the answers from its standard input, as JSON
Lines. Print anything else to standard error. docs/bots.md is the manual.
"""

import gc
import json
import sys
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

# An observation is hundreds of small objects, and by default each would start a collection.
gc.set_threshold(50_000)


def ask(cmd: str, **fields: object) -> Json:
    """Give one command and return its answer. The events that come before it are skipped."""
    sys.stdout.write(json.dumps({"cmd": cmd, **fields}) + "\n")
    sys.stdout.flush()
    for line in sys.stdin.buffer:
        message: Json = json.loads(line)
        if message.get("answer"):
            return message
    sys.exit()


def turns(seconds: float = 1) -> Iterator[Json]:
    """Take a seat, then yield an observation every `seconds` until the match is over."""
    ask("sit")
    ask("ready")
    ask("wait", until="playing")
    while not (now := ask("observe"))["status"]["outcome"]:
        yield now
        ask("wait", seconds=seconds)


def send(sources: list[Json], target: Json, share: int = 100) -> None:
    """Send fighters from these planets or fleets, so that all arrive at once."""
    names = [source["name"] for source in sources]
    ask("send", to=target["name"], share=share, timing="together", **{"from": names})


def release_idle(now: Json) -> None:
    """Hand the fleets that have nothing left to do back to the autopilot."""
    idle = [f["name"] for f in now["fleets"] if f["mine"] and f["task"] == "holding"]
    if idle:
        ask("release", **{"from": idle})


def give_role(planets: list[Json], role: str) -> None:
    """Set the role of those of the planets that have another."""
    if others := [planet["name"] for planet in planets if planet["role"] != role]:
        ask("role", planets=others, role=role)


def mine(now: Json) -> list[Json]:
    return [planet for planet in now["planets"] if planet["mine"]]


def front(now: Json) -> list[Json]:
    """The planets that can be attacked, the worst defended first."""
    return sorted((planet for planet in now["planets"] if planet["front"]), key=defence)


def defence(planet: Json) -> int:
    return int(planet["enemies"]["strength"] + planet["turrets"]["strength"])


def garrison(planet: Json) -> int:
    return int(planet["garrison"]["strength"])
