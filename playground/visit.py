"""A visit: a Scene, and where the person is with it. This is what an address holds."""

from dataclasses import dataclass, field, replace
from typing import Any

from core.settings import Choice, Range, Switch

from .lessons import LESSONS, Beat
from .points import Json
from .scene import Scene
from .settings import Declared, checked

NO_LESSON = "none"
LESSON = Choice(
    "lesson",
    "Lesson",
    "A guided tour. Leaving it gives your own scene back.",
    default=NO_LESSON,
    options={NO_LESSON: "None: free play"}
    | {name: f"{lesson.position}. {lesson.title}" for name, lesson in LESSONS.items()},
)
BEAT = Range("beat", "Beat", "Which part of the lesson.", 1, 1, 99, whole=True)
PRESENT = Switch("present", "Present", "Fill the screen, with large type, for a projector.")
TOUR: dict[str, Declared] = {setting.key: setting for setting in (LESSON, BEAT, PRESENT)}


@dataclass(frozen=True)
class Visit:
    scene: Scene = field(default_factory=Scene)
    lesson: str = NO_LESSON
    beat: int = 1
    present: bool = False

    @property
    def current_beat(self) -> Beat | None:
        return LESSONS[self.lesson].beats[self.beat - 1] if self.lesson in LESSONS else None

    @property
    def tour(self) -> Json:
        return {key: getattr(self, key) for key in TOUR}

    def toured(self, tour: Json) -> "Visit":
        """The same scene at another place in the course. A beat past the end is the last."""
        values = checked(TOUR, self.tour | tour)
        beats = len(LESSONS[values["lesson"]].beats) if values["lesson"] in LESSONS else 1
        return Visit(self.scene, values["lesson"], min(values["beat"], beats), values["present"])

    def changed(self, change: Json) -> "Visit":
        """Choosing a lesson or a beat loads its scene. Any other change is the scene's own."""
        tour = {key: value for key, value in change.items() if key in TOUR}
        visit = self.toured({"beat": 1} | tour if "lesson" in tour else tour)
        beat = visit.current_beat
        scene = beat.scene if beat and tour.keys() & {"lesson", "beat"} else visit.scene
        rest = {key: value for key, value in change.items() if key not in TOUR}
        return replace(visit, scene=scene.changed(**rest) if rest else scene)

    @classmethod
    def from_json(cls, data: Any) -> "Visit":
        scene = Scene.from_json(data)
        if not isinstance(tour := data.get("tour", {}), dict):
            raise ValueError("The place in the lesson is not valid.")
        return cls(scene).toured(tour)
