//! The house edge of each bet, exact and simulated, both from `settle`.

use dashu_ratio::RBig;

use super::payout::UNROUNDED_STAKE;
use super::{
    Bet, BetOutcomes, House, Line, Payout, Settlement, TableDice, Wager,
};
use crate::craps::{TableError, check};
use crate::dice::SeededDice;
use crate::dice::pair::{Pair, WAYS};
use crate::sim::chain::{Chain, Numbering, Solver};
use crate::sim::run::Run;
use crate::sim::{Estimate, Moments, Simulation, fraction, sort_by_figure};

const BLOCK_BETS: u64 = 1 << 14;
/// Streams set aside for each block: more than there are bets.
const STREAMS: u64 = 128;

/// What does each bet that a table offers cost?
///
/// ```
/// use dicesim::craps::{EdgesQuestion, House};
///
/// let question = EdgesQuestion { house: House::default(), bets: 100_000 };
/// let edges = question.answer(None)?.edges;
/// let pass = edges.iter().find(|edge| edge.bet == "pass").unwrap();
/// assert_eq!(pass.edge.fraction.as_deref(), Some("7/495"));
/// # Ok::<(), dicesim::craps::TableError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct EdgesQuestion {
    /// The table's rules.
    pub house: House,
    /// How many of each bet to simulate.
    pub bets: u64,
}

/// The house edge of each bet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EdgesAnswer {
    /// Every bet that the table offers, from the lowest edge up.
    pub edges: Vec<BetEdge>,
    /// How many of each bet were simulated, if any.
    pub bets: Option<u64>,
}

/// One bet's payout and house edge.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BetEdge {
    /// The bet's name, such as `place 6`.
    pub bet: String,
    /// The payouts, such as `7:6` or `6:5 to 2:1`.
    pub pays: String,
    /// The mean loss, as a share of what is put up with commission.
    pub edge: Estimate,
    /// The exact edge, divided by the mean rolls for which the bet stands.
    pub edge_per_roll: f64,
    pub(crate) kind: Bet,
    /// The exact edge, which is always known.
    pub(crate) exact: f64,
}

impl EdgesQuestion {
    /// Finds the exact edges, and simulates the bets if given a `simulation`.
    ///
    /// # Errors
    ///
    /// If a number is out of range.
    pub fn answer(
        &self,
        simulation: Option<&Simulation>,
    ) -> Result<EdgesAnswer, TableError> {
        let house = &self.house;
        check::house(house)?;
        check::require(self.bets > 0, "bets", "at least 1")?;
        // A strategy may still ask for odds where the limit is 0.
        let is_listed = |bet| {
            house.offers(bet)
                && !(matches!(bet, Bet::Odds(_)) && house.odds == Some(0))
        };
        let listed = Bet::all().into_iter().zip(0..);
        let chains: Vec<_> = listed
            .filter(|&(bet, _)| is_listed(bet))
            .map(|(bet, stream)| BetChain::of(bet, stream, house))
            .collect();
        let mut counts: Vec<_> =
            chains.iter().map(|chain| vec![0; chain.losses.len()]).collect();
        let run = simulation.map(|simulation| simulation.run(self.bets));
        let bets = run.map(|run| simulate(&chains, &run, &mut counts));
        let edges = chains.iter().zip(counts);
        let mut edges = Vec::from_iter(edges.map(|(bet, n)| bet.edge(&n)));
        sort_by_figure(&mut edges, |edge| edge.exact);
        Ok(EdgesAnswer { edges, bets })
    }
}

/// The exact edge of a `line` bet and its full odds together: their mean loss
/// over the mean that is put up. It is `None` if the table lacks the bet.
pub(crate) fn edge_with_full_odds(house: &House, line: Line) -> Option<f64> {
    let [flat, odds] = [Bet::Line(line), Bet::Odds(line)];
    let outcomes = BetOutcomes::of([flat, odds].into_iter(), house);
    let mut loss =
        outcomes.expected_loss(Wager::new(flat, 0, UNROUNDED_STAKE), house);
    let mut put_up = UNROUNDED_STAKE as f64;
    for (roll, chance) in house.dice.rolls() {
        let point = roll.total();
        if house.is_point(point) {
            let stake = house.max_odds(line, point, UNROUNDED_STAKE);
            let wager = Wager::new(odds, point, stake);
            loss += chance * outcomes.expected_loss(wager, house);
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
            done = run.span(block, BLOCK_BETS).end;
            done
        },
    );
    done
}

