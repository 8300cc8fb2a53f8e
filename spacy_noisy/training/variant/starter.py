"""The networks that training starts from. No feature names a letter or a word, so what they learned on the shipped
languages holds for others, and a few hundred labels are enough to adjust them."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from ...lookups.archive import Arrays, pack_strings, prefixed, read_archive, section, unpack_strings
from ...lookups.store import Store
from ...selection.similarity import source_columns
from ..fitting import Groups, fit_network, join_groups

STARTER = "starter.npz"
HIDDEN = {"first": (96, 48), "second": (64, 32), "casing": (48, 24)}
_EPOCHS_AND_HINTS = {"first": (10, 1), "second": (8, 1), "casing": (20, 0)}

Start = Callable[[str, Groups], Arrays | None]
"""Given a network's name in `HIDDEN` and its examples: the network to start from, if any."""


def fit_starter(examples: Mapping[str, Sequence[Groups]], sources: Sequence[str]) -> Arrays:
    """From each network's examples in several languages, all of which have these `sources`."""
    arrays = {"sources": pack_strings(sources)}
    for name, (epochs, hints) in _EPOCHS_AND_HINTS.items():
        arrays |= prefixed(
            name, fit_network(join_groups(examples[name]), hidden=HIDDEN[name], epochs=epochs, hints=hints)
        )
    return arrays


def with_sources(network: Arrays, known: Sequence[str], sources: Sequence[str]) -> Arrays:
    """A first pass for other `sources`: one that is gone is taken as silent, and a new one has no weight yet."""
    old = network["weights.0"]
    columns, silence = source_columns(len(old), len(known), range(len(known)))
    width = len(old) + len(columns) // len(known) * (len(sources) - len(known))
    new = np.zeros((width, old.shape[1]), dtype=old.dtype)
    new[np.delete(np.arange(width), source_columns(width, len(sources), range(len(sources)))[0])] = np.delete(
        old, columns, axis=0
    )
    shared = [name for name in known if name in sources]
    before = source_columns(len(old), len(known), [known.index(name) for name in shared])[0]
    new[source_columns(width, len(sources), [sources.index(name) for name in shared])[0]] = old[before]
    gone = ~np.isin(columns, before)
    return {**network, "weights.0": new, "bias.0": network["bias.0"] + silence[gone] @ old[columns[gone]]}


def shipped_start(sources: Sequence[str]) -> Start:
    arrays = read_archive(Store().read(STARTER))
    networks = {name: section(arrays, name) for name in HIDDEN}
    networks["first"] = with_sources(networks["first"], unpack_strings(arrays["sources"]), sources)
    return lambda name, _: networks[name]
