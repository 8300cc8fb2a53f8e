"""Code-switching as a hidden Markov model whose state is the language of the clause (the matrix language)."""

import numpy as np

from ..lookups.archive import Array

# Below this posterior probability, the best language is no more than a guess.
LEAST_CONFIDENCE = 0.3


def best_path(scores: Array, priors: Array, switch_cost: float) -> list[int] | None:
    """The likeliest column for each row of log probabilities, or None if no language stands out.

    A stretch pays its language's prior, and `switch_cost` if it is not the first. The language that best
    explains the whole message pays its prior only once, however often the message comes back to it.
    """
    totals = scores.sum(axis=0, dtype=np.float64) + priors
    main = int(totals.argmax())
    entry = priors - switch_cost
    entry[main] = -switch_cost
    # Most messages have no stretch that repays a switch, and this finds that out without a loop over words.
    lead = np.zeros((len(scores) + 1, len(priors)))
    np.cumsum(scores - scores[:, main, None], axis=0, out=lead[1:])
    viable = (lead - np.minimum.accumulate(lead)).max(axis=0) + entry > 0
    viable[main] = False
    if not viable.any():
        confidence = 1 / np.exp(totals - totals[main]).sum()
        return [main] * len(scores) if confidence >= LEAST_CONFIDENCE else None
    columns = [main, *np.flatnonzero(viable).tolist()]
    start = priors[columns]
    start[0] = 0.0
    return [columns[state] for state in _viterbi(scores[:, columns].tolist(), start.tolist(), entry[columns].tolist())]


def _viterbi(rows: list[list[float]], start: list[float], entry: list[float]) -> list[int]:
    """The cost of a switch does not depend on the state left, so a step is linear in the number of states."""
    totals = [prior + score for prior, score in zip(start, rows[0], strict=True)]
    history = []
    for row in rows[1:]:
        history.append(totals)
        best = max(totals)
        totals = [max(total, best + cost) + score for total, cost, score in zip(totals, entry, row, strict=True)]
    path = [totals.index(max(totals))]
    for totals in reversed(history):
        state, best = path[-1], max(totals)
        path.append(state if totals[state] >= best + entry[state] else totals.index(best))
    return path[::-1]
