"""Holds still for two rounds, then commits the fault that its argument names."""
import json
import os
import subprocess
import sys
import time

fault = sys.argv[1]
for number, line in enumerate(sys.stdin):
    request = json.loads(line)
    if request["action"] == "quit":
        open(fault + ".quit", "w").write(request["reason"])
        break
    moves = ["H"] * request["count"]
    if number == 2:
        print("about to fail", file=sys.stderr)
        if fault == "slow":
            helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
            open("pids", "w").write(f"{os.getpid()} {helper.pid}")
            time.sleep(60)
        while fault == "flood":
            sys.stdout.write("x" * 9999)
        moves = {"count": moves + ["H"], "move": ["up"] * len(moves), "garbage": {}}[fault]
    print(json.dumps(moves))
