"""Times icepool or crapssim on one job, and prints the seconds."""

import functools
import sys
import time
from collections.abc import Callable

import crapssim
import icepool
from crapssim.strategy import (
    BetPassLine,
    BetPlace,
    ComeOddsMultiplier,
    PassLineOddsMultiplier,
    Strategy,
)
from crapssim.strategy.examples import Pass2Come
from crapssim.strategy.tools import AddIfPointOn

ODDS: dict[int, float] = {4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3}
BANKROLL = 1000
ROLLS = 200
SESSIONS = 40


def strategy(name: str) -> Strategy:
    """The crapssim strategy that bets as dicesim's of this name does."""
    odds = PassLineOddsMultiplier(ODDS)
    if name == "pass-odds":
        return BetPassLine(10) + odds
    if name == "three-point-molly":
        return Pass2Come(10) + odds + ComeOddsMultiplier(ODDS)
    places = BetPlace({5: 10, 6: 12, 8: 12}, skip_point=False)
    return places + AddIfPointOn(crapssim.bet.Field(5))


def seconds_a_roll(name: str) -> float:
    """How long crapssim takes over a roll, in sessions like dicesim's."""
    rolls, start = 0, time.perf_counter()
    for seed in range(SESSIONS):
        table = crapssim.Table(seed=seed)
        table.add_player(BANKROLL, strategy(name))
        table.run(max_rolls=ROLLS, verbose=False, runout=True)
        rolls += table.dice.n_rolls
    return (time.perf_counter() - start) / rolls


def two_counts() -> icepool.Die:
    """Successes less ones in 40d10, as two counts of one pool."""
    die = icepool.d10.map(lambda face: icepool.Vector((face >= 8, face == 1)))
    return (40 @ die).map(lambda hits, ones: max(0, hits - ones), star=True)


def one_score() -> icepool.Die:
    """The same, rewritten by hand as a sum of dice that score -1, 0 or 1."""
    die = icepool.d10.map(lambda face: (face >= 8) - (face == 1))
    return (40 @ die).clip(0, None)


def risk() -> icepool.Die:
    """Whether ten attacking armies take ten, by `map` until the battle ends."""

    @functools.cache
    def wins(red: int, white: int) -> icepool.Die:
        """The fights that the attacker wins in one throw."""
        pairs = icepool.d6.pool(red).sort_pair(">", icepool.d6.pool(white))
        return pairs.size()

    def throw(a: int, b: int) -> icepool.Die | tuple[int, int]:
        if a == 0 or b == 0:
            return a, b
        fights = min(2, a, b)
        won = wins(min(a, 3), min(b, 2))
        return won.map(lambda n: (a - fights + n, b - n))

    battle = icepool.map(throw, (10, 10), repeat="inf")
    return battle.map(lambda a, b: b == 0)


def streak() -> icepool.Die:
    """Whether 100 flips have six alike in a row."""

    def flip(run: int, same: bool) -> int:
        return 6 if run == 6 else run + 1 if same else 1

    return icepool.map(flip, 1, icepool.coin(1, 2), repeat=99) == 6


def coupons() -> icepool.Die:
    """The rolls until every face has shown, as far as a chance of 1e-16."""

    def roll(seen: int, face: int) -> int:
        return seen + (face > seen)

    ended = icepool.map_and_time(roll, 0, icepool.d6, time_limit=212)
    return ended.marginals[1]


def messy_critical() -> icepool.Die:
    """Four successes with a pair of tens, of which a hunger die has one."""
    die = icepool.d10.map(lambda face: icepool.Vector((face >= 6, face == 10)))

    def is_messy(plain: icepool.Vector, hunger: icepool.Vector) -> bool:
        hits, tens = plain + hunger
        return bool(hits + tens // 2 * 2 >= 4 and tens >= 2 and hunger[1])

    return icepool.map(is_messy, 7 @ die, 3 @ die, star=False)


def point_buy() -> icepool.Die:
    """Whether six rolled scores cost 27 points, as a sum of their costs."""
    cost = icepool.d6.highest(4, 3).map(lambda s: s - 8 + max(0, s - 13))
    return 6 @ cost >= 27


def cancelled_faces() -> icepool.Die:
    """The highest of six d6 that four others do not cancel."""
    return (icepool.d6.pool(6) - icepool.d6.pool(4)).highest(1).sum()


def cancelling() -> icepool.Die:
    """The same with ten dice on each side."""
    return (icepool.d6.pool(10) - icepool.d6.pool(10)).highest(1).sum()


Run = tuple[int, int, int]


# icepool is not installed for the linters, so its classes have no type.
class SetsAndRuns(icepool.MultisetEvaluator):  # type: ignore[misc]
    """The best of a set of like dice, or a run of three or more."""

    def initial_state(self, order: icepool.Order, *_: object) -> Run:
        return 0, 0, 0

    def next_state(self, state: Run, _: object, face: int, dice: int) -> Run:
        best, run, total = state
        run, total = (run + 1, total + face) if dice else (0, 0)
        return max(best, dice * face, total if run >= 3 else 0), run, total

    def final_outcome(self, state: Run, *_: object) -> int:
        return state[0]


def two_best() -> icepool.Die:
    """The two highest of five mixed dice, leaving out ones."""
    pool = icepool.Pool([icepool.d(sides) for sides in (6, 8, 8, 10, 12)])
    return pool.drop_outcomes([1]).highest(2).sum()


def widest_set() -> icepool.Die:
    """The widest set in ten d10, and its face."""
    widest = icepool.d10.pool(10).largest_count_and_outcome()
    return widest.map(lambda dice, face: 100 * dice + face)


DISTRIBUTIONS: dict[str, Callable[[], icepool.Die]] = {
    "300d6": lambda: 300 @ icepool.d6,
    "30d30kh15": lambda: icepool.d(30).highest(30, 15),
    "two counts": two_counts,
    "one score": one_score,
    "Risk": risk,
    "the streak": streak,
    "the coupons": coupons,
    "messy_critical": messy_critical,
    "point_buy": point_buy,
    "cancelled_faces": cancelled_faces,
    "sets_and_runs": lambda: SetsAndRuns().evaluate(icepool.d10.pool(7)),
    "two_best": two_best,
    "widest_set": widest_set,
    "cancelling": cancelling,
}


def seconds(name: str) -> float:
    """How long icepool takes over a distribution, once it is imported."""
    start = time.perf_counter()
    DISTRIBUTIONS[name]().mean()
    return time.perf_counter() - start


if __name__ == "__main__":
    job = sys.argv[1]
    print(seconds(job) if job in DISTRIBUTIONS else seconds_a_roll(job))
