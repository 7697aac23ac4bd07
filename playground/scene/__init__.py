"""What a person has set up: the points, and the settings."""

from .scene import Scene, scene_of

__all__ = ["Scene", "scene_of"]
