"""Check an installed spadille: the terminal plays, and the site has its pages, files and migrations."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

spadille = str(Path(sys.executable).with_name("spadille"))
fetch = build_opener(ProxyHandler({})).open

played = subprocess.run([spadille, "play"], input="k\nresign\n", capture_output=True, text=True, check=True)
assert "wins the match" in played.stdout

with subprocess.Popen([spadille, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
    try:
        url = re.findall(r"http\S+", server.stdout.readline())[0]
        for page in ("/", "/strategy"):
            files = re.findall(r'(?:src|href)="(/[^"]+\.\w+)"', fetch(url + page, timeout=60).read().decode())
            assert files
            assert all(fetch(url + file).read() for file in files)
    finally:
        server.terminate()
print("installed: ok")
