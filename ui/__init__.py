"""The Streamlit page, the live socket and the launcher."""
