"""The least that a Streamlit page can do: the floor under whatever waits for Streamlit."""

import streamlit as st

st.text("Ready")
