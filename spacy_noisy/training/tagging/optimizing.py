"""The training loop that the tagger's three models share."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import torch

from ...lookups.archive import Array


class Growing(dict[str, int]):
    """Gives each new feature the next id, from 1."""

    def __missing__(self, feature: str) -> int:
        self[feature] = len(self) + 1
        return len(self)

    def id_of(self, feature: str, _: int) -> int:
        return self[feature]

    def prune(self, ids: Iterable[Array], least: int) -> tuple[list[str], Array]:
        """The features that `ids` hold at least so often, and the new id of each old one."""
        counts = Counter(np.concatenate([own.ravel() for own in ids]).tolist())
        kept = sorted(feature for feature, number in self.items() if counts[number] >= least)
        renumbered = np.zeros(len(self) + 1, dtype=np.int64)
        renumbered[[self[feature] for feature in kept]] = np.arange(1, len(kept) + 1)
        return kept, renumbered


def embedding_table(features: Sequence[str], width: int, spread: float) -> Any:
    table = torch.randn(len(features) + 1, width) * spread
    table[0] = 0
    return table.requires_grad_()


def summed(table: Any, ids: Any, dropout: float) -> Any:
    """The sum of each row's embeddings, with some features hidden as if they were unknown."""
    return torch.nn.functional.embedding_bag(ids * (torch.rand(ids.shape) >= dropout), table, mode="sum", padding_idx=0)


def log_sum_by_group(scores: Any, groups: Any, count: int) -> Any:
    return torch.zeros(count).index_add(0, groups, scores.clamp(-40, 40).exp().sum(-1)).log()


def optimize(
    parameters: list[Any], loss: Callable[[Array], Any], examples: int, *, epochs: int, rate: float, decay: float
) -> None:
    """`loss` takes the numbers of a batch of examples."""
    optimizer = torch.optim.AdamW(parameters, rate, weight_decay=decay, fused=True)
    batches = [batch for _ in range(epochs) for batch in torch.randperm(examples).split(256)]
    for step, batch in enumerate(batches):
        optimizer.param_groups[0]["lr"] = rate * min((step + 1) / 20, 1 - step / len(batches))
        optimizer.zero_grad()
        loss(batch.numpy()).backward()
        optimizer.step()
