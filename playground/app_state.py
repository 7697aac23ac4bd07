"""The app's state: a Scene, and where the person is with it. This is what an address holds."""

from dataclasses import dataclass, field, replace
from typing import Any

from core.settings import Choice, Range, Switch

from .aliases import Json
from .lessons import LESSONS, Beat
from .messages import NO_LESSON, Navigation
from .scene import Scene
from .scene.settings import Declared, checked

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
NAVIGATION: dict[str, Declared] = {setting.key: setting for setting in (LESSON, BEAT, PRESENT)}


@dataclass(frozen=True)
class AppState:
    scene: Scene = field(default_factory=Scene.of)
    lesson: str = NO_LESSON
    beat: int = 1
    present: bool = False

    @property
    def current_beat(self) -> Beat | None:
        return LESSONS[self.lesson].beats[self.beat - 1] if self.lesson in LESSONS else None

    @property
    def navigation(self) -> Navigation:
        return {"lesson": self.lesson, "beat": self.beat, "present": self.present}

    def navigated(self, navigation: Json) -> "AppState":
        """The same scene at another place in the course. A beat past the end is the last."""
        values = checked(NAVIGATION, {**self.navigation, **navigation})
        beats = len(LESSONS[values["lesson"]].beats) if values["lesson"] in LESSONS else 1
        return AppState(self.scene, values["lesson"], min(values["beat"], beats), values["present"])

    def changed(self, change: Json) -> "AppState":
        """Choosing a lesson or a beat loads its scene. Any other change is the scene's own."""
        navigation = {key: value for key, value in change.items() if key in NAVIGATION}
        state = self.navigated({"beat": 1} | navigation if "lesson" in navigation else navigation)
        beat = state.current_beat
        scene = beat.scene if beat and navigation.keys() & {"lesson", "beat"} else state.scene
        rest = {key: value for key, value in change.items() if key not in NAVIGATION}
        return replace(state, scene=scene.changed(**rest) if rest else scene)

    @classmethod
    def from_json(cls, data: Any) -> "AppState":
        scene = Scene.from_json(data)
        if not isinstance(navigation := data.get("navigation", {}), dict):
            raise ValueError("The place in the lesson is not valid.")
        return cls(scene).navigated(navigation)
