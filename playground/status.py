"""What the picture shows, in plain sentences, with buttons for what to do next."""

from typing import NamedTuple

from core import Outcome

from .advice import lower_rate, offer, standardise, why_short
from .hand import verdict
from .moment import Moment
from .numbers import counted, distance, number
from .points import Json
from .timeline import EXACT
from .track import Track
from .training import Trained

TONES = ["warning", "note", "good"]
RATE_TROUBLE = {
    Outcome.OVERSHOOTING: "The steps are overshooting, so lower the rate.",
    Outcome.DIVERGED: "Training has diverged, so lower the rate.",
}
VISIBLE = 1e-4  # a change in b that the read-outs can show
FLAT = "The best w is 0, so there is no line: no direction helps here."
NO_MAXIMUM = "so the likelihood has no maximum and the weights keep growing."
SHOW_EXACT = {"label": "Show the exact optimum", "step": EXACT}


class Said(NamedTuple):
    tone: str
    text: str
    offers: list[Json]


def status(trained: Trained, now: list[Moment]) -> Json:
    if not now:
        return Said("note", trained.obstacle, [])._asdict()
    if trained.scene["hand"]:
        return Said("note", *verdict(now[0]))._asdict()
    said = {it.track.label: _describe(it) for it in now if not it.track.ghost}
    lines = [f"{label}: {it.text}" if len(said) > 1 else it.text for label, it in said.items()]
    offers = {each["label"]: each for it in said.values() for each in it.offers}
    if trained.has_exact and now[0].position != EXACT and now[0].position == trained.last:
        offers[str(SHOW_EXACT["label"])] = SHOW_EXACT
    tone = min((it.tone for it in said.values()), key=TONES.index)
    return Said(tone, "\n".join(lines), list(offers.values()))._asdict()


def _describe(moment: Moment) -> Said:
    track = moment.track
    if moment.optimum:
        return _at_the_optimum(moment)
    trouble = RATE_TROUBLE.get(track.run.outcome(moment.step))
    if not track.run.best:
        text, offers = _no_optimum(track)
        if trouble:
            return Said("warning", f"{trouble} {text}", [*lower_rate(track), *offers])
        return Said("warning", text, offers)
    if trouble:
        return Said("warning", trouble, lower_rate(track))
    if track.run.best.flat:
        return Said("warning", FLAT, [])
    return Said("note", *_ending(track)) if moment.finished else Said("note", _picture(moment), [])


def _picture(moment: Moment) -> str:
    if not moment.has_line:
        return "There is no boundary yet, because w is 0."
    wrong = int(moment.wrong[moment.trained.training].sum())
    noun = "training point" if moment.trained.scene["test"] else "point"
    if not wrong:
        return f"Every {noun} is on its own side."
    return f"{counted(wrong, noun)} {'is' if wrong == 1 else 'are'} on the wrong side."


def _at_the_optimum(moment: Moment) -> Said:
    track, best = moment.track, moment.optimum
    assert best
    sentences = ["Exact optimum.", FLAT if best.flat else _picture(moment)]
    if best.b_interval and best.b_interval[1] - best.b_interval[0] > VISIBLE:
        low, high = map(number, best.b_interval)
        sentences.append(f"It is not unique: any b from {low} to {high} is as good as this one.")
    if best.collinear:
        sentences.append("It is not unique: the features are collinear, so other w fit as well.")
    offers: list[Json] = []
    if not moment.trained.solver_only and track.run.best:
        ending, offers = _ending(track)
        sentences.append(ending)
    return Said(
        "warning" if best.flat else "note" if offers else "good", " ".join(sentences), offers
    )


def _ending(track: Track) -> tuple[str, list[Json]]:
    """How close the optimiser came and, if not close, why."""
    run, name = track.run, track.optimiser.label
    gap, steps = run.gap(-1) or 0.0, counted(len(run) - 1, "step")
    if run.outcome(-1) is Outcome.CONVERGED:
        within = distance(gap).removeprefix("under ")
        return f"{name} came within {within} of the best objective in {steps}.", []
    reason, offers = why_short(track)
    ended = "diverged" if run.diverged else f"ended {distance(gap)} from the best objective"
    return f"{name} {ended}, because {reason}.", offers


def _no_optimum(track: Track) -> tuple[str, list[Json]]:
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
