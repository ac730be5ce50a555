"""Forge everywhere, grab the neutral planets, and attack wherever the odds are two to one."""

from myriad import defence, front, garrison, give_role, mine, release_idle, send, turns

ODDS = 2

for now in turns():
    give_role(mine(now), "forge")
    release_idle(now)
    busy = [fleet for fleet in now["fleets"] if fleet["mine"] and fleet["task"] != "holding"]
    aimed_at = {(fleet["onward"] or [fleet["planet"]])[-1] for fleet in busy}
    for target in front(now):
        beside = [p for p in mine(now) if p["name"] in target["lanes"] and garrison(p)]
        if target["name"] in aimed_at or not beside:
            continue
        if not target["owner"] and not defence(target):
            send([max(beside, key=garrison)], target, share=25)
            break
        if sum(map(garrison, beside)) >= ODDS * defence(target):
            send(beside, target)
            break
