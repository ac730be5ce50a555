"""dashboard.py DASHBOARD ADDRESS: every query of the dashboard has an answer from that Prometheus."""

import json
import math
import re
import sys
import time
import urllib.parse
import urllib.request

PATIENCE_SECONDS = 60


def has_answer(address, query):
    query = query.replace("$instance", ".*").replace("$__rate_interval", "1m")
    url = f"http://{address}/api/v1/query?" + urllib.parse.urlencode({"query": query})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(url, timeout=PATIENCE_SECONDS) as reply:
        series = json.load(reply)["data"]["result"]
    return any(math.isfinite(float(one["value"][1])) for one in series)


def main(dashboard, address):
    with open(dashboard, encoding="utf-8") as file:
        text = file.read()
    queries = [target["expr"] for panel in json.loads(text)["panels"] for target in panel["targets"]]
    metrics = sorted(set(re.findall(r"myriad_\w+", text)))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while silent := [query for query in metrics + queries if not has_answer(address, query)]:
        if time.monotonic() > deadline:
            sys.exit("Prometheus has nothing for:\n" + "\n".join(silent))
        time.sleep(2)
    print(f"Prometheus has all {len(metrics)} metrics, and answers all {len(queries)} queries")


if __name__ == "__main__":
    main(*sys.argv[1:])
