"""A worker command that makes the simulator pass for a GPU, for tests on machines with none.

Usage: pretend_gpu.py FOLDER LABRUN WORD...

It adds each file's last line to FOLDER/measured. That line says what happens:
  // speeds 50 40   The first measurement gives 50%, and all later ones 40%.
  // waits          It takes until FOLDER/go is there.
  // dies           The first worker to get it ends.
"""

import base64
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

NAME = "Pretend GPU"
HEARTBEAT = '{"format": 1, "step": ""}'
folder = Path(sys.argv[1])
worker = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def answer_to(request: dict[str, Any]) -> dict[str, Any]:
    print(json.dumps(request), file=worker.stdin, flush=True)
    replies = (json.loads(line) for line in worker.stdout if line.strip())
    return next(reply["answer"] for reply in replies if "answer" in reply)


def measure(request: dict[str, Any]) -> dict[str, Any]:
    order = base64.b64decode(request["sources"][""]).decode().splitlines()[-1]
    with (folder / "measured").open("a") as log:
        print(order, file=log)
    earlier = (folder / "measured").read_text().splitlines().count(order) - 1
    if "dies" in order and earlier == 0:
        sys.exit("the node went down")
    while "waits" in order and not (folder / "go").exists() and folder.exists():
        print(HEARTBEAT, flush=True)
        time.sleep(0.05)
    answer = answer_to(request)
    speeds = [float(word) for word in order.split() if word.isdigit()] or [50]
    if answer["result"]["verdict"] != "failed":
        ms = 100 / speeds[min(earlier, len(speeds) - 1)]
        speed = {"baseline": "memcpy", "ms": ms, "baseline_ms": 1, "spread": 0, "samples": 15}
        answer["result"].update(backend="gpu", device=NAME, no_gpu=None, speed=speed)
    return answer


for line in sys.stdin:
    asked = json.loads(line)
    print(HEARTBEAT, flush=True)
    if asked["ask"] == "greeting":
        given = answer_to(asked)
        given["card"] = {"device": {**given["card"]["device"], "name": NAME}}
    elif asked["ask"] == "roofs":
        rates = {"bandwidth": 1e12, "fp32": 2e13, "tensor": 0, "launch_ms": 0.005}
        given = {"roofs": {"device": NAME, "tensor_type": "BF16", **rates}}
    else:
        given = measure(asked)
    print(json.dumps({"format": 1, "step": "", "answer": given}), flush=True)
