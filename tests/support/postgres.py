"""A private, throw-away PostgreSQL cluster on loopback, and a PgBouncer in front of it."""

import asyncio
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from urllib.parse import quote

OWNER = "postgres"
PASSWORD = "p@ss/w?rd#1"
"""What PgBouncer asks for, and what the cluster asks of a user named `guarded`."""
PGBOUNCER = shutil.which("pgbouncer", path=f"{os.defpath}:/usr/sbin:{os.environ.get('PATH')}")


def available():
    """Whether this machine has the programs to run a cluster."""
    return _find_programs() is not None


class Cluster:
    """Stopping and starting again keeps the data and the port, as an outage would."""

    def __init__(self, *, fsync=False):
        self._programs = _find_programs()
        if self._programs is None:
            raise RuntimeError("PostgreSQL's initdb is neither in /usr/lib/postgresql nor on PATH")
        self._fsync = fsync
        self._numbers = itertools.count(1)
        self._directory = Path(tempfile.mkdtemp("", "holecard-postgres-", _folder(fsync)))
        self._data = self._directory / "data"
        self._log = self._directory / "server.log"
        self.port = free_port()

        # PostgreSQL refuses to run as root.
        self._user = OWNER if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._directory, self._user)

    @property
    def running(self):
        return (self._data / "postmaster.pid").exists()

    def start(self):
        if self.running:
            return
        if not self._data.exists():
            self._initialise()
        self._run("pg_ctl", "start", "--wait", "--pgdata", self._data, "--log", self._log)

    def stop(self, *, crash=False):
        """Cut every connection. After a `crash` the next start recovers from the log."""
        if self.running:
            mode = "immediate" if crash else "fast"
            self._run("pg_ctl", "stop", "--wait", "--pgdata", self._data, "--mode", mode)

    def create_database(self):
        """The URL of a new, empty database."""
        name = f"test_{next(self._numbers)}"
        self._run("createdb", "--host=127.0.0.1", f"--port={self.port}", "-U", OWNER, name)
        return f"postgresql://{OWNER}@127.0.0.1:{self.port}/{name}"

    @contextmanager
    def pgbouncer(self, mode):
        """The port of a PgBouncer that has its default settings, but for the mode."""
        port, settings = free_port(), self._directory / f"pgbouncer-{mode}.ini"
        users = settings.with_suffix(".txt")
        users.write_text(f'"{OWNER}" "{PASSWORD}"\n')
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n"
            f"[pgbouncer]\npool_mode = {mode}\nauth_file = {users}\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        )
        with subprocess.Popen([PGBOUNCER, "--quiet", settings], user=self._user) as process:
            try:
                while not _is_listening(port):
                    assert process.poll() is None, "PgBouncer did not start"
                    time.sleep(0.01)
                yield port
            finally:
                process.kill()

    def offer_tls(self):
        """From the next start. Returns the certificate, which signs itself and names localhost."""
        key, certificate = self._directory / "server.key", self._directory / "server.crt"
        make_certificate(key, certificate, user=self._user)
        self._initialise()
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(f"ssl = on\nssl_key_file = '{key}'\nssl_cert_file = '{certificate}'\n")
        return certificate

    def close(self):
        """Stop the cluster and delete its files."""
        try:
            self.stop(crash=True)
        finally:
            shutil.rmtree(self._directory, ignore_errors=True)

    def _initialise(self):
        options = ["--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        self._run("initdb", "--pgdata", self._data, "--username", OWNER, *options)
        rules = self._data / "pg_hba.conf"
        rules.write_text(f"host all guarded 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(
                "listen_addresses = '127.0.0.1'\n"
                f"port = {self.port}\n"
                "unix_socket_directories = ''\n"
                f"fsync = {'on' if self._fsync else 'off'}\n"
            )

    def _run(self, program, *arguments):
        result = subprocess.run(
            [self._programs / program, *arguments],
            user=self._user,
            cwd=self._directory,
            # The caller's PGHOSTADDR or PGSERVICE must not steer these to another server.
            env={name: value for name, value in os.environ.items() if not name.startswith("PG")},
            capture_output=True,
            text=True,
        )
        if result.returncode != 0:
            log = self._log.read_text()[-2000:] if self._log.exists() else ""
            raise RuntimeError(f"{program} failed:\n{result.stderr}{log}")


def _folder(fsync):
    """In memory if there is room: hundreds of databases take a minute to delete from a disk."""
    memory = Path("/dev/shm")
    roomy = memory.is_dir() and shutil.disk_usage(memory).free > 8 * 2**30
    return memory if roomy and not fsync else None


def _find_programs():
    """Debian keeps the server's programs off PATH, in a folder for each version."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(debian, key=lambda path: float(path.parents[1].name), default=None)
    initdb = newest or shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


def make_certificate(key, certificate, user=None):
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *names, *files], user=user, check=True, capture_output=True)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def through(port, url):
    """A database's URL, by way of the PgBouncer on this port."""
    name = url.rpartition("/")[2]
    return f"postgresql://{OWNER}:{quote(PASSWORD, safe='')}@127.0.0.1:{port}/{name}"


@asynccontextmanager
async def counting_replies(port):
    """A proxy's port, and a list that grows each time the server speaks after the client."""
    speakers = []

    async def relay(reader, writer, speaker):
        while data := await reader.read(65_536):
            if speakers[-1:] != [speaker]:
                speakers.append(speaker)
            writer.write(data)
        writer.close()

    async def serve(reader, writer):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(relay(reader, to_server, "us"), relay(from_server, writer, "server"))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as proxy:
        yield proxy.sockets[0].getsockname()[1], speakers
