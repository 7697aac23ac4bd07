"""What we serve beside Streamlit's page: the stage's files, plotly.js and the live socket."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from .live import live_socket

STAGE = Path(__file__).with_name("stage")


class _FreshFiles(StaticFiles):
    """A browser checks its copy on each visit, so it never runs last release's stage."""

    def file_response(self, *arguments: Any, **keywords: Any) -> Response:
        response = super().file_response(*arguments, **keywords)
        response.headers["Cache-Control"] = "no-cache"
        # Windows may have been told that .js is plain text, and browsers refuse that as a module.
        if str(arguments[0]).endswith(".js"):
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        # Naming an encoding keeps Streamlit from compressing megabytes anew for each visitor.
        response.headers["Content-Encoding"] = "identity"
        return response


def routes() -> list[BaseRoute]:
    plotly_files = _FreshFiles(directory=str(files("plotly") / "package_data"))

    async def plotly_js(request: Request) -> Response:
        return await plotly_files.get_response("plotly.min.js", request.scope)

    # Routes on st.App ignore server.baseUrlPath unless we apply it.
    base = "/".join(["", *filter(None, st.get_option("server.baseUrlPath").split("/")), "lab"])
    return [
        WebSocketRoute(f"{base}/socket", live_socket),
        Route(f"{base}/plotly.min.js", plotly_js),
        Mount(f"{base}/stage", _FreshFiles(directory=STAGE)),
    ]
