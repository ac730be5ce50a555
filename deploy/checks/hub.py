"""hub.py SCHEMAS DEPLOY PROGRAMS CALL: the hub's files and its allocation agree with Agones."""

import json
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped, unused-ignore]
from schemas import require, validate

Json = dict[str, Any]


def check_call(call: Json, api: Json) -> None:
    require(call["path"] in api["paths"], f"the allocator has no {call['path']}")
    operation, definitions = api["paths"][call["path"]]["post"], api["definitions"]
    (body,) = operation["parameters"]
    validate("the allocation request", call["request"], body["schema"], definitions)
    reply = operation["responses"]["200"]["schema"]
    validate("the mock's allocation", call["response"], reply, definitions)


def settings(pod: Json) -> dict[str, str | None]:
    (container,) = pod["spec"]["containers"]
    return {variable["name"]: variable.get("value") for variable in container["env"]}


def check_names(what: str, variables: Iterable[str], program: Path) -> None:
    """A program only warns of a variable that it does not know."""
    manual = subprocess.check_output([program, "serve", "--help"], text=True)
    unknown = set(variables) - set(re.findall(r"MYRIAD_\w+", manual))
    require(not unknown, f"{what}: {program.name} does not read {sorted(unknown)}")


def check_cluster(fleet_schema: Json, folder: Path, programs: Path) -> None:
    fleet = yaml.safe_load((folder / "fleet.yaml").read_text())
    autoscaler = yaml.safe_load((folder / "autoscaler.yaml").read_text())
    workload, service = yaml.safe_load_all((folder / "hub.yaml").read_text())
    pod = workload["spec"]["template"]
    # The Fleet's schema holds Kubernetes' own for a pod.
    pod_schema = fleet_schema
    for key in ("spec", "template", "spec", "template"):
        pod_schema = pod_schema["properties"][key]
    validate("hub.yaml", pod, pod_schema)

    hub, server = settings(pod), settings(fleet["spec"]["template"]["spec"]["template"])
    check_names("hub.yaml", hub, programs / "myriad-hub")
    check_names("fleet.yaml", server, programs / "myriad-server")
    require(hub["MYRIAD_HUB_FLEET"] == fleet["metadata"]["name"], "the hub names another Fleet")
    url = f"https://{hub['MYRIAD_HUB_DOMAIN']}"
    require(server["MYRIAD_HUB"] == url, "the Fleet names another hub")
    most = autoscaler["spec"]["policy"]["buffer"]["maxReplicas"]
    rooms = int(hub["MYRIAD_HUB_MAX_ROOMS_PER_ADDRESS"] or 0)
    require(rooms >= most, f"the hub would refuse some of {most} servers behind one address")
    (relay,) = (port for port in service["spec"]["ports"] if port["protocol"] == "UDP")
    numbers = {str(relay["port"]), str(relay["targetPort"]), hub["MYRIAD_HUB_LISTEN"]}
    require(len(numbers) == 1, "the Service gives the relay's port another number")


def main(schemas: Path, deploy: Path, programs: Path, call: Path) -> None:
    api = json.loads((schemas / "allocation.swagger.json").read_text())
    check_call(json.loads(call.read_text()), api)
    fleet_schema = json.loads((schemas / "fleet.schema.json").read_text())
    check_cluster(fleet_schema, deploy / "agones", programs)
    compose = yaml.safe_load((deploy / "hub/compose.yaml").read_text())
    variables = compose["services"]["hub"]["environment"]
    check_names("hub/compose.yaml", variables, programs / "myriad-hub")
    print("the hub's pod and its allocation agree with Agones, and the Fleet with the hub")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
