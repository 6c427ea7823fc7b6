"""Logistic regression that tells two sides apart, and what it says of texts that it was not fitted on.

The weights w and the intercept b minimise ½·|w|² + C·Σ sᵢ·ln(1 + exp(∓(w·xᵢ + b))), where the sᵢ give each
side half of the weight (Underwood and Sellers 2016). Rows are z-scores; `sides` is true for the target.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from diction_gui.index.arrays import run_bounds
from diction_gui.progress import Progress
from diction_gui.stats.vectors import row_blocks

C = 0.00007
_HEAVY = 0.05  # a group with more of a side than this moves the model too far for one step to follow
_ROWS_AT_ONCE = 4_000
_MOST_STEPS, _LAST_STEP = 50, 0.01


class Model(NamedTuple):
    weights: np.ndarray
    intercept: float

    def logits(self, rows: np.ndarray) -> np.ndarray:
        return rows @ self.weights.astype(rows.dtype) + np.float64(self.intercept)

    def probabilities(self, rows: np.ndarray) -> np.ndarray:
        return expit(self.logits(rows))


def side_weights(sides: np.ndarray, kept: np.ndarray | bool = True) -> np.ndarray:
    """They average 1 over the rows that are kept, and each side has half."""
    kept = np.broadcast_to(kept, sides.shape)
    sizes = np.bincount(sides[kept], minlength=2)
    return kept * (sizes.sum() / 2 / sizes)[sides.astype(int)]


def fit(rows: np.ndarray, sides: np.ndarray, progress: Progress, kept: np.ndarray | bool = True) -> Model:
    """By Newton's method, each step solved by conjugate gradients, which need only products with the rows."""
    costs = C * side_weights(sides, kept)
    model = Model(np.zeros(rows.shape[1]), 0.0)
    logits = np.zeros(len(rows))
    for _ in range(_MOST_STEPS):
        progress.check()
        fitted = expit(logits)
        step = _newton_step(rows, model, costs * (sides - fitted), costs * fitted * (1 - fitted))
        change = step.logits(rows)
        model = Model(model.weights + step.weights, model.intercept + step.intercept)
        logits += change
        if np.abs(change).max() < _LAST_STEP:  # the next step would be about its square
            break
    return model


def _newton_step(rows: np.ndarray, model: Model, errors: np.ndarray, curvatures: np.ndarray) -> Model:
    """The intercept is eliminated by centring on the mean that the curvatures weight."""
    from scipy.sparse.linalg import LinearOperator, cg

    shares, width = curvatures / curvatures.sum(), rows.shape[1]

    def times_hessian(vector: np.ndarray) -> np.ndarray:
        moved = rows @ vector.astype(rows.dtype)
        return vector + (curvatures * (moved - shares @ moved)).astype(rows.dtype) @ rows

    slope = (errors - shares * errors.sum()).astype(rows.dtype) @ rows - model.weights
    weights = cg(LinearOperator((width, width), times_hessian, dtype=float), slope, rtol=0.01)[0]
    return Model(weights, errors.sum() / curvatures.sum() - shares @ (rows @ weights.astype(rows.dtype)))


def narrowed(rows: np.ndarray) -> np.ndarray:
    """Rows with the same products with each other, in no more columns than there are rows.

    A model predicts the same from either, so this is the problem's dual form.
    """
    if len(rows) >= rows.shape[1]:
        return rows
    precise = rows.astype(np.float64)
    products = precise @ precise.T
    products[np.diag_indices(len(rows))] += 1e-6  # centred rows are never quite independent
    return np.linalg.cholesky(products).astype(rows.dtype)


def held_out_probabilities(
    rows: np.ndarray, sides: np.ndarray, groups: np.ndarray, progress: Progress
) -> np.ndarray:
    """For each row, what a model fitted without its group predicts, the sides again weighing the same.

    One Newton step from the model of all the rows stands for each fit. With Q = X·H⁻¹·Xᵀ for the Hessian H,
    taking group g out of H needs only the block Q_gg, by Woodbury's identity. Heavy groups are refitted.
    """
    costs, sizes = C * side_weights(sides), np.bincount(sides)
    logits = fit(rows, sides, progress).logits(rows)
    fitted = expit(logits)
    errors, curvatures = costs * (sides - fitted), costs * fitted * (1 - fitted)
    factor = _whitened(rows, curvatures, progress)  # Q = factor·factorᵀ
    by_side = np.column_stack((~sides, sides))
    # How every logit moves for each unit by which a side's weight grows.
    pulls = factor @ (factor.T @ (by_side * errors[:, None]).astype(rows.dtype))
    order = groups.argsort(kind="stable")
    for done, own in enumerate(members := np.split(order, run_bounds(groups[order])[1:-1])):
        progress.report("Leaving out each author", done / len(members))
        lost = by_side[own].sum(axis=0) / sizes
        if lost.max() > _HEAVY:
            logits[own] = fit(rows, sides, progress, groups != groups[own[0]]).logits(rows[own])
            continue
        growth = (1 - len(own) / len(rows)) / (1 - lost)
        block = factor[own] @ factor[own].T
        moved = pulls[own] @ (growth - 1) - block @ (errors[own] * (by_side[own] @ growth))
        logits[own] += np.linalg.solve(np.eye(len(own)) - block * curvatures[own], moved)
    return expit(logits)


def _whitened(rows: np.ndarray, curvatures: np.ndarray, progress: Progress) -> np.ndarray:
    """The rows, with a column for the intercept, times a square root of the inverse Hessian."""
    centre = (curvatures / curvatures.sum()).astype(rows.dtype) @ rows
    blocks, hessian = row_blocks(len(rows), _ROWS_AT_ONCE), np.eye(rows.shape[1], dtype=rows.dtype)
    for part in blocks:
        progress.report("Fitting the model", part.start / len(rows) / 2)
        weighted = (rows[part] - centre) * np.sqrt(curvatures[part, None], dtype=rows.dtype)
        hessian += weighted.T @ weighted
    root = np.linalg.inv(np.linalg.cholesky(hessian)).T  # SciPy's triangular solver would hold the GIL
    factor = np.full((len(rows), rows.shape[1] + 1), curvatures.sum() ** -0.5, rows.dtype)
    for part in blocks:
        progress.report("Fitting the model", 0.5 + part.start / len(rows) / 2)
        factor[part, 1:] = (rows[part] - centre) @ root
    return factor


def accuracy(called_target: np.ndarray, sides: np.ndarray) -> float:
    """The mean of the two sides' shares of right calls, so that guessing gives ½ whatever their sizes."""
    return float(np.average(called_target == sides, weights=side_weights(sides)))


def tilted_line(probabilities: np.ndarray, years: np.ndarray, sides: np.ndarray) -> tuple[float, float]:
    """The slope and intercept of probability on year by least squares, the sides weighing the same."""
    slope, intercept = np.polyfit(years, probabilities, 1, w=np.sqrt(side_weights(sides)))
    return float(slope), float(intercept)


def shuffled_sides(sides: np.ndarray, groups: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Whole groups change sides at random. One that has rows on both swaps them, or does not."""
    _, group, size = np.unique(groups, return_inverse=True, return_counts=True)
    in_target = np.bincount(group, sides)
    one_sided, swapped = (in_target == 0) | (in_target == size), random.random(len(size)) < 0.5
    was_target = in_target[one_sided] > 0
    swapped[one_sided] = random.permutation(was_target) != was_target
    return sides ^ swapped[group]
