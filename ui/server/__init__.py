"""What runs beside Streamlit: the stage's files and the live socket."""
