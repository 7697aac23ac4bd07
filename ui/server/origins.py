"""Which pages may open the live socket, judged by the Origin header, which a page cannot forge."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

import streamlit as st


def is_our_page(headers: Mapping[str, str]) -> bool:
    try:
        origin = urlsplit(headers.get("origin", ""))
        host = urlsplit(f"//{headers.get('host', '')}")
    except ValueError:
        return False
    # A proxy may move the public name from Host to X-Forwarded-Host, which a page cannot set.
    asked_for = headers.get("x-forwarded-host", "").partition(",")[0].strip()
    listed = [entry.strip().rstrip("/") for entry in st.get_option("server.corsAllowedOrigins")]
    is_ours = origin.netloc in (host.netloc, asked_for) or origin.geturl() in listed
    return bool(origin.netloc) and is_ours and _is_allowed(host.hostname or "")


def _is_allowed(hostname: str) -> bool:
    """Against DNS rebinding, where another site's name points at us and so matches its origin."""
    patterns = st.get_option("server.allowedHosts") or ["*"]
    name = hostname.rstrip(".")
    return any(fnmatchcase(name, pattern.strip().lower().rstrip(".")) for pattern in patterns)
