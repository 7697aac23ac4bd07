"""A Scene and what it looks like: frames, figures, read-outs, lessons, links and exports."""
