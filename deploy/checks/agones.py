"""agones.py SCHEMAS MANIFESTS CALLS: the manifests and the recorded sidecar calls agree with Agones."""

import json
import re
import sys
from pathlib import Path

import yaml
from schemas import require, validate


def check_call(call, apis):
    what = f"{call['method']} {call['path']}"
    matches = [
        (methods[call["method"].lower()], api["definitions"])
        for api in apis
        for path, methods in api["paths"].items()
        if re.fullmatch(re.sub(r"\{.*?\}", "[^/:]+", path), call["path"]) and call["method"].lower() in methods
    ]
    require(matches, f"the sidecar has no {what}")
    operation, definitions = matches[0]
    body = next((one for one in operation.get("parameters", []) if one["in"] == "body"), None)
    if body:
        # UpdateCounter's schema lists the body's own name as a required key of it.
        required = [key for key in body["schema"].get("required", []) if key != body["name"]]
        validate(what, call["body"], {**body["schema"], "required": required}, definitions)
    else:
        require(call["body"] is None, f"{what} takes no body")
    validate(f"the mock's reply to {what}", call["reply"], operation["responses"]["200"]["schema"], definitions)
    return operation["operationId"]


def main(schemas, manifests, calls):
    def schema(name):
        return json.loads((schemas / name).read_text())

    fleet, autoscaler, allocation = (
        yaml.safe_load((manifests / f"{name}.yaml").read_text()) for name in ("fleet", "autoscaler", "allocation")
    )
    validate("fleet.yaml", {"spec": fleet["spec"]}, schema("fleet.schema.json"))
    validate("autoscaler.yaml", {"spec": autoscaler["spec"]}, schema("fleetautoscaler.schema.json"))
    name = fleet["metadata"]["name"]
    require(autoscaler["spec"]["fleetName"] == name, "the autoscaler names another Fleet")
    for selector in allocation["spec"]["selectors"]:
        require(selector["matchLabels"]["agones.dev/fleet"] == name, "the allocation names another Fleet")

    calls = json.loads(calls.read_text())
    apis = [schema("sdk.swagger.json"), schema("beta.swagger.json")]
    used = {check_call(call, apis) for call in calls}
    expected = {"GetGameServer", "SetAnnotation", "Ready", "Health", "UpdateCounter", "Allocate", "Shutdown"}
    require(used == expected, f"the server called {sorted(used)}, not {sorted(expected)}")
    declared = fleet["spec"]["template"]["spec"]["counters"]
    for counter in {call["path"].rpartition("/")[2] for call in calls if "/counters/" in call["path"]}:
        require(counter in declared, f"the Fleet does not declare the counter {counter}")
    print(f"the Fleet, the autoscaler and {len(calls)} calls of {len(used)} kinds agree with Agones")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
