//! The house edge of each bet, exact and simulated, both from `settle`.

use dashu_ratio::RBig;
use serde::Serialize;

use super::bet::{Bet, Line};
use super::dice::TableDice;
use super::forecast::Forecasts;
use super::house::House;
use super::payout::{Payout, UNROUNDED_STAKE};
use super::wager::{Verdict, Wager};
use crate::dice::SeededDice;
use crate::dice::pair::{Pair, WAYS};
use crate::sim::chain::{Chain, Numbering, Solver};
use crate::sim::run::Run;
use crate::sim::{Estimate, Moments, fraction, sort_by_figure};

/// The bets of each kind in a block.
const BLOCK: u64 = 1 << 14;
/// Streams set aside for each block: more than there are bets.
const STREAMS: u64 = 128;

/// One bet's row in the table of edges.
#[derive(Serialize)]
#[non_exhaustive]
pub(crate) struct Edge {
    /// The bet.
    #[serde(skip)]
    pub kind: Bet,
    /// Its name.
    pub bet: String,
    /// Its payouts, in words.
    pub pays: String,
    /// Its mean loss, over what is put up.
    pub edge: Estimate,
    /// The exact edge over the mean rolls for which the bet stands.
    pub edge_per_roll: f64,
}

/// The edge of every bet that the table offers, best first, and how many of
/// each were simulated.
pub(crate) fn edges(house: &House, run: Option<&Run>) -> (Vec<Edge>, u64) {
    let chains: Vec<_> = Bet::all()
        .into_iter()
        .zip(0..)
        .filter(|&(bet, _)| house.offers(bet))
        .map(|(bet, stream)| BetChain::of(bet, stream, house))
        .collect();
    let mut counts: Vec<_> =
        chains.iter().map(|chain| vec![0; chain.losses.len()]).collect();
    let done = run.map_or(0, |run| simulate(&chains, run, &mut counts));
    let mut edges: Vec<_> = chains
        .iter()
        .zip(counts)
        .map(|(chain, counts)| chain.edge(&counts))
        .collect();
    sort_by_figure(&mut edges, |edge| edge.edge.best());
    (edges, done)
}

/// The exact edge of a `line` bet and its full odds together: their mean loss
/// over the mean that is put up. It is `None` if the table lacks the bet.
pub(crate) fn edge_with_full_odds(house: &House, line: Line) -> Option<f64> {
    let [flat, odds] = [Bet::Line(line), Bet::Odds(line)];
    let forecasts = Forecasts::of([flat, odds].into_iter(), house);
    let mut loss =
        forecasts.expected_loss(Wager::new(flat, 0, UNROUNDED_STAKE), house);
    let mut put_up = UNROUNDED_STAKE as f64;
    for (roll, chance) in house.dice.rolls() {
        let point = roll.total();
        if house.is_point(point) {
            let stake = house.max_odds(line, point, UNROUNDED_STAKE);
            let wager = Wager::new(odds, point, stake);
            loss += chance * forecasts.expected_loss(wager, house);
            put_up += chance * stake as f64;
        }
    }
    house.offers(flat).then_some(loss / put_up)
}

/// Adds each bet's simulated results to its `counts`, and returns how many of
/// each bet were played.
fn simulate(chains: &[BetChain], run: &Run, counts: &mut [Vec<u64>]) -> u64 {
    let mut done = 0;
    let play = |block| -> Vec<_> {
        chains.iter().map(|chain| chain.play(run, block)).collect()
    };
    run.blocks(
        || play,
        |block, results| {
            let more = results.into_iter().flatten();
            for (sum, count) in counts.iter_mut().flatten().zip(more) {
                *sum += count;
            }
            done = run.span(block, BLOCK).end;
            done
        },
    );
    done
}

/// What one roll does to a bet in some state.
#[derive(Clone, Copy)]
struct BetStep {
    /// Back to 0, a new bet, once it is decided.
    next: u16,
    /// 0 while it stands; else the index of its result in `losses`. It is
    /// not an `Option`, so that `BetChain::play` needs no branch.
    result: u8,
}

/// Every state that one bet passes through until it is decided.
struct BetChain {
    bet: Bet,
    /// Its stream within a block.
    stream: u64,
    steps: Vec<[BetStep; WAYS]>,
    /// The loss that each result is. The first stands for no result.
    losses: Vec<i64>,
    payouts: Vec<Payout>,
    cost: i64,
    dice: TableDice,
}

impl BetChain {
    /// Finds the states by settling the bet on every roll.
    fn of(bet: Bet, stream: u64, house: &House) -> Self {
        let cost = house.cost(bet, UNROUNDED_STAKE);
        let mut states = Numbering::of([Wager::new(bet, 0, UNROUNDED_STAKE)]);
        let mut results = Numbering::of([None]);
        let mut steps = Vec::new();
        let mut payouts = Vec::new();
        while let Some(&wager) = states.states().get(steps.len()) {
            steps.push(Pair::ALL.map(|roll| {
                match settle(wager, roll, house) {
                    Verdict::Stands(next) => {
                        BetStep { next: states.number(next) as u16, result: 0 }
                    }
                    verdict => {
                        if let Verdict::Wins(payout) = verdict {
                            payouts.push(payout);
                        }
                        let loss = cost - wager.returned(verdict, house);
                        BetStep {
                            next: 0,
                            result: results.number(Some(loss)) as u8,
                        }
                    }
                }
            }));
        }
        let losses =
            results.states().iter().map(|loss| loss.unwrap_or(0)).collect();
        Self { bet, stream, steps, losses, payouts, cost, dice: house.dice }
    }

