"""Boundary Lab. Start it with `streamlit run app.py`."""

import gc

import streamlit as st
from threadpoolctl import threadpool_limits

from ui.page.page import page
from ui.server.routes import routes

# Our matrices are small: more threads would only fight the browser and the other visitors.
threadpool_limits(1)

# What is loaded by now lives for good, so the collector need not walk it during a drag.
gc.freeze()

app = st.App(page, routes=routes())
