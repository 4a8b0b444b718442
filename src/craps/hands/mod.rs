//! The length of a shooter's hand: every roll up to and with the seven-out.

mod chain;

use self::chain::HandChain;
use super::{House, TableError, check, limits};
use crate::dice::SeededDice;
use crate::sim::run::Run;
use crate::sim::{Estimate, Extremes, Moments, Simulation, Trials};

const BLOCK_HANDS: u64 = 1 << 14;
/// The shortest hand: a point, and a 7.
const SHORTEST: usize = 2;

/// How many rolls does a shooter's hand last, the seven-out included?
///
/// ```
/// use dicesim::craps::{HandsQuestion, House};
///
/// let house = House::default();
/// let question = HandsQuestion { house, hands: 100_000, at_least: Some(30) };
/// let mean = question.answer(None)?.mean;
/// assert_eq!(mean.fraction.as_deref(), Some("1671/196"));
/// # Ok::<(), dicesim::craps::TableError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct HandsQuestion {
    /// The table's rules. Only `crapless` and `dice` matter.
    pub house: House,
    /// How many hands to simulate.
    pub hands: u64,
    /// Asks for the chance that a hand lasts this many rolls or more.
    pub at_least: Option<usize>,
}

/// How often a hand has one length.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HandLength {
    /// The rolls in the hand.
    pub value: usize,
    /// How many simulated hands had this length, if any were simulated.
    pub count: Option<u64>,
    /// The chance of exactly this length.
    pub probability: Estimate,
    /// The chance of this length or more.
    pub at_least: Estimate,
}

/// The lengths of hands, simulated and exact.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HandsAnswer {
    /// How many hands were simulated, if any.
    pub hands: Option<u64>,
    /// The rolls in the longest simulated hand.
    pub longest: Option<usize>,
    /// The rolls in an average hand.
    pub mean: Estimate,
    /// The chance that was asked for.
    pub at_least: Option<Estimate>,
    /// Each length from 2, up to all that are likely, simulated or asked about.
    pub lengths: Vec<HandLength>,
}

impl HandsQuestion {
    /// Finds the exact figures, and rolls the hands if given a `simulation`.
    ///
    /// # Errors
    ///
    /// If `hands` is 0, or `at_least` is not from 1 to 1,000.
    pub fn answer(
        &self,
        simulation: Option<&Simulation>,
    ) -> Result<HandsAnswer, TableError> {
        let rolls = self.at_least.map(|rolls| rolls as i64);
        check::within("at_least", rolls, 1..=limits::HAND_ROLLS as i64)?;
        check::require(self.hands > 0, "hands", "at least 1")?;
        self.answer_observed(simulation, |_, _| Ok(()))
    }

    /// Answers a question that is in range. The `observer` is given each
    /// hand's number, from 1, and its rolls.
    pub(crate) fn answer_observed<E: Send>(
        &self,
        simulation: Option<&Simulation>,
        observer: impl FnMut(u64, usize) -> Result<(), E> + Send,
    ) -> Result<HandsAnswer, E> {
        let run = simulation.map(|simulation| simulation.run(self.hands));
        let chain = HandChain::of(&self.house);
        let counts = match &run {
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
        let exact = |length: &HandLength| {
            Some((length.value as f64, length.probability.exact?))
        };
        let chances = Vec::from_iter(lengths.iter().filter_map(exact));
        let possible = |hands| Extremes::of_chances(&chances, hands as f64);
        let observed = hands.map(|hands| moments.observed(possible(hands)));
        let mean = Estimate::new(observed, chain.mean());
        Ok(HandsAnswer { hands, longest, mean, at_least, lengths })
    }
}

fn simulate<E: Send>(
    chain: &HandChain,
    run: &Run,
    mut observer: impl FnMut(u64, usize) -> Result<(), E> + Send,
) -> Result<Vec<u64>, E> {
    let play = |block| {
        let hands = run.span(block, BLOCK_HANDS).count();
        chain.roll_hands(hands, SeededDice::stream(run.seed, block))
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

fn lengths(
    chain: &HandChain,
    counts: &[u64],
    hands: Option<u64>,
    through: usize,
) -> Vec<HandLength> {
    let trials = hands.map(Trials::new);
    let share = |hits| trials.as_ref().map(|trials| trials.share(hits));
    let mut left = hands.unwrap_or_default();
    let mut lengths = Vec::new();
    for (value, exact) in (1..).zip(chain.chances(through)) {
        let count = counts.get(value).copied().unwrap_or_default();
        lengths.push(HandLength {
            value,
            count: hands.map(|_| count),
            probability: Estimate::new(share(count), Some(exact.exactly)),
            at_least: Estimate::new(share(left), Some(exact.at_least)),
        });
        left -= count;
    }
    lengths
}
