"""A PostgreSQL server of a test's own, for stopping and starting, and a pooler."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.helpers import need
from tests.support.ports import free_port, wait_for_port


def program(name):
    # Debian keeps the server's programs off the path.
    path = os.pathsep.join([*map(str, Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"]])
    return need(shutil.which(name, path=path), f"PostgreSQL's {name}")


class Cluster:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="spadille-"))
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        self.url = f"postgresql://tester@127.0.0.1:{self.port}/postgres"
        self._run(
            "initdb", "--no-sync", "--auth=trust", "--username=tester", "--encoding=UTF8", "--no-locale"
        )
        self.start()

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def close(self):
        if (self.folder / "data/postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    def _run(self, name, *arguments):
        command = [program(name), *arguments, "-D", self.folder / "data"]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, env={}
        )


class PgBouncer:
    """A pooler in session mode, in front of a cluster."""

    def __init__(self, cluster, *settings):
        pgbouncer = need(shutil.which("pgbouncer", path=os.environ["PATH"] + ":/usr/sbin"), "pgbouncer")
        port = free_port()
        self.url = f"postgresql://tester@127.0.0.1:{port}/postgres"
        lines = [
            "[databases]",
            f"postgres = host=127.0.0.1 port={cluster.port} user=tester",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {port}",
            "unix_socket_dir =",
            "auth_type = any",
            "pool_mode = session",
            *settings,
        ]
        (cluster.folder / "pgbouncer.ini").write_text("\n".join(lines))
        self._process = subprocess.Popen(
            [pgbouncer, "--quiet", "pgbouncer.ini"], user=cluster.user, cwd=cluster.folder
        )
        wait_for_port(port, self._process)

    def close(self):
        self._process.kill()
        self._process.wait()
