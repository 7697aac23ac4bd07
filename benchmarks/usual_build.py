"""The baseline: each click reruns the script, fits scikit-learn and calls st.plotly_chart.

It has every advantage that we could give it. The click is a plain button, since the chart cannot
report a click on empty space, and it draws no shading, read-outs or curve.
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

state = st.session_state
if "x" not in state:
    state.random = np.random.default_rng(0)
    state.y = np.arange(int(st.query_params["n"])) % 2
    state.x = state.random.normal(size=(len(state.y), 2)) + 2 * state.y[:, None] - 1
if st.button("Add a point"):
    state.x = np.vstack([state.x, state.random.uniform(-4, 4, 2)])
    state.y = np.append(state.y, 1)

svm = st.query_params["model"] == "svm"
fit = (SVC(kernel="linear") if svm else LogisticRegression()).fit(state.x, state.y)
(w1, w2), b, ends = fit.coef_[0], fit.intercept_[0], np.array([-5, 5])
figure = go.Figure(layout={"height": 600, "meta": len(state.y)})
for label in (0, 1):
    across, up = state.x[state.y == label].T
    figure.add_scatter(x=across, y=up, mode="markers")
for level in (0, -1, 1) if svm else (0,):
    figure.add_scatter(x=ends, y=(level - b - w1 * ends) / w2, mode="lines")
if svm:
    across, up = fit.support_vectors_.T
    figure.add_scatter(x=across, y=up, mode="markers", marker_symbol="circle-open", marker_size=16)
st.plotly_chart(figure.update_xaxes(range=ends).update_yaxes(range=ends))
