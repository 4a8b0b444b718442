//! The length of a shooter's hand: every roll up to and with the seven-out.

mod chain;

use serde::Serialize;

use self::chain::HandChain;
use crate::craps::table::house::House;
use crate::dice::SeededDice;
use crate::sim::run::Run;
use crate::sim::{Estimate, Extremes, Moments, Trials};

/// The hands in a block.
const BLOCK: u64 = 1 << 14;
/// The shortest hand: a point, and a 7.
const SHORTEST: usize = 2;

/// How long do hands last?
#[derive(Clone, Copy)]
pub(crate) struct HandsQuestion {
    /// The table's rules.
    pub house: House,
    /// A number of rolls whose chance is wanted.
    pub at_least: Option<usize>,
}

/// How often a hand has one length.
#[derive(Serialize)]
#[non_exhaustive]
pub(crate) struct Length {
    /// The rolls in the hand.
    pub value: usize,
    /// The hands that had so many, if any were rolled.
    pub count: Option<u64>,
    /// The chance of just so many.
    pub probability: Estimate,
    /// The chance of so many or more.
    pub at_least: Estimate,
}

/// The lengths of hands, simulated and exact.
#[derive(Serialize)]
#[non_exhaustive]
pub(crate) struct HandsAnswer {
    /// How many were rolled, if any.
    pub hands: Option<u64>,
    /// The rolls of the longest.
    pub longest: Option<usize>,
    /// The rolls in an average hand.
    pub mean: Estimate,
    /// The chance that was asked for.
    pub at_least: Option<Estimate>,
    /// From the shortest hand, through all that were rolled or asked about.
    pub lengths: Vec<Length>,
}

impl HandsQuestion {
    /// Answers from a run, or with exact figures alone. The `observer` is
    /// given each hand's number, from 1, and its rolls.
    pub fn answer<E: Send>(
        &self,
        run: Option<&Run>,
        observer: impl FnMut(u64, usize) -> Result<(), E> + Send,
    ) -> Result<HandsAnswer, E> {
        let chain = HandChain::of(&self.house);
        let counts = match run {
            Some(run) => simulate(&chain, run, observer)?,
            None => Vec::new(),
        };
        let hands = run.map(|_| counts.iter().sum());
        let longest = counts.len().checked_sub(1);
        let through = longest.max(self.at_least).unwrap_or_default();
        let mut lengths = lengths(&chain, &counts, hands, through);
        let at_least =
            self.at_least.map(|rolls| lengths[rolls - 1].at_least.clone());
        lengths.retain(|length| length.value >= SHORTEST);
        let each = counts.iter().enumerate();
        let moments = Moments::of(each.map(|(n, &c)| (n as f64, c as f64)));
        let exact =
            |length: &Length| (length.value as f64, length.probability.best());
        let chances = Vec::from_iter(lengths.iter().map(exact));
        let possible = |hands| Extremes::of_chances(&chances, hands as f64);
        let observed = hands.map(|hands| moments.observed(possible(hands)));
        let mean = Estimate::new(observed, chain.mean());
        Ok(HandsAnswer { hands, longest, mean, at_least, lengths })
    }
}

/// Rolls the hands of a run, and counts them by length.
fn simulate<E: Send>(
    chain: &HandChain,
    run: &Run,
    mut observer: impl FnMut(u64, usize) -> Result<(), E> + Send,
) -> Result<Vec<u64>, E> {
    let play = |block| -> Vec<usize> {
        let mut random = SeededDice::stream(run.seed, block);
        run.span(block, BLOCK).map(|_| chain.roll_hand(&mut random)).collect()
    };
    let mut counts = Vec::new();
    let mut done = 0;
    run.try_blocks(
        || play,
        |_, hands| {
            for rolls in hands {
                if rolls >= counts.len() {
                    counts.resize(rolls + 1, 0);
                }
                counts[rolls] += 1;
                done += 1;
                observer(done, rolls)?;
            }
            Ok(done)
        },
    )?;
    Ok(counts)
}

/// A row for each length from 1, at least `through` some length.
fn lengths(
    chain: &HandChain,
    counts: &[u64],
    hands: Option<u64>,
    through: usize,
) -> Vec<Length> {
    let trials = hands.map(Trials::new);
    let share = |hits| trials.as_ref().map(|trials| trials.share(hits));
    let mut left = hands.unwrap_or_default();
    let mut lengths = Vec::new();
    for (value, exact) in (1..).zip(chain.chances(through)) {
        let count = counts.get(value).copied().unwrap_or_default();
        lengths.push(Length {
            value,
            count: hands.map(|_| count),
            probability: Estimate::new(share(count), Some(exact.just)),
            at_least: Estimate::new(share(left), Some(exact.at_least)),
        });
        left -= count;
    }
    lengths
}