/// What one roll does to a bet in some state.
#[derive(Clone, Copy)]
struct BetStep {
    /// The next state. A decided bet goes back to 0, which is a new bet.
    next: u16,
    /// 0 while the bet stands; else the index of its result in `losses`. An
    /// `Option` would cost `BetChain::play` a branch.
    result: u8,
}

/// Every state that one bet passes through until it is decided.
struct BetChain {
    bet: Bet,
    stream: u64,
    steps: Vec<[BetStep; WAYS]>,
    /// The loss of each result. The first stands for no result.
    losses: Vec<i64>,
    payouts: Vec<Payout>,
    cost: i64,
    dice: TableDice,
}

impl BetChain {
    fn of(bet: Bet, stream: u64, house: &House) -> Self {
        let cost = house.cost(bet, UNROUNDED_STAKE);
        let mut states = Numbering::of([Wager::new(bet, 0, UNROUNDED_STAKE)]);
        let mut results = Numbering::of([None]);
        let mut steps = Vec::new();
        let mut payouts = Vec::new();
        while let Some(&wager) = states.states().get(steps.len()) {
            steps.push(Pair::ALL.map(|roll| {
                let settlement = settle(wager, roll, house);
                if let Settlement::Stands(next) = settlement {
                    let next = states.number(next) as u16;
                    return BetStep { next, result: 0 };
                } else if let Settlement::Wins(payout) = settlement {
                    payouts.push(payout);
                }
                let loss = cost - wager.returned(settlement, house);
                BetStep { next: 0, result: results.number(Some(loss)) as u8 }
            }));
        }
        let losses =
            results.states().iter().map(|loss| loss.unwrap_or(0)).collect();
        Self { bet, stream, steps, losses, payouts, cost, dice: house.dice }
    }

    fn play(&self, run: &Run, block: u64) -> Vec<u64> {
        if self.dice.is_loaded() {
            self.play_with(run, block, |rng| self.dice.way(rng))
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
        let span = run.span(block, BLOCK_BETS);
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
        let visits = Solver::of(&chain).visits(0).expect("a 7 ends a bet");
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

    fn mean_loss(&self, chances: &[RBig]) -> RBig {
        let parts = self.losses.iter().zip(chances);
        let parts =
            parts.map(|(&loss, p)| fraction(loss, self.cost as u64) * p);
        parts.fold(RBig::ZERO, |sum, part| sum + part)
    }

    fn edge(&self, counts: &[u64]) -> BetEdge {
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
        let mut payouts = self.payouts.clone();
        sort_by_figure(&mut payouts, |p| p.on(UNROUNDED_STAKE) as f64);
        let ends = payouts.first().into_iter().chain(payouts.last());
        let mut pays = Vec::from_iter(ends.map(Payout::to_string));
        pays.dedup();
        let exact = self.mean_loss(&chances);
        BetEdge {
            kind: self.bet,
            exact: exact.to_f64().value(),
            bet: self.bet.to_string(),
            pays: pays.join(" to "),
            edge_per_roll: (&exact / rolls).to_f64().value(),
            edge: Estimate::new(observed, Some(exact)),
        }
    }
}

/// Settles a wager. Odds first wait for a point to stand behind.
fn settle(mut wager: Wager, roll: Pair, house: &House) -> Settlement {
    if !matches!(wager.bet, Bet::Odds(_)) || wager.number != 0 {
        return wager.settle(roll, house);
    }
    if house.is_point(roll.total()) {
        wager.number = roll.total();
    }
    Settlement::Stands(wager)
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
            let edge = fraction(if low == high { 5 } else { 4 }, 36_u32);
            let hop = BetChain::of(bet, 0, &House::default());
            assert_eq!(hop.mean_loss(&hop.exact().0), edge);
            hops += 1;
        }
        assert_eq!(hops, 21);
    }
}