    /// Rolls a block of these bets, and counts each result.
    fn play(&self, run: &Run, block: u64) -> Vec<u64> {
        if self.dice.is_loaded() {
            self.play_with(run, block, |random| self.dice.way(random))
        } else {
            self.play_with(run, block, SeededDice::way)
        }
    }

    /// Rolls a block with one kind of `roll`, so that the loop need not ask
    /// which.
    fn play_with(
        &self,
        run: &Run,
        block: u64,
        roll: impl Fn(&mut SeededDice) -> usize,
    ) -> Vec<u64> {
        let mut dice =
            SeededDice::stream(run.seed, block * STREAMS + self.stream);
        let span = run.span(block, BLOCK);
        let mut left = span.end - span.start;
        let mut state = 0;
        let mut counts = vec![0; self.losses.len()];
        while left > 0 {
            let step = self.steps[state][roll(&mut dice)];
            counts[usize::from(step.result)] += 1;
            // No branch: in this hot loop the dice make it unpredictable.
            left -= u64::from(step.result != 0);
            state = step.next.into();
        }
        counts[0] = 0;
        counts
    }

    /// The exact chance of each result, and the mean rolls that decide the
    /// bet. Odds stand only once they have a point.
    fn exact(&self) -> (Vec<RBig>, RBig) {
        let chain = Chain::of(self.steps.iter().map(|steps| {
            let next =
                |step: BetStep| (step.result == 0).then_some(step.next.into());
            (0..WAYS).map(move |way| (next(steps[way]), self.dice.chance(way)))
        }));
        let visits = Solver::of(&chain).visits(0).unwrap_or_default();
        let mut chances = vec![RBig::ZERO; self.losses.len()];
        for (steps, visits) in self.steps.iter().zip(&visits) {
            for (way, step) in
                steps.iter().enumerate().filter(|s| s.1.result != 0)
            {
                chances[usize::from(step.result)] +=
                    visits * self.dice.chance(way);
            }
        }
        let waiting = usize::from(matches!(self.bet, Bet::Odds(_)));
        let rolls = visits.iter().skip(waiting).fold(RBig::ZERO, |a, b| a + b);
        (chances, rolls)
    }

    /// The mean loss over what is put up, given the `chances` of the results.
    fn mean_loss(&self, chances: &[RBig]) -> RBig {
        let parts = self.losses.iter().zip(chances);
        let parts =
            parts.map(|(&loss, p)| fraction(loss, self.cost as u64) * p);
        parts.fold(RBig::ZERO, |sum, part| sum + part)
    }

    /// The bet's row, given the count of each result.
    fn edge(&self, counts: &[u64]) -> Edge {
        let shares =
            self.losses.iter().map(|&loss| loss as f64 / self.cost as f64);
        let shares = Vec::from_iter(shares);
        let weights = counts.iter().map(|&count| count as f64);
        let moments = Moments::of(shares.iter().copied().zip(weights));
        let (chances, rolls) = self.exact();
        let possible = (0..chances.len()).filter(|&at| !chances[at].is_zero());
        let possible = Moments::of(possible.map(|at| (shares[at], 1.0))).seen();
        let was_played = counts.iter().any(|&count| count > 0);
        let observed = was_played.then(|| moments.observed(possible));
        let winnings = |payout: &&Payout| payout.on(UNROUNDED_STAKE);
        let ends = [
            self.payouts.iter().min_by_key(winnings),
            self.payouts.iter().max_by_key(winnings),
        ];
        let mut pays: Vec<_> =
            ends.iter().flatten().map(|p| p.to_string()).collect();
        pays.dedup();
        let exact = self.mean_loss(&chances);
        Edge {
            kind: self.bet,
            bet: self.bet.to_string(),
            pays: pays.join(" to "),
            edge_per_roll: (&exact / rolls).to_f64().value(),
            edge: Estimate::new(observed, Some(exact)),
        }
    }
}

/// Settles a wager. Odds first wait for a point to stand behind.
fn settle(mut wager: Wager, roll: Pair, house: &House) -> Verdict {
    if !matches!(wager.bet, Bet::Odds(_)) || wager.number != 0 {
        return wager.settle(roll, house);
    }
    if house.is_point(roll.total()) {
        wager.number = roll.total();
    }
    Verdict::Stands(wager)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An easy hop pays 15 to 1 in 2 ways of 36, so it loses 4/36. A hard hop
    /// pays 30 to 1 in one way, so it loses 5/36.
    #[test]
    fn every_hop_bet_has_the_edge_of_its_kind() {
        let mut hops = 0;
        for bet in Bet::all() {
            let Bet::Hop([low, high]) = bet else { continue };
            let edge = if low == high {
                fraction(5, 36_u32)
            } else {
                fraction(1, 9_u32)
            };
            let hop = BetChain::of(bet, 0, &House::default());
            assert_eq!(hop.mean_loss(&hop.exact().0), edge);
            hops += 1;
        }
        assert_eq!(hops, 21);
    }
}
