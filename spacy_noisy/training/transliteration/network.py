"""The spelling network in torch. `transliteration.network` runs what `export` writes."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...lookups.archive import Array, pack_strings
from ...transliteration.letters import EDGE, HISTORY, WINDOW
from .corpora import STYLES
from .examples import Batch, Examples

SYMBOL_WIDTH = 24
DROPOUT = 0.1
# Weights are rounded to whole numbers up to this. The full 127 is no more accurate, and compresses less.
LARGEST_WEIGHT = 31


def _normalize(states: Tensor) -> Tensor:
    return functional.layer_norm(states, states.shape[-1:])


class Network(nn.Module):  # type: ignore[misc, unused-ignore]
    """Residual convolutions over the letters, then one layer that also sees the chunks chosen so far."""

    def __init__(self, examples: Examples, width: int, depth: int) -> None:
        super().__init__()
        self.letters = nn.Embedding(len(examples.alphabet) + 1, SYMBOL_WIDTH)
        self.chosen = nn.Embedding(len(examples.chunks) + 1, SYMBOL_WIDTH)
        self.tags = nn.Embedding(len(examples.languages) * len(STYLES), width)
        self.window = nn.Linear(len(WINDOW) * SYMBOL_WIDTH, width, bias=False)
        self.expand = nn.ModuleList(nn.Linear(3 * width, 2 * width) for _ in range(depth))
        self.contract = nn.ModuleList(nn.Linear(2 * width, width, bias=False) for _ in range(depth))
        self.summary = nn.Linear(width, width)
        self.history = nn.Linear(len(HISTORY) * SYMBOL_WIDTH, width, bias=False)
        self.choices = nn.Embedding(len(examples.chunks), width)
        self.choice_bias = nn.Parameter(torch.zeros(len(examples.chunks)))
        nn.init.normal_(self.tags.weight, std=0.3)
        nn.init.normal_(self.choices.weight, std=0.03)
        # Drawing fresh dropout masks costs as much as a layer on a CPU, so slices of one are reused.
        self.masks = ((torch.rand(16384, 2 * width) > DROPOUT) / (1 - DROPOUT)).bfloat16()

    def loss(self, batches: Sequence[Batch], inventories: Sequence[Array]) -> Tensor:
        windows, histories, tags, _ = (torch.from_numpy(np.concatenate(part)) for part in zip(*batches, strict=True))
        has_left, has_right = ((windows[:, [WINDOW.index(side)]] != EDGE).bfloat16() for side in (-1, 1))
        states = self.window(self.letters(windows).flatten(1)) + self.tags(tags).bfloat16()
        for expand, contract in zip(self.expand, self.contract, strict=True):
            own = _normalize(states)
            hidden = expand(torch.cat([own.roll(1, 0) * has_left, own, own.roll(-1, 0) * has_right], dim=1)).relu_()
            first = int(torch.randint(len(self.masks) - len(hidden), ()))
            states = states + contract(hidden * self.masks[first : first + len(hidden)])
        hidden = (self.summary(_normalize(states)) + self.history(self.chosen(histories).flatten(1))).relu_()
        losses = []
        for part, batch, inventory in zip(
            hidden.split([len(b.tags) for b in batches]), batches, inventories, strict=True
        ):
            columns = torch.from_numpy(inventory)
            logits = functional.linear(part, self.choices(columns), self.choice_bias[columns])
            losses.append(functional.cross_entropy(logits, torch.from_numpy(batch.answers), reduction="sum"))
        return torch.stack(losses).sum() / len(hidden)

    def export(self, examples: Examples, code: str) -> dict[str, Array]:
        """One language's network, in its own script, with whole-number matrices."""
        own = examples.languages[code]
        weights = {name: tensor.numpy() for name, tensor in self.state_dict().items()}
        ids = {examples.alphabet[i - 1].translate(own.own_letters): i for i in np.unique(own.letters)}
        arrays = {
            "alphabet": pack_strings(sorted(ids)),
            "chunks": pack_strings(examples.chunks[i].translate(own.own_letters) for i in own.inventory),
            "letters": weights["letters.weight"][[EDGE, *(ids[letter] for letter in sorted(ids))]].astype(np.float16),
            "chosen": weights["chosen.weight"][[EDGE, *(own.inventory + 1)]].astype(np.float16),
        }
        weights["window.bias"] = weights["tags.weight"][own.tag]
        weights["choices.weight"] = weights["choices.weight"][own.inventory]
        weights["choices.bias"] = weights["choice_bias"][own.inventory]
        blocks = [f"{half}.{i}" for i in range(len(self.expand)) for half in ("expand", "contract")]
        for name in ["window", *blocks, "summary", "history", "choices"]:
            matrix = weights[f"{name}.weight"]
            scale = np.abs(matrix).max(axis=1) / LARGEST_WEIGHT
            arrays[f"{name}.weight"] = np.rint(matrix.T / scale).astype(np.int8)
            arrays[f"{name}.scale"] = scale
            arrays[f"{name}.bias"] = weights.get(f"{name}.bias", np.zeros_like(scale))
        return arrays
