"""Operations on ragged and sorted arrays that NumPy lacks."""

import numpy as np


def offsets_of(lengths: np.ndarray | list[int]) -> np.ndarray:
    """Where each of some runs laid end to end begins, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def ranges(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Every `arange(start, end)`, end to end."""
    lengths = ends - starts
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def run_bounds(values: np.ndarray) -> np.ndarray:
    """Where each run of equal values begins, and where the last one ends."""
    changes = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:-1])
    return changes.nonzero()[0]


def true_places(mask: np.ndarray) -> np.ndarray:
    """`nonzero`. That branches on each value unless over a tenth are true, and padding makes it so."""
    count = np.count_nonzero(mask)
    if not len(mask) / 40 < count <= len(mask) / 10:
        return mask.nonzero()[0]
    return np.concatenate((mask, np.ones(len(mask) // 8 - count, bool))).nonzero()[0][:count]


def tally(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct values and their counts. Sorts `values` in place."""
    values.sort()
    bounds = run_bounds(values)
    return values[bounds[:-1]], bounds[1:] - bounds[:-1]


def distinct(values: np.ndarray) -> np.ndarray:
    """`np.unique` of integers, which hashes them and takes forty times as long as sorting."""
    return tally(values.copy())[0]


def stable_order(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Non-negative 64-bit keys sorted, and the stable order that sorts them."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = keys.argsort(kind="stable")
        return keys.take(order), order
    # Sorting keys that carry their own places is several times quicker than `argsort`.
    packed = keys << bits | np.arange(len(keys))
    packed.sort()
    return packed >> bits, packed & ((1 << bits) - 1)


def look_up(table: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """`take` is the quicker, but first widens all the keys to 64 bits."""
    return table.take(keys) if len(keys) < 1 << 20 else table[keys]


def by_first_appearance(labels: np.ndarray) -> np.ndarray:
    """Numbers small integers afresh, since their own order would make a seeded result depend on names."""
    labels, places = labels - labels.min(initial=0), np.arange(len(labels))
    first = np.full(labels.max(initial=0) + 1, len(labels))
    np.minimum.at(first, labels, places)
    first = first.take(labels)
    return (first == places).cumsum().take(first) - 1
