"""What the picture shows, in plain sentences, with buttons for what to do next."""

from typing import NamedTuple

from core import Outcome

from ..fitting.focus import part_name, sides_of
from ..fitting.snapshot import MulticlassSnapshot, Snapshot
from ..fitting.track import Track
from ..fitting.trained import Trained
from ..messages import EXACT, Offer, Status
from ..text.numbers import counted, distance, number
from .advice import lower_rate, offer, standardise, why_short
from .by_hand import verdict
from .counts import noun, wrong_count

TONES = ["warning", "note", "good"]
RATE_TROUBLE = {
    Outcome.OVERSHOOTING: "The steps are overshooting, so lower the rate.",
    Outcome.DIVERGED: "Training has diverged, so lower the rate.",
}
VISIBLE = 1e-4  # a change in b that the read-outs can show
FLAT = "The best w is 0, so there is no line: no direction helps here."
NO_MAXIMUM = "so the likelihood has no maximum and the weights keep growing."
SHOW_EXACT: Offer = {"label": "Show the exact optimum", "step": EXACT}


class Remark(NamedTuple):
    tone: str
    text: str
    offers: list[Offer]


def status(trained: Trained, now: list[Snapshot]) -> Status:
    if not now:
        return Status(tone="note", text=trained.obstacle, offers=[])
    if trained.hand_fit:
        text, buttons = verdict(now[0])
        return Status(tone="note", text=text, offers=buttons)
    said = {it.track.label: _describe(it) for it in now if not it.track.ghost}
    lines = [f"{label}: {it.text}" if len(said) > 1 else it.text for label, it in said.items()]
    offers = {each["label"]: each for it in said.values() for each in it.offers}
    if trained.has_exact and now[0].position != EXACT and now[0].position == trained.last:
        offers[SHOW_EXACT["label"]] = SHOW_EXACT
    tone = min((it.tone for it in said.values()), key=TONES.index)
    return Status(tone=tone, text="\n".join(lines), offers=list(offers.values()))


def _describe(snapshot: Snapshot) -> Remark:
    track = snapshot.track
    if snapshot.optimum:
        return _at_the_optimum(snapshot)
    trouble = RATE_TROUBLE.get(track.run.outcome(snapshot.step))
    if not track.run.best:
        explain = _no_optimum_of_many if snapshot.trained.multiclass else _no_optimum
        text, offers = explain(snapshot)
        if trouble:
            return Remark("warning", f"{trouble} {text}", [*lower_rate(track), *offers])
        return Remark("warning", text, offers)
    if trouble:
        return Remark("warning", trouble, lower_rate(track))
    if track.run.best.flat:
        return Remark("warning", FLAT, [])
    return (
        Remark("note", *_ending(track))
        if snapshot.finished
        else Remark("note", _picture(snapshot), [])
    )


def _picture(snapshot: Snapshot) -> str:
    if not snapshot.has_line:
        return "There is no boundary yet, because w is 0."
    trained, wrong = snapshot.trained, wrong_count(snapshot)
    thing = "training " * bool(trained.scene.split.share) + noun(trained)
    place = "in {} region" if trained.multiclass else "on {} side"
    if not wrong:
        return f"Every {thing} is {place.format('its own')}."
    return f"{counted(wrong, thing)} {'is' if wrong == 1 else 'are'} {place.format('the wrong')}."


def _at_the_optimum(snapshot: Snapshot) -> Remark:
    track, best = snapshot.track, snapshot.optimum
    assert best
    sentences = ["Exact optimum.", FLAT if best.flat else _picture(snapshot)]
    sentences += _free_intercept(snapshot)
    if best.collinear:
        sentences.append("It is not unique: the features are collinear, so other w fit as well.")
    offers: list[Offer] = []
    if not snapshot.trained.solver_only and track.run.best:
        ending, offers = _ending(track)
        sentences.append(ending)
    return Remark(
        "warning" if best.flat else "note" if offers else "good", " ".join(sentences), offers
    )


def _free_intercept(snapshot: Snapshot) -> list[str]:
    """A sentence on the first SVM whose best b is a whole interval."""
    if not snapshot.track.model.has_margin:
        return []
    trained, track = snapshot.trained, snapshot.track
    for index, part in enumerate(track.training.parts):
        interval = part.best and part.best.b_interval
        if interval and interval[1] - interval[0] > VISIBLE:
            low, high = map(number, interval)
            whose = (
                f" for {part_name(trained, sides_of(trained, track)[index])},"
                if trained.multiclass
                else ""
            )
            return [f"It is not unique:{whose} any b from {low} to {high} is as good as this one."]
    return []


def _ending(track: Track) -> tuple[str, list[Offer]]:
    """How close the optimiser came and, if not close, why."""
    run, name = track.run, track.optimiser.label
    gap, steps = run.gap(-1) or 0.0, counted(len(run) - 1, "step")
    if run.outcome(-1) is Outcome.CONVERGED:
        within = distance(gap).removeprefix("under ")
        return f"{name} came within {within} of the best objective in {steps}.", []
    reason, offers = why_short(track)
    ended = "diverged" if run.diverged else f"ended {distance(gap)} from the best objective"
    return f"{name} {ended}, because {reason}.", offers


def _no_optimum_of_many(snapshot: Snapshot) -> tuple[str, list[Offer]]:
    """Names the first part at fault. A softmax has none, since it fits its classes together."""
    assert isinstance(snapshot, MulticlassSnapshot)
    parts = map(snapshot.of_part, sides_of(snapshot.trained, snapshot.track))
    part = next(it for it in parts if it.track.run.no_optimum)
    text, offers = _no_optimum(part)
    if snapshot.way != "softmax":
        return f"{part_name(part.trained, part.trained.fitted)}: {text}", offers
    failure = snapshot.track.run.no_optimum
    if failure and (failure.reason, failure.detail) == ("separable", "quasi"):
        text = f"Some of these classes can be parted with no point on the wrong side, {NO_MAXIMUM}"
    return text, offers


def _no_optimum(snapshot: Snapshot) -> tuple[str, list[Offer]]:
    track = snapshot.track
    failure, hard = track.run.no_optimum, track.model.hard_margin
    assert failure
    shape = "line" if track.is_linear and len(track.problem.centre) == 2 else "boundary"
    penalise, soften = offer("Add a penalty, λ = 1", l2=1), offer("Use a soft margin", C=1)
    match failure.reason, failure.detail:
        case "separable", "complete":
            return f"These points are separable, {NO_MAXIMUM}", [penalise]
        case "separable", _:
            split = f"One {shape} gets every point right except those that lie exactly on it"
            return f"{split}, {NO_MAXIMUM}", [penalise]
        case "inseparable", _:
            text = f"No hard margin exists: no {shape} puts every point on its own side."
            return text, [soften]
        case _, "precision" if hard and track.model.features.universal:
            text = "A hard margin exists, but it is too thin for the computer's precision."
            return text, [soften]
        case _, "precision":
            text, cure = "The exact optimum is beyond the computer's precision", standardise(track)
            slow = ", and progress is slow, because the features differ so much in size"
            return f"{text}{slow if cure else ''}.", cure + [soften] * hard
    return "The exact optimum is past the work limit, so the gap is unknown.", []
