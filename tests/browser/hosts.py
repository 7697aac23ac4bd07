"""A plain static host on loopback. The tests and the benchmarks share this."""

import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from hosting.build import fresh_site

SUB_PATH = "courses/boundary-lab"
PYTHON_IS_READY = 'html[data-python="ready"]'


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class _Host(ThreadingHTTPServer):
    request_queue_size = 64  # past the default of 5, a browser's connection waits a second

    def handle_error(self, *_):
        """A tab that closes in mid-download is no fault."""


@contextmanager
def static_site():
    """The address of a copy of the site, under a sub-path, on a host that sets no headers."""
    with TemporaryDirectory() as root:
        with fresh_site() as site:
            shutil.copytree(site, Path(root, SUB_PATH))
        with _Host(("127.0.0.1", 0), partial(_QuietFiles, directory=root)) as host:
            Thread(target=host.serve_forever, daemon=True).start()
            try:
                yield f"http://127.0.0.1:{host.server_port}/{SUB_PATH}/"
            finally:
                host.shutdown()
