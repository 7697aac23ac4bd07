"""Each update rule as the slides write it, and again with one step's numbers."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array, Indices
from ..fits import Optimum
from ..problem import Problem
from .gradient_terms import terms
from .latex import LONGEST_ROW, Lines, matrix, number, row, stack
from .update import Update, entries

Numbers = Sequence[int] | Indices  # what each point is called

GRADIENT_CAPTIONS = {
    "coordinate": "The gradient, one entry at a time, with h recomputed after each",
    "nesterov": "The gradient, taken ahead, at θ + βv",
}
# For the rules that follow a matrix times the gradient: its name, and what it does.
MATRICES = {
    "nesterov": ("M", "The preconditioner M evens out the curvature"),
    "newton": ("H^{-1}", "H is the curvature; η halves from 1 until the step gains"),
    "shor": ("M", "M evens out the scales, and shortens steps that have zigzagged"),
}
ANY_MATRIX = "M", "The matrix M rescales the gradient"


def working(update: Update, numbers: Numbers) -> Lines:
    lines = _smo(update, numbers) if update.rule == "smo" else _gradient_step(update, numbers)
    theta = update.step.theta[update.entries]
    if not np.array_equal(raw := update.problem.unstandardise(theta), theta):
        lines.append(("Undo the standardising", f"(b, w) = {row(raw)}"))
    return lines


def _gradient_step(update: Update, numbers: Numbers) -> Lines:
    problem, rule, step, shown = update.problem, update.rule, update.step, update.entries
    theta, move, after = update.theta[shown], update.move[shown], step.theta[shown]
    sign, parts = "+" if problem.model.maximises else "-", terms(update)
    gradient, size_of_terms = parts.gradient, np.abs(parts.rows).max(initial=0)
    name, purpose = MATRICES.get(rule, ("", "") if step.matrix is None else ANY_MATRIX)
    coasting = step.momentum * move
    direction = gradient
    if name and step.rate:
        direction = (after - theta - coasting) / step.rate * float(f"{sign}1")

    caption, formula = "The rule", rf"\theta \leftarrow \theta {sign} \eta\, {name} g"
    sums = [rf"\theta \leftarrow {row(theta)}", rf"{sign} {number(step.rate)}\,{row(direction)}"]
    if coasting.any():
        caption, formula = "The rule; v is the last move", formula + r" + \beta\, v"
        sums.append(rf"+ {number(step.momentum)}\,{row(move)}")
    plain_caption = "The gradient" if problem.model.maximises else "The subgradient"
    if update.of_class is not None:
        plain_caption += " for this class k, where h = softmax(f)"
    definition = _gradient_formula(problem, step.batch, numbers)
    lines = [
        (caption, formula),
        (GRADIENT_CAPTIONS.get(rule, plain_caption), stack([definition, f"= {row(gradient)}"])),
    ]
    if name:
        lines.append((purpose, _product(update, name, row(direction))))
    if problem.model.l1:
        return _with_shrinking(update, lines[1], sums, theta + step.rate * gradient)
    made = step.rate * float(f"{sign}1") * direction + coasting
    rounding = 1e-6 * (np.abs(theta).max() + np.abs(made).max() + step.rate * size_of_terms)
    if np.abs(theta + made - after).max() > rounding:  # never print a sum that is false
        change = rf"\theta \leftarrow {row(theta)} + {row(after - theta)}"
        return [
            lines[1],
            ("This optimiser has no written rule", stack([change, f"= {row(after)}"])),
        ]
    return [*lines, ("With the numbers", stack([*sums, f"= {row(after)}"]))]


def _with_shrinking(
    update: Update, gradient: tuple[str, str], sums: list[str], ahead: Array
) -> Lines:
    """The proximal step: a gradient step, and then the soft threshold."""
    step, l1 = update.step, update.problem.model.l1
    shrink = r"w_j \leftarrow \mathrm{sign}(w_j) \max(|w_j| - \eta \lambda_1,\ 0)"
    amount = rf"\eta \lambda_1 = {number(step.rate)} \times {number(l1)} = {number(step.rate * l1)}"
    return [
        ("The rule: step, then shrink", stack([r"\theta \leftarrow \theta + \eta\, g", shrink])),
        ("The gradient, without the L1 penalty", gradient[1]),
        ("With the numbers", stack([*sums, f"= {row(ahead)}"])),
        (
            "Each w shrinks, and stops at 0",
            stack([amount, rf"\theta = {row(step.theta[update.entries])}"]),
        ),
    ]


def _gradient_formula(problem: Problem, batch: Indices | None, numbers: Numbers) -> str:
    point = "(1, x_i)" if problem.features.linear else r"(1, \phi_i)"
    penalty, among, c = "(0, w)", "i", "c_i " if problem.weighted else ""
    if batch is not None:
        penalty = rf"\frac{{{len(batch)}}}{{{len(problem.sign)}}}" + penalty
        c = c and r"\bar{c}\, "  # a draw carries the mean weight
        among = r"i \in B" if len(batch) > 1 else f"i = {numbers[batch[0]]}"
    if problem.model.has_margin:
        return rf"g = {penalty} - C \sum_{{{among}:\ s_i f_i < 1}} {c}s_i {point}"
    penalised = rf" - \lambda {penalty}" if problem.model.penalty_weight else ""
    residual = "(y_{ik} - h_{ik})" if problem.multiclass else "(y_i - h_i)"
    return rf"g = \sum_{{{among}}} {c}{residual} {point}{penalised}"


def _product(update: Update, name: str, result: str) -> str:
    """The matrix, if it is small enough to print, and what it makes of the gradient."""
    M, size = update.step.matrix, len(update.theta)
    if update.rule == "newton" and size <= LONGEST_ROW:
        M = update.problem.objective.solve_hessian(update.theta, np.eye(size))
    return stack([*([] if M is None else [f"{name} = {matrix(M)}"]), f"{name} g = {result}"])


def _smo(update: Update, numbers: Numbers) -> Lines:
    problem, theta, step, alpha = update.problem, update.theta, update.step, update.alpha
    assert step.batch is not None
    assert step.alphas is not None
    assert alpha is not None
    i, j = step.batch
    error_i, error_j = problem.phi[step.batch] @ theta - problem.sign[step.batch]
    apart = problem.phi[i, 1:] - problem.phi[j, 1:]
    rising = problem.sign[step.batch] * [1, -1] > 0
    room = problem.C * problem.weights[step.batch] - alpha[step.batch]
    limit = np.where(rising, room, alpha[step.batch]).min()
    bound = "C times its weight" if problem.weighted else "C"
    ratio = rf"\frac{{{number(error_j)} - ({number(error_i)})}}{{{number(apart.dot(apart))}}}"
    changes = [
        (caption, rf"\alpha_{name} = {number(old)} {way} {number(step.rate)} = {number(new)}")
        for caption, name, old, way, new in zip(
            ("αᵢ gains sᵢt", "αⱼ loses sⱼt"),
            "ij",
            alpha[step.batch],
            np.where(rising, "+", "-"),
            step.alphas,
            strict=True,
        )
    ]
    return [
        (
            f"The rule; E = f − s, and the limit keeps each α in [0, {bound}]",
            r"t = \min\left(\frac{E_j - E_i}{|\phi_i - \phi_j|^2},\ \text{limit}\right)",
        ),
        (
            f"For points i = {numbers[i]} and j = {numbers[j]}",
            rf"t = \min\left({ratio},\ {number(limit)}\right)",
        ),
        *changes,
        ("w moves by t (φᵢ − φⱼ)", rf"\Delta w = {number(step.rate)}\,{row(apart)}"),
        ("b is the best for this w", f"(b, w) = {row(step.theta)}"),
    ]


def stationarity(problem: Problem, best: Optimum, of_class: int | None = None) -> Lines:
    """Why the exact optimum takes no further step. A softmax needs `of_class`."""
    point = "x_i" if problem.features.linear else r"\phi_i"
    if problem.model.has_margin:
        weights = "" if problem.features.universal else f" = {row(best.theta[1:])}"
        return [
            ("The support vectors add up to w", rf"w = \sum_i \alpha_i s_i {point}{weights}"),
            ("and the two classes balance", r"\sum_i \alpha_i s_i = 0"),
        ]
    shown = entries(problem, of_class)
    staying = "so θ stays where it is", rf"\theta = {row(best.theta[shown])}"
    if problem.model.l1:
        gradient = problem.objective.gradient(best.theta)[shown]
        gradient[np.abs(gradient) < 1e-7 * problem.model.l1] = 0.0  # rounding error
        return [
            ("The gradient", stack([_gradient_formula(problem, None, ()), f"= {row(gradient)}"])),
            ("It balances the penalty where w is not 0", r"g_j = \lambda_1 \mathrm{sign}(w_j)"),
            (
                "and is too weak to move the rest",
                rf"|g_j| \le \lambda_1 = {number(problem.model.l1)}",
            ),
            staying,
        ]
    return [
        ("The terms cancel", _gradient_formula(problem, None, ()) + " = 0"),
        staying,
    ]
