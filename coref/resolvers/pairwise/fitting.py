"""Two ways from pairs' features to weights. A row is a pair, and an anaphor's rows lie together."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

_PULL = 20


def classifying(rows: csr_array, right: np.ndarray) -> np.ndarray:
    """Logistic regression on each pair by itself."""
    return LogisticRegression(C=0.1, solver="liblinear", fit_intercept=False, random_state=0).fit(rows, right).coef_[0]


def ranking(rows: csr_array, right: np.ndarray, anaphors: np.ndarray, start: np.ndarray) -> np.ndarray:
    """Maximise the chance of choosing any right antecedent, or none where none is right, which scores 0.

    The weights are pulled towards `start`, so that a little gold moves them only a little.
    """
    has_none = np.bincount(anaphors, right) == 0

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(rows @ weights, -30, 30))
        of_all, of_right = np.bincount(anaphors, odds) + 1, np.bincount(anaphors, odds * right) + has_none
        slopes, moved = odds / of_all[anaphors] - odds * right / of_right[anaphors], weights - start
        return np.log(of_all / of_right).sum() + _PULL / 2 * moved @ moved, rows.T @ slopes + _PULL * moved

    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 100}).x
