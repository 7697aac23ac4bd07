"""What Python and the stage say to each other. `make generate` writes it again for the browser."""

from dataclasses import dataclass, field
from typing import Literal, NotRequired, TypedDict

from .aliases import Json, Viewport

# A position is a step's number, or one of these two, which hold whatever the length of the run.
END = 10**6  # where playback stops: the exact optimum, or a fixed rate's last step
EXACT = END + 1
TICKS = 300  # of playback, in PLAYBACK_SECONDS
PLAYBACK_SECONDS = 5
SMALLEST_POINT = 0.4  # of the usual diameter, however little it weighs
NO_LESSON = "none"
SCENE_FORMAT = "boundary-lab scene"  # the "format" of a scene file


class PointsData(TypedDict):
    x: list[list[float]]  # one or two columns
    y: list[int]  # places in `classes`
    weights: NotRequired[list[float]]  # left out when all are 1
    ids: list[int]
    recipe: Json
    axes: list[str]
    classes: list[str]
    private: bool


class TypedWeight(TypedDict):
    id: int  # of a point
    text: str


class PointWeight(TypedDict):
    id: int
    weight: float


class Navigation(TypedDict):
    lesson: str
    beat: int
    present: bool


class State(TypedDict):
    """The whole app state. The browser holds it and sends it with every request."""

    points: PointsData
    settings: Json
    viewport: Viewport | None
    navigation: Navigation


@dataclass(frozen=True)
class Request:
    id: int = 0
    state: State | None = None
    # What to do to the state first:
    link: str | None = None  # open this query
    file: str | None = None  # open this scene file
    resume: Json | None = None  # go back to this State, at its "step" if it has one
    points: PointsData | None = None  # take these points
    change: Json = field(default_factory=dict)  # these settings
    pick: list[float] | None = None  # start from here on the landscape
    weigh: TypedWeight | None = None  # give a point this weight
    # What to send back:
    step: int | float = END  # a fraction lies between two steps
    show: bool = False  # what holds for the whole run
    solver_only: bool = False  # at the exact optimum, leave the run for a later request
    gesture: bool = False  # a drag is under way
    moving: bool = False  # a drag or playback is under way
    ahead: list[float] = field(default_factory=list)  # more frames, as time allows
    view: bool = False
    orbit: list[float] | None = None  # the turn and tilt of a 3-D view
    rise: int | float = 1  # how far the points have risen in the lifted view, from 0 to 1
    hover: int | None = None  # the id of a point, for its tip
    spot: list[float] | None = None  # or an empty place, for the prediction there
    preview: str | None = None  # a value of `focus` that stands in for the scene's in this reply
    gallery: bool = False
    export: str | None = None
    dark: bool = False


class Marks(TypedDict):
    """The moving part of a Plotly trace. A null breaks the line."""

    x: list[float | None]
    y: list[float | None]
    text: NotRequired[list[str]]
    marker: NotRequired[Json]
    opacity: NotRequired[float]


class Figure(TypedDict):
    data: list[Json]
    layout: Json


class Offer(TypedDict):
    """A button that changes settings, or moves the playhead."""

    label: str
    change: NotRequired[Json]
    step: NotRequired[int]


class Status(TypedDict):
    tone: str  # "good", "note" or "warning"
    text: str
    offers: list[Offer]


class Readouts(TypedDict):
    head: list[str]
    rows: list[list[str]]  # a key, a label, and a value for each track


class Frame(TypedDict):
    step: int | None  # its place on the timeline; null while the run's length is unknown
    position: float | None  # the step, plus how far the marks have glided towards the next
    exact: bool
    marks: list[Marks]  # one for each layer
    status: Status
    equations: list[str]  # one for each model
    readouts: Readouts
    along: float  # how far across the training curve
    rough: bool  # thinned, and worth asking for again at rest
    footnote: str


class Backdrop(TypedDict):
    layout: Json
    classes: int
    styles: list[Json]  # for each class, and again for its test points
    hollow: list[int]  # the ids of the test points
    rails: list[float] | None  # for points on a line, the height of each class
    stacked: dict[str, float]  # by id, the heights of points that stand on others
    # A point's diameter is its style's times max(√(weight / unitWeight), SMALLEST_POINT).
    unitWeight: float


class LayerStyle(TypedDict):
    style: Json
    plain: bool  # only fills and strokes, so it needs no Plotly


class LegendEntry(TypedDict):
    label: str
    style: Json
    help: str
    layers: NotRequired[list[int]]  # it shows while one of these has marks; a class always does
    scale: NotRequired[list[str]]  # colours for the probabilities from 0 to 1
    focus: NotRequired[str]  # pointing at it previews this value of `focus`


class ClassPair(TypedDict):
    focus: str
    label: str
    classes: list[int]


class Curve(Figure):
    caption: str


class Run(TypedDict):
    timeline: list[float]  # a position for each tick of playback
    steps: int
    end: int  # the place where playback stops
    curve: Curve | None


class ControlBase(TypedDict):
    key: str
    label: str
    place: str  # "setup", "more", "stage", "layers", "plane" or "view"


