"""The server behind Caddy, as the docs set it up."""

import ssl
import sys
from shutil import which

import pytest
import requests

import doubt_widget as dw
from tests.room.caddy import CADDYFILES, caddy, free_port, serving

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or not (which("caddy") or which("apt-get")),
    reason="It needs Caddy, which comes from apt-get, and SIGTERM.",
)


@pytest.mark.parametrize(
    ("caddyfile", "path"),
    list(zip(CADDYFILES, ["/", "/doubt/"], strict=True)),
    ids=["root", "path"],
)
def test_a_room_runs_over_https_and_outlives_a_clean_stop(
    caddyfile, path, tmp_path, connect, monkeypatch
):
    for name in ("DOUBT_WIDGET_KEY", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE"):
        monkeypatch.delenv(name, raising=False)
    outer, inner, folder = free_port(), free_port(), tmp_path / "server"
    url = f"https://localhost:{outer}{path}"
    options = folder, inner, "--public-url", url, "--trust-proxy"
    with caddy(tmp_path / "caddy", caddyfile, outer, inner) as authority:
        secure = {
            "sslopt": {"context": ssl.create_default_context(cafile=authority)},
            "origin": f"https://localhost:{outer}",
        }
        with serving(*options) as first:
            key = (folder / "key.txt").read_text().strip()
            with pytest.raises(dw.DoubtError, match="not trusted"):
                dw.Room(server=url, key=key, folder=tmp_path / "room")
            monkeypatch.setenv("SSL_CERT_FILE", str(authority))
            room = dw.Room(server=url.rstrip("/"), key=key, folder=tmp_path / "room")
            assert room.url == f"{url}?code={room.code}"
            for page in ("", "phone.js", "board", "health"):
                assert requests.get(
                    url.rstrip("/") + f"/{page}" * bool(page), verify=str(authority), timeout=60
                ).ok
            ana = connect(room.url, "Anastasia", **secure)
            room.start(turn_seconds=0, doubt_seconds=0)
            ana.until("screen", lambda screen: screen["table"])
            secrets = [key, room.code, room.board_url.partition("#")[2], ana.token, "Anastasia"]
            first.terminate()
            log = first.greeting + first.stdout.read()
            assert (first.wait(60), ana.is_closed()) == (0, True)
        assert "was opened" in log
        assert not [secret for secret in secrets if secret in log]
        with serving(*options):
            back = connect(url, **secure)
            back.say(type="rejoin", token=ana.token, room=ana.last("welcome")["room"])
            assert back.until("screen")["table"]["state"]["hand"] == ana.table["hand"]
            back.socket.shutdown()
            room.close()
