"""Finds layouts on a crowded board, where placing ship after ship always ends with no room.

This is simulated annealing. All the ships lie on the board from the start, clashing or not, and
move one at a time. A *fault* is a clash, or a hit that no ship covers. A state with one more fault
is exp(-strictness) times as likely, and the strictness rises until states with no fault are common.
Those are the legal layouts, and each of them is equally likely.
"""

from collections import Counter
from math import lgamma, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searchlab.battleship.candidates import Candidates, Floats, Integers
from searchlab.core.compiler import njit

STAGES, MOVES_A_STAGE = 80, 2500
STRICTNESS_STEP, MAX_STRICTNESS = 0.2, 12.0
COMMON = 0.2  # The share of legal states at which the strictness stops rising.

Faults = NDArray[np.int16]


class Walk(NamedTuple):
    """What one run of the annealing found."""

    layout: Integers  # The last legal one, as indices among the free places.
    chances: Floats  # For each free place: the share of the legal states that used it.
    log_layouts: float  # A rough estimate of the logarithm of their number.


class Annealer:
    """Holds the tables that all the walks over one position share."""

    def __init__(self, candidates: Candidates) -> None:
        places, free = candidates.places, candidates.free
        lengths = places.lengths[free]
        covers = places.body[np.ix_(candidates.hits, free)].astype(np.float32)
        # Two ships on one hit cover it only once, so that is a fault of the pair.
        self._pairs = (places.clash[np.ix_(free, free)] + covers.T @ covers).astype(np.int16, "C")
        self._covered = covers.sum(axis=0).astype(np.int16)
        self._hits, self._fleet = len(covers), candidates.fleet
        # The places are sorted, longest first, so each ship has one span of them.
        self._spans = np.array([((lengths > n).sum(), (lengths >= n).sum()) for n in self._fleet])

    def walk(self, seed: int) -> Walk | None:
        """None if no legal layout was met. That does not prove that there is none."""
        firsts, ends = self._spans.T
        if (firsts == ends).any():
            return None
        dice = np.random.default_rng(seed)
        at = np.asarray(dice.integers(firsts, ends))
        layout, uses = at.copy(), np.zeros(len(self._pairs))
        # With no strictness all states count alike. Equal ships may swap places.
        orders = sum(lgamma(ships + 1) for ships in Counter(self._fleet).values())
        log_states = float(np.log(ends - firsts).sum()) - orders
        strictness, is_rising = STRICTNESS_STEP / 2, True
        legal_shares = []  # Of the stages at the last strictness.
        for _stage in range(STAGES):
            throws = dice.random((MOVES_A_STAGE // len(at) + 1, len(at), 2))
            tables = self._pairs, self._covered, self._hits, self._spans
            faults = _move_ships(*tables, strictness, throws, at, layout, uses)
            legal_shares.append(float((faults == 0).mean()))
            is_rising &= legal_shares[-1] < COMMON and strictness < MAX_STRICTNESS
            if is_rising:
                log_states -= STRICTNESS_STEP * float(faults.mean())
                strictness += STRICTNESS_STEP
                legal_shares.clear()
        if not uses.any():
            return None
        log_states -= STRICTNESS_STEP / 2 * float(faults.mean())  # A stage is half-way up its step.
        legal_share = max(float(np.mean(legal_shares)), 1 / MOVES_A_STAGE)
        return Walk(layout, uses * len(at) / uses.sum(), log_states + log(legal_share))


@njit(cache=True, nogil=True)
def _move_ships(
    pairs: Faults,
    covered: Faults,
    hits: int,
    spans: Integers,
    strictness: float,
    throws: Floats,
    at: Integers,
    layout: Integers,
    uses: Floats,
) -> Integers:
    """Move each ship once in each round, and return the faults after each round.

    `at` holds the ships' places. A legal state is copied to `layout` and counted in `uses`.
    """
    added, faults = -covered, hits  # `added`: the faults that one more ship would add at a place.
    for place in at:
        faults += added[place]
        _add(added, pairs[place], 1)
    history = np.zeros(len(throws), np.int64)
    for turn in range(len(throws)):
        for ship in range(len(at)):
            _add(added, pairs[at[ship]], -1)
            faults -= added[at[ship]]
            # Slice sampling: throw for the most faults allowed, then take any place within that.
            slack = min(-np.log(1 - throws[turn, ship, 0]) / strictness, 1000.0)
            most = np.int16(added[at[ship]] + int(slack))
            first, end = spans[ship, 0], spans[ship, 1]
            at[ship] = first + _pick(added[first:end], most, throws[turn, ship, 1])
            faults += added[at[ship]]
            _add(added, pairs[at[ship]], 1)
        history[turn] = faults
        if not faults:
            for ship in range(len(at)):
                layout[ship] = at[ship]
                uses[at[ship]] += 1
    return history


@njit(cache=True, nogil=True)
def _add(totals: Faults, row: Faults, sign: int) -> None:
    for place in range(len(totals)):
        totals[place] += sign * row[place]


@njit(cache=True, nogil=True)
def _pick(values: Faults, most: np.int16, throw: float) -> int:
    """Of the indices whose value is at most `most`, the one that the throw falls on."""
    allowed = 0
    for index in range(len(values)):
        allowed += values[index] <= most
    to_pass = int(throw * allowed)
    for index in range(len(values)):
        to_pass -= values[index] <= most
        if to_pass < 0:
            break
    return index
