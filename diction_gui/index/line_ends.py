"""Decides which hyphens at the ends of lines break a word, and joins those."""

from itertools import pairwise

import numpy as np

from diction_gui.index.arrays import look_up, run_bounds
from diction_gui.index.index import SWALLOWED, Index, TokenChanges
from diction_gui.index.lexicon import is_english
from diction_gui.index.shard import Shard
from diction_gui.index.strings import Strings

_TOKENS_AT_ONCE = 1 << 15


def join_line_ends(index: Index) -> Index:
    """Join if the whole word is commoner than the pair or, where neither occurs, if the lexicon has it."""
    breaks = _breaks(index)
    if not breaks:
        return index
    places = [index.places[text] for text in breaks]
    halves = [_halves(p.tokens, p.word_of_token, at) for p, at in zip(places, breaks.values(), strict=True)]
    pairs, pair_of_break, broken = np.unique(np.concatenate(halves), return_inverse=True, return_counts=True)
    lefts, rights = pairs >> 32, pairs & 0xFFFFFFFF
    folded = index.vocabulary.folded
    spellings = [folded[left] + folded[right] for left, right in zip(lefts, rights, strict=True)]
    unbroken = index.totals.copy()
    np.subtract.at(unbroken, np.concatenate((lefts, rights)), np.tile(broken, 2))
    wholes = index.vocabulary.find(spellings)
    as_word = np.where(wholes >= 0, unbroken[wholes].clip(0), 0)

    joins = (as_word > 0) | is_english(Strings.of(spellings))
    # A pair is no commoner than its rarer half, so most need no search.
    at_most = np.minimum(unbroken[lefts], unbroken[rights])
    doubtful = (joins & (at_most >= as_word.clip(1))).nonzero()[0]
    enough = (broken + as_word.clip(1))[doubtful]
    joins[doubtful] = _count_pairs(index, pairs[doubtful], enough) < enough

    vocabulary, joined = index.vocabulary.extended([spellings[pair] for pair in joins.nonzero()[0]])
    word_of_pair = np.full(len(pairs), -1)
    word_of_pair[joins] = joined
    ends = np.cumsum([len(tokens) for tokens in breaks.values()])
    changes = {
        text: _join(tokens[words >= 0], words[words >= 0])
        for (text, tokens), words in zip(
            breaks.items(), np.split(word_of_pair[pair_of_break], ends), strict=False
        )
        if (words >= 0).any()
    }
    return index.changed(vocabulary, changes) if changes else index


def _breaks(index: Index) -> dict[int, np.ndarray]:
    """By text, the tokens that follow a line-end hyphen."""
    breaks = {}
    for shard, texts, numbers, _ in index.places.by_shard:
        bounds = shard.after_hyphen.searchsorted(shard.token_offsets)
        for chosen in np.diff(bounds)[numbers].nonzero()[0].tolist():
            number = numbers[chosen]
            tokens = shard.after_hyphen[bounds[number] : bounds[number + 1]]
            breaks[int(texts[chosen])] = tokens - shard.token_offsets[number]
    return breaks


def _halves(tokens: np.ndarray, word_of_token: np.ndarray, at: np.ndarray) -> np.ndarray:
    """The word at each place and the word before it, as one number."""
    left, right = (word_of_token.take(tokens.take(each)).astype(np.int64) for each in (at - 1, at))
    return left << 32 | right


def _count_pairs(index: Index, pairs: np.ndarray, enough: np.ndarray) -> np.ndarray:
    """How often each pair occurs within a phrase. A pair is sought no longer once it has `enough`."""
    counts = np.zeros(len(pairs), np.int64)
    lefts, rights = pairs >> 32, pairs & 0xFFFFFFFF
    rarer = np.where(index.totals[lefts] < index.totals[rights], lefts, rights)
    for shard, _, numbers, word_of_token in index.places.by_shard if len(pairs) else ():
        copies = np.bincount(numbers, minlength=len(shard.digests))
        own_number = np.full(index.width, len(shard.words))
        own_number[word_of_token[::2]] = shard.word_of_form
        own_lefts, own_rights, own_rarer = own_number[lefts], own_number[rights], own_number[rarer]
        rarer_tokens = _marked(shard, own_rarer).take(shard.word_of_form).repeat(2).nonzero()[0]
        their_words, is_sought = shard.word_of_form[rarer_tokens >> 1], np.zeros(len(word_of_token), bool)
        for first, last in pairwise(run_bounds(shard.token_offsets[:-1] // _TOKENS_AT_ONCE).tolist()):
            present = _marked(
                shard, shard.count_words[shard.count_offsets[first] : shard.count_offsets[last]]
            )
            possible = present.take(own_lefts) & present.take(own_rights) & (counts < enough)
            if not possible.any():
                continue
            start = shard.token_offsets[first]
            tokens = shard.tokens[start : shard.token_offsets[last]]
            is_sought[rarer_tokens] = _marked(shard, own_rarer[possible]).take(their_words)
            is_rarer = look_up(is_sought, tokens)
            at = (is_rarer[1:] | is_rarer[:-1]).nonzero()[0] + 1
            at = at[tokens.take(at) & 1 == 0]
            found = _halves(tokens, word_of_token, at)
            nearest = pairs.searchsorted(found)
            hit = pairs.take(nearest, mode="clip") == found
            owners = shard.token_offsets.searchsorted(at[hit] + start, "right") - 1
            np.add.at(counts, nearest[hit], copies[owners])
    return counts


def _marked(shard: Shard, words: np.ndarray) -> np.ndarray:
    """A mask of the shard's own words, with one more place for those that it lacks."""
    marks = np.zeros(len(shard.words) + 1, bool)
    marks[words] = True
    return marks


def _join(tokens: np.ndarray, words: np.ndarray) -> TokenChanges:
    # Of breaks that follow one another, only the first has a whole word before it.
    first = run_bounds(tokens - np.arange(len(tokens)))[:-1]
    tokens, words = tokens[first], words[first]
    return TokenChanges(
        np.stack((tokens - 1, tokens), axis=1).ravel(),
        np.stack((words, np.full(len(words), SWALLOWED)), axis=1).ravel(),
    )
