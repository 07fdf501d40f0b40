"""`doubt-widget serve` as a process, and Caddy with one of the Caddyfiles of the docs."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.room.test_process import is_listening, wait_until

HOSTING = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
CADDYFILES = re.findall(r"^```caddyfile\n(.*?)^```", HOSTING, re.M | re.S)
# Its own certificates, and no port but the one on loopback.
LOCAL = """{
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	default_bind 127.0.0.1
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


@contextmanager
def running(command, **options):
    with subprocess.Popen(list(map(str, command)), text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(folder, port, *options):
    command = [sys.executable, "-m", "doubt_widget", "serve", folder, "--port", port, *options]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        process.greeting = process.stdout.readline() + process.stdout.readline()
        yield process


@contextmanager
def caddy(folder, caddyfile, port, behind):
    """Yields the file of the authority that signs its certificate for localhost."""
    site = re.sub(r"\A\S+", f"localhost:{port}", caddyfile).replace(":8700", f":{behind}")
    folder.mkdir()
    (folder / "Caddyfile").write_text(LOCAL + site)
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with running(["caddy", "run"], cwd=folder, env=os.environ | home, stderr=subprocess.DEVNULL):
        wait_until(lambda: any(folder.rglob("localhost.json")) and is_listening(f"//:{port}"))
        yield next(folder.rglob("root.crt"))
