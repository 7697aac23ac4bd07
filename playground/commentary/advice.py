"""Why a run ended short of the optimum, and the changes that would cure it."""

from typing import NamedTuple

import numpy as np

from core import OPTIMISERS, Outcome
from core.optimisers.base import RATE, STEPS

from ..fitting.track import Track
from ..messages import Offer
from ..scene.settings import OPTIMISER
from ..text.numbers import counted, number

UNEVEN = 10  # features that differ in size by this factor make plain steps crawl
FASTEST = {"logistic": "newton", "svm": "shor"}


class Advice(NamedTuple):
    reason: str  # a clause, to follow "because"
    offers: list[Offer]


def offer(label: str, **change: object) -> Offer:
    """A button that changes these settings."""
    return {"label": label, "change": change}


def why_short(track: Track) -> Advice:
    run, optimiser = track.run, track.optimiser
    if run.outcome(-1) in (Outcome.OVERSHOOTING, Outcome.DIVERGED):
        return Advice("its rate is too large", lower_rate(track))
    if standardise(track):
        reason = "the features differ so much in size that progress is slow"
        return Advice(reason, [*standardise(track), *_faster(track)])
    if run.cut_short:
        return Advice("a problem of this size is allowed no more steps", _faster(track))
    if optimiser.fixed_rate:
        costs = np.abs(run.objectives[len(run) * 3 // 4 :])
        if len(costs) > 8 and costs[len(costs) // 2 :].mean() >= costs.mean():
            return Advice("a fixed rate keeps bouncing around the optimum", lower_rate(track))
        if np.abs(run.objectives).min() < costs.min():
            return Advice("it went past the optimum and has yet to settle", _more_steps(track))
        reason = f"{counted(len(run) - 1, 'step')} at this rate cannot go far enough"
        return Advice(reason, [*_more_steps(track), _automatic_rate()])
    if optimiser.fixed_steps is not None and optimiser.fixed_steps < optimiser.max_steps:
        reason = f"it was given only {counted(optimiser.fixed_steps, 'step')}"
        return Advice(reason, [offer("More steps", steps="auto")])
    # More steps are no use to a method that stopped of its own accord.
    ran_out = len(run) > min(map(optimiser.planned_steps, track.training.problems))
    offers = [*(_more_steps(track) if ran_out else ()), *_faster(track)]
    if optimiser.stochastic:
        return Advice("steps that see only a few points are noisy", offers)
    if optimiser.dual:
        return Advice("two alphas at a time is slow for this problem", offers)
    return Advice("its steps zigzag along a narrow valley", offers)


def lower_rate(track: Track) -> list[Offer]:
    """The steepest that the objective can curve says which rate is low enough."""
    problems, rate = track.training.problems, track.optimiser.fixed_rate or 0
    curvature = max(it.C * it.weights @ np.square(it.phi).sum(axis=1) for it in problems)
    curvature += track.model.penalty_weight
    share = 10 / min(len(it.sign) for it in problems) if track.optimiser.stochastic else 1
    lower = float(f"{min(rate / 10, 2 / (share * curvature)):.1g}")
    offers = [offer(f"Lower η to {number(lower)}", rate=lower)] * (lower >= RATE.low)
    return [*offers, _automatic_rate(), *standardise(track)]


def standardise(track: Track) -> list[Offer]:
    """Offered if a feature is far larger than another's spread, or than the constant feature 1."""
    if track.plan.standardise or track.model.features.universal:
        return []
    phi = track.problem.phi
    sizes, spreads = np.sqrt(np.mean(phi**2, axis=0)), phi.std(axis=0)
    least = spreads[spreads > 1e-12 * sizes].min(initial=1.0)
    return [offer("Standardise", standardise=True)] * bool(sizes.max() > UNEVEN * least)


def _automatic_rate() -> Offer:
    return offer("Automatic η", rate="auto")


def _more_steps(track: Track) -> list[Offer]:
    taken = len(track.run) - 1
    return [offer("More steps", steps=int(min(10 * taken, STEPS.high)))] * (0 < taken < STEPS.high)


def _faster(track: Track) -> list[Offer]:
    menu, fastest = OPTIMISER[track.model.key], FASTEST[track.model.key]
    refusal = OPTIMISERS[track.model.key][fastest].refusal(track.model, len(track.problem.classes))
    if track.optimiser.key == fastest or refusal:
        return []
    return [offer(f"Use {menu.options[fastest]}", **{menu.key: fastest, "steps": "auto"})]
