"""What is drawn, as plain dicts for Plotly."""
