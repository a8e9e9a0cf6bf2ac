"""Runs a command beside a receiver of alerts on loopback: alert_receiver.py MISHAP COMMAND.

The command finds two addresses for alerts in HOOK and OTHER_HOOK, and one for the heartbeat in ALIVE. Each call that is
taken becomes a line of calls.log. With the mishap `refuse`, HOOK answers with status 500. With `kill`, the command is
killed while it waits for HOOK's answer.
"""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

MISHAP = sys.argv[1]
PATHS = {"HOOK": "/hook/T0PSECRET", "OTHER_HOOK": "/other", "ALIVE": "/alive"}
CALLS = []


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        mishap = MISHAP if self.path == PATHS["HOOK"] else "none"
        if mishap == "kill":
            COMMAND.kill()
            COMMAND.wait()
            return
        if mishap == "none":
            name = next(name for name, path in PATHS.items() if path == self.path)
            CALLS.append({"to": name, "body": json.loads(body or "null")})
        self.send_response(200 if mishap == "none" else 500)
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *arguments):
        pass


SERVER = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
ADDRESSES = {name: f"http://127.0.0.1:{SERVER.server_port}{path}" for name, path in PATHS.items()}
COMMAND = subprocess.Popen(["bash", "-c", sys.argv[2]], env={**os.environ, **ADDRESSES})
threading.Thread(target=SERVER.serve_forever, daemon=True).start()
status = COMMAND.wait()
Path("calls.log").write_text("".join(json.dumps(call) + "\n" for call in CALLS))
sys.exit(status if status >= 0 else 128 - status)
