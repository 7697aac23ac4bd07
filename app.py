"""Boundary Lab. Start it with `streamlit run app.py`."""

import gc

import streamlit as st
from threadpoolctl import threadpool_limits

from ui.page.page import page
from ui.server.routes import routes

# Our matrices are small: more threads would only compete with the browser and the other visitors.
threadpool_limits(1)

# Imported objects are never freed, so the garbage collector need not scan them during a drag.
gc.freeze()

app = st.App(page, routes=routes())
