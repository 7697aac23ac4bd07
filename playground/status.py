"""One plain sentence on where training stands."""

from core import Outcome

from .hand import verdict
from .moment import Moment
from .numbers import distance
from .points import Json
from .training import Trained

WARNINGS = {
    Outcome.OVERSHOOTING: "The steps are overshooting the optimum, so lower the rate.",
    Outcome.DIVERGED: "Training has diverged, so lower the rate.",
    Outcome.SEPARABLE: (
        "These points are separable, so the likelihood has no maximum and the weights keep growing."
    ),
    Outcome.INSEPARABLE: "No hard margin exists for these points: the classes overlap.",
}


def status(trained: Trained, now: list[Moment]) -> Json:
    if not now:
        return {"tone": "note", "text": trained.obstacle}
    if trained.scene["hand"]:
        points, rows = trained.scene.points, trained.training
        return {"tone": "note", "text": verdict(now[0].track.run, points.x[rows], points.y[rows])}
    said = [(moment.track.label, *_sentence(moment)) for moment in now if not moment.track.ghost]
    tone = min((tone for _, tone, _ in said), key=["warning", "note", "good"].index)
    lines = [f"{label}: {text}" if len(said) > 1 else text for label, _, text in said]
    return {"tone": tone, "text": "\n".join(lines)}


def _sentence(moment: Moment) -> tuple[str, str]:
    run = moment.track.run
    if moment.outcome in WARNINGS:
        return "warning", WARNINGS[moment.outcome]
    if run.best and run.best.flat:
        return "warning", "The best w is 0, so there is no line: no direction helps here."
    gap = run.gap(moment.step)
    if gap is None:
        return "warning", "The exact optimum is past the work limit, so the gap is unknown."
    if moment.optimum:
        return "good", "Converged, to within 0.1% of the optimum."
    away = f"still {distance(gap)} away from the optimum"
    if not moment.finished:
        return "note", f"{away.capitalize()}."
    return "note", f"{'Stopped at the work limit' if run.cut_short else 'Out of steps'}: {away}."
