"""From a Scene to its fits: what is trained, what is cached, and where the playhead can stand."""