class SpecialOption(TypedDict):
    word: str
    label: str


class RangeControl(ControlBase):
    kind: Literal["range"]
    help: str
    value: float | str
    default: float | str
    low: float
    high: float
    step: float  # between the notches of an even slider
    notches: list[float] | None  # those of a logarithmic one
    special: SpecialOption | None


class ChoiceControl(ControlBase):
    kind: Literal["choice"]
    help: str
    value: str
    options: list[tuple[str, str]]


class SwitchControl(ControlBase):
    kind: Literal["switch"]
    help: str
    value: bool


class ButtonControl(ControlBase):
    kind: Literal["button"]
    change: Json


class NumbersControl(ControlBase):
    """A row of boxes. The change is the list of their texts, or an empty list to clear it."""

    kind: Literal["numbers"]
    help: str
    boxes: list[str]  # a label for each
    value: list[float]  # or empty
    placeholders: list[str]


Control = RangeControl | ChoiceControl | SwitchControl | ButtonControl | NumbersControl


class Tab(TypedDict):
    label: str
    views: list[tuple[str, str]]  # a value of the setting `view`, and its label


class Thumbnail(TypedDict):
    ranges: Viewport
    traces: list[Json]  # Plotly styles with their marks, from the bottom up


class GalleryCard(TypedDict):
    name: str
    title: str
    question: str
    beats: int
    picture: Thumbnail


class BeatTools(TypedDict):
    tool: str
    label: int


class LessonCard(TypedDict):
    name: str
    title: str
    words: dict[str, str]  # HTML for the title, text, task and answer
    beat: int
    beats: int
    course: list[tuple[str, int]]  # each lesson's name and number of beats
    tools: BeatTools
    edited: bool


class Blank(TypedDict):
    points: PointsData
    settings: Json  # those that change


class Show(TypedDict):
    """All that the stage shows and that holds for the whole run."""

    fit: str  # the same for the same fit
    run: Run | None  # null in a reply from the solver alone
    viewport: Viewport  # without any zoom; the backdrop's axes have what shows
    backdrop: Backdrop
    layers: list[LayerStyle]
    legend: list[LegendEntry]
    pairs: list[ClassPair]  # for the legend, where many classes have a line for each pair
    readouts: list[str] | None  # the keys that a beat shows; null for all
    trainingReadouts: list[str]  # the keys that belong with the curve
    tabs: list[Tab]  # empty where a beat offers no choice
    view: str | None  # the open one; null where a beat has none
    equation: bool  # whether to show it
    bumps: bool  # a click on a point should set `bump` to its id
    controls: list[Control]
    grips: list[float] | None
    lesson: LessonCard | None
    credit: str
    limit: int  # points
    largestFile: int
    mostClasses: int
    weightRange: tuple[float, float]  # a weight is in it, or is 0
    viewing: bool  # whether the open view needs `Request.view`; the curve comes with the run
    blank: Blank  # what Clear leaves
    exports: list[tuple[str, str]]


class Table(TypedDict):
    head: list[str]
    rows: list[list[str]]
    ids: NotRequired[list[int]]  # in the table of points: each row's point
    weightColumn: NotRequired[int]  # and the column in which its weight can be typed


class Line(TypedDict):
    caption: str
    math: str  # MathML


class Option(TypedDict):
    """A part of a figure that sets some settings when it is picked."""

    change: Json
    label: str
    box: list[float]  # left, top, width and height, as shares of the area inside the margins
    chosen: bool  # the nearest to the present settings


class Fold(TypedDict):
    label: str
    ids: list[int]  # the points that it holds out


class View(TypedDict):
    caption: str
    name: NotRequired[str]
    figure: NotRequired[Figure]
    lowFigure: NotRequired[Figure]  # takes its place in a frame that is much wider than tall
    table: NotRequired[Table | None]
    lines: NotRequired[list[Line]]
    source: NotRequired[str]
    pickable: NotRequired[bool]
    orbit: NotRequired[list[float]]
    rises: NotRequired[bool]  # it follows the request's `rise`
    progress: NotRequired[float]  # below 1, asking again brings more
    options: NotRequired[list[Option]]
    offer: NotRequired[Offer]
    folds: NotRequired[list[Fold]]
    foldsLabel: NotRequired[str]


class PlayheadMove(TypedDict):
    step: int
    playing: bool


class File(TypedDict):
    name: str
    text: str
    image: str | None  # the text is a figure, which the browser draws in this format
    slot: str | None  # the place in the text where the browser puts its scripts


class Reply(TypedDict, total=False):
    """An `error` comes alone. Otherwise there are settings, navigation and at least one frame."""

    id: int
    error: str
    settings: Json
    navigation: Navigation
    points: PointsData  # only if Python replaced them
    viewport: Viewport | None  # comes with the points
    weighed: PointWeight  # what `weigh` was read as
    playhead: PlayheadMove
    notice: str
    offer: Offer
    frames: list[Frame]
    show: Show
    address: str | None  # null for a scene that must stay in the browser's storage
    view: View | None
    tip: str
    gallery: list[GalleryCard]
    link: str
    file: File
    refusal: str  # of an export
