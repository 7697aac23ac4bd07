"""The messages between the stage and Python. `answer.py` is the one entry point."""
