"""The hosting page's own configuration, in a real nginx."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from pathlib import Path

import pytest

from tests.support.guests import move_over_tls
from tests.support.helpers import need

PAGE = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")


@pytest.fixture
def proxy(server, tmp_path):
    nginx = need(shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin"), "nginx")
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=club"
    subprocess.run(
        [
            need(shutil.which("openssl"), "openssl"),
            *certificate.split(),
            "-addext",
            "subjectAltName=IP:127.0.0.1",
        ],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = re.search(r"(?s)```nginx(.*?)```", PAGE)[1].replace("7013", str(server.port))
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("/etc/letsencrypt/live/spades.example", str(tmp_path))
    folders = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders} {site} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        while not (tmp_path / "pid").exists():
            assert process.poll() is None
            time.sleep(0.02)
        yield f"https://127.0.0.1:{port}", ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        process.terminate()


def test_a_move_is_made_over_tls_through_nginx_with_a_secure_cookie(proxy):
    move_over_tls(*proxy)
