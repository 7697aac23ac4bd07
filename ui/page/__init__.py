"""The Streamlit page: the stage's mount point, the sidebar and the dialogs."""
