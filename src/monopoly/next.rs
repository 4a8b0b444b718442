//! A game in progress: the chance that opponents land on each square within
//! their next turns.

use super::limits::check_range;
use super::rules::{JailPolicy, Token};
use super::walk::{LongRun, RollChain, SquareLabel, Transition, Walker};
use super::{RuleSet, Square, limits};
use crate::dice::SeededDice;
use crate::dice::seeded::NEVER_FAIL;
use crate::sim::chain::{Budget, Solver, Unsolved};
use crate::sim::run::Run;
use crate::sim::{Estimate, Simulation, Trials};
use crate::text::Result;

/// About how many turns are played in a block.
const BLOCK_TURNS: u64 = 1 << 15;

/// Where may opponents land within their next turns?
///
/// ```
/// use dicesim::monopoly::{NextQuestion, RuleSet};
///
/// let rules = RuleSet::built_in("official")?;
/// let tokens = vec![rules.token_at("Go")?];
/// let question = NextQuestion { rules, tokens, turns: 1, trials: 1 };
/// // Baltic Avenue takes a 1 and a 2, or very rarely a card and a lap.
/// let baltic = question.answer(None)?.squares[3].probability.exact;
/// assert!((baltic.unwrap() - 2.0 / 36.0).abs() < 0.002);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct NextQuestion {
    /// The board and its rules.
    pub rules: RuleSet,
    /// Where each opponent stands, from [`RuleSet::token_at`] of these rules.
    pub tokens: Vec<Token>,
    /// The turns that each opponent takes.
    pub turns: u64,
    /// How many times to simulate those turns.
    pub trials: u64,
}

/// The chance of a landing on each square.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NextAnswer {
    /// The trials that were simulated, if any.
    pub trials: Option<u64>,
    /// From Go on. Exact chances are left out if they are too much work.
    pub squares: Vec<LandingChance>,
}

/// The chance of a landing on one square.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LandingChance {
    /// The square.
    pub label: SquareLabel,
    /// The chance that some opponent lands there.
    pub probability: Estimate,
}

impl NextQuestion {
    /// Gives the exact chances, beside simulated ones if there is a
    /// `simulation`.
    ///
    /// # Errors
    ///
    /// If a number is past its limit, or a token is from another board.
    pub fn answer(
        &self,
        simulation: Option<&Simulation>,
    ) -> Result<NextAnswer> {
        self.check()?;
        let exact = self.exact()?;
        let played = simulation.map(|how| self.simulate(&how.run(self.trials)));
        let chance = |square: Square| {
            let observed =
                played.as_ref().map(|(hits, all)| all.share(hits[square.0]));
            let exact = exact.as_ref().map(|all| all[square.0]);
            LandingChance {
                label: SquareLabel::of(&self.rules, square),
                probability: Estimate::new(observed, exact),
            }
        };
        let squares = self.rules.squares.keys().map(chance).collect();
        Ok(NextAnswer { squares, trials: played.map(|(_, all)| all.count()) })
    }

    fn check(&self) -> Result<()> {
        check_range("tokens", self.tokens.len() as u64, 1..=limits::OPPONENTS)?;
        check_range("turns", self.turns, 1..=limits::TURNS)?;
        check_range("trials", self.trials, 1..=limits::COUNT)?;
        let last = self.rules.squares.len() - 1;
        for token in &self.tokens {
            check_range("square", token.square.0, 0..=last)?;
        }
        // This refuses a board that traps a token.
        LongRun::of(&self.rules).map(drop)
    }

    /// Whether a token is Just Visiting, where being in Jail would differ.
    pub(crate) fn may_mean_in_jail(&self) -> bool {
        let visits = self.tokens.contains(&Token::on(self.rules.jail));
        visits && self.rules.leaving == JailPolicy::Stay
    }

    /// Counts the trials in which some token lands on each square.
    fn simulate(&self, run: &Run) -> (Vec<u64>, Trials) {
        let size =
            (BLOCK_TURNS / (self.turns * self.tokens.len() as u64)).max(1);
        let mut hits = vec![0; self.rules.squares.len()];
        let mut done = 0;
        run.blocks(
            || |block| self.block(run, block, size),
            |block, more| {
                for (sum, more) in hits.iter_mut().zip(more) {
                    *sum += more;
                }
                done = run.span(block, size).end;
                done
            },
        );
        (hits, Trials::new(done))
    }

    fn block(&self, run: &Run, block: u64, size: u64) -> Vec<u64> {
        let mut dice = SeededDice::stream(run.seed, block);
        let mut walker = Walker::new(&self.rules, Token::default());
        let mut hits = vec![0; self.rules.squares.len()];
        let mut last_hit = vec![u64::MAX; hits.len()];
        for trial in run.span(block, size) {
            for &token in &self.tokens {
                walker.token = token;
                let mut turns = 0;
                while turns < self.turns {
                    walker.roll(&mut dice).expect(NEVER_FAIL);
                    // Branch-free: the dice make both tests unpredictable.
                    turns += u64::from(!walker.rolls_again);
                    let square = walker.token.square.0;
                    hits[square] += u64::from(last_hit[square] != trial);
                    last_hit[square] = trial;
                }
            }
        }
        hits
    }

    /// The exact chances, unless they are too much work. Opponents move
    /// independently.
    fn exact(&self) -> Result<Option<Vec<f64>>> {
        let mut chain = RollChain::new(&self.rules, &self.tokens)?;
        let transitions: usize = chain.transitions.iter().map(Vec::len).sum();
        let moves =
            (transitions * self.rules.squares.len()) as u64 * self.turns;
        let mut budget = Budget::new();
        if budget.foresee(Budget::MOVE * moves).is_err() {
            return Ok(None);
        }
        let starts: Vec<_> =
            self.tokens.iter().map(|&t| chain.states.number(t)).collect();
        let chance = |square| {
            let hits =
                hit_within(&chain, square, self.turns, &mut budget).ok()?;
            let mut any_hit: f64 = 0.0;
            for &start in &starts {
                any_hit += (1.0 - any_hit) * hits[start];
            }
            Some(any_hit.min(1.0))
        };
        Ok(self.rules.squares.keys().map(chance).collect())
    }
}

/// From each state, the chance of landing on a `square` within so many turns.
/// This is backward induction over the turns, and within each turn an absorbing
/// chain over the doubles.
fn hit_within(
    chain: &RollChain,
    square: Square,
    turns: u64,
    budget: &mut Budget,
) -> Result<Vec<f64>, Unsolved> {
    let hits =
        |transition: &Transition| chain.token(transition.to).square == square;
    let doubles =
        chain.along(|transition| !transition.ends_turn && !hits(transition));
    let turn = Solver::new(&doubles, &|_| 0, budget)?;
    let mut later = vec![0.0; chain.transitions.len()];
    for _ in 0..turns {
        let via = |transition: &Transition| match transition {
            _ if hits(transition) => transition.chance,
            Transition { ends_turn: true, .. } => {
                transition.chance * later[transition.to]
            }
            _ => 0.0,
        };
        let now = chain.transitions.iter().map(|row| row.iter().map(via).sum());
        later = turn.values(&Vec::from_iter(now))?;
    }
    Ok(later)
}
