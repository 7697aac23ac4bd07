"""What we serve beside Streamlit's page: the stage's files, plotly.js and the live socket."""

import gzip
import zlib
from functools import cache
from importlib.resources import files
from pathlib import Path
from threading import Lock
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from .live_socket import live_socket

STAGE = Path(__file__).parents[1] / "stage"
JAVASCRIPT = "text/javascript; charset=utf-8"
# A browser revalidates its copy on each visit, so it never runs an older release's stage.
REVALIDATE = {"Cache-Control": "no-cache"}

_compressing = Lock()


class _RevalidatedFiles(StaticFiles):
    def file_response(self, *arguments: Any, **keywords: Any) -> Response:
        response = super().file_response(*arguments, **keywords)
        response.headers.update(REVALIDATE)
        # Windows may have been told that .js is plain text, and browsers refuse that as a module.
        if str(arguments[0]).endswith(".js"):
            response.headers["Content-Type"] = JAVASCRIPT
        return response


@cache
def _plotly_js(gzipped: bool) -> tuple[bytes, str]:
    """The body and its ETag. Left to Streamlit, it would be compressed anew for each visitor."""
    script = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    body = gzip.compress(script, compresslevel=4, mtime=0) if gzipped else script
    return body, f'"{zlib.crc32(body):08x}"'


def _send_plotly_js(request: Request) -> Response:
    gzipped = "gzip" in request.headers.get("accept-encoding", "")
    with _compressing:  # so that a class that arrives together compresses it only once
        body, tag = _plotly_js(gzipped)
    headers = REVALIDATE | {"ETag": tag, "Vary": "Accept-Encoding"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    headers |= {"Content-Encoding": "gzip"} if gzipped else {}
    return Response(body, headers=headers, media_type=JAVASCRIPT)


def routes() -> list[BaseRoute]:
    # Routes on st.App ignore server.baseUrlPath unless we apply it.
    base = "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/")), "lab"])
    return [
        WebSocketRoute(f"{base}/socket", live_socket),
        Route(f"{base}/plotly.min.js", _send_plotly_js),
        Mount(f"{base}/stage", _RevalidatedFiles(directory=STAGE)),
    ]
