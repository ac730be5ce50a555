"""An early rush: cheap fighters, all sent towards the nearest rival from the first second."""

from math import dist

from myriad import Json, ask, front, garrison, give_role, mine, send, turns


def distance(planet: Json, others: list[Json]) -> float:
    return min(dist(planet["position"], other["position"]) for other in others)


for now in turns():
    if now["status"]["mix"] != "swarm":
        ask("mix", mix="swarm")
        ask("autopilot", defence=False)
    give_role(mine(now), "forge")
    rivals = [planet for planet in now["planets"] if planet["owner"] and not planet["mine"]]
    # Ships set off in packs, because single ones are shot down one by one.
    packs = [planet for planet in mine(now) if garrison(planet) >= 30]
    if rivals and packs and front(now):
        send(packs, min(front(now), key=lambda planet: distance(planet, rivals)))
