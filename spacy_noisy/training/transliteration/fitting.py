"""Trains one network on all the languages together, then a copy of it on each."""

import copy
import logging
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import torch

from ...lookups.archive import Array
from .examples import Examples
from .network import Network

log = logging.getLogger(__name__)

LETTERS_PER_STEP = 4096
WARM_UP = 50
# Joint training ends, and each language's own begins, at these shares of the peak learning rate.
JOINT_END, OWN_START = 0.35, 0.2


class Recipe(NamedTuple):
    longest_chunk: int
    most_chunks: int
    width: int
    depth: int
    joint_steps: int
    own_steps: int
    rate: float


def fit(examples: Examples, recipe: Recipe, rng: np.random.Generator) -> Iterator[tuple[str, dict[str, Array]]]:
    """Yield each language's code and exported network."""
    torch.manual_seed(int(rng.integers(2**31)))
    joint = Network(examples, recipe.width, recipe.depth)
    masses = {code: own.cumulative_weights[-1] for code, own in examples.languages.items()}
    shares = {code: mass / sum(masses.values()) for code, mass in masses.items()}
    _train(joint, examples, shares, recipe.rate * np.linspace(1, JOINT_END, recipe.joint_steps), rng)
    for (code, share), own_rng in zip(shares.items(), rng.spawn(len(shares)), strict=True):
        torch.manual_seed(int(own_rng.integers(2**31)))
        network = copy.deepcopy(joint)
        rates = recipe.rate * np.linspace(OWN_START, 0, round(recipe.own_steps * share))
        _train(network, examples, {code: 1.0}, rates, own_rng)
        yield code, network.export(examples, code)


def _train(
    network: Network, examples: Examples, shares: Mapping[str, float], rates: Array, rng: np.random.Generator
) -> None:
    matrices = [module.weight for module in network.modules() if isinstance(module, torch.nn.Linear)]
    others = [parameter for parameter in network.parameters() if all(parameter is not m for m in matrices)]
    # Muon needs far fewer passes than Adam, which is what makes training on one core practical.
    muon = torch.optim.Muon(matrices, weight_decay=0.1, momentum=0.9, adjust_lr_fn="match_rms_adamw")
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    inventories = [examples.languages[code].inventory for code in shares]
    losses = []
    for step, rate in enumerate(rates, 1):
        batches = [examples.batch(code, round(LETTERS_PER_STEP * share), rng) for code, share in shares.items()]
        with torch.autocast("cpu", dtype=torch.bfloat16):
            loss = network.loss(batches, inventories)
        torch.autograd.backward(loss)
        for optimizer in (muon, adam):
            optimizer.param_groups[0]["lr"] = float(rate) * min(1, step / min(WARM_UP, len(rates) / 20))
            optimizer.step()
            optimizer.zero_grad()
        losses.append(loss.item())
        if step % 200 == 0 or step == len(rates):
            log.info("%s: step %d of %d, loss %.4f", " ".join(shares), step, len(rates), np.mean(losses[-50:]))
