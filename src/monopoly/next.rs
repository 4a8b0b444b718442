//! A game in progress: the chance that opponents land on each square within
//! their next turns.

use serde::Serialize;

use super::RuleSet;
use super::rules::Leaving;
use super::rules::step::Token;
use super::walk::chain::{Link, RollChain};
use super::walk::survey::Label;
use super::walk::walker::Walker;
use crate::dice::SeededDice;
use crate::dice::seeded::NEVER_FAIL;
use crate::sim::chain::{Budget, Solver, Unsolved};
use crate::sim::run::Run;
use crate::sim::{Estimate, Trials};
use crate::text::Result;

pub(crate) use super::rules::lookup::token_at;

/// The turns played in a block, about.
const BLOCK_TURNS: u64 = 1 << 15;

/// One square's chance.
#[derive(Serialize)]
#[non_exhaustive]
pub(crate) struct Risk {
    /// The square.
    #[serde(flatten)]
    pub label: Label,
    /// The chance that some opponent lands there.
    pub probability: Estimate,
}

/// Opponents' tokens, and how far to look ahead.
pub(crate) struct Outlook<'a> {
    /// The board and its rules.
    pub rules: &'a RuleSet,
    /// Where each opponent stands.
    pub tokens: Vec<Token>,
    /// The turns that each takes.
    pub turns: u64,
}

impl Outlook<'_> {
    /// Each square's chance beside the `exact` one, and the number of trials
    /// that were played.
    pub fn risks(
        &self,
        run: Option<&Run>,
        exact: Option<&[f64]>,
    ) -> (Vec<Risk>, Option<u64>) {
        let played = run.map(|run| self.simulate(run));
        let risk = |square: usize| {
            let observed = played
                .as_ref()
                .map(|(hits, trials)| trials.share(hits[square]));
            let probability =
                Estimate::new(observed, exact.map(|all| all[square]));
            Risk { label: Label::of(self.rules, square), probability }
        };
        let risks = (0..self.rules.squares.len()).map(risk).collect();
        (risks, played.map(|(_, trials)| trials.count()))
    }

    /// Whether a token is Just Visiting, where being in Jail would differ.
    pub fn may_mean_in_jail(&self) -> bool {
        let visits = self.tokens.contains(&Token::on(self.rules.jail));
        visits && self.rules.leaving == Leaving::Stay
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

    /// Plays one block of trials.
    fn block(&self, run: &Run, block: u64, size: u64) -> Vec<u64> {
        let mut dice = SeededDice::stream(run.seed, block);
        let mut walker = Walker::new(self.rules, Token::default());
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
                    let square = walker.token.square;
                    hits[square] += u64::from(last_hit[square] != trial);
                    last_hit[square] = trial;
                }
            }
        }
        hits
    }

    /// The exact chances, unless they are too much work. Opponents move
    /// independently.
    pub fn exact(&self) -> Result<Option<Vec<f64>>> {
        let mut chain = RollChain::new(self.rules, &self.tokens)?;
        let links: usize = chain.links.iter().map(Vec::len).sum();
        let moves = (links * self.rules.squares.len()) as u64 * self.turns;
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
        Ok((0..self.rules.squares.len()).map(chance).collect())
    }
}

/// From each state, the chance of landing on `square` within so many turns.
fn hit_within(
    chain: &RollChain,
    square: usize,
    turns: u64,
    budget: &mut Budget,
) -> Result<Vec<f64>, Unsolved> {
    let hits = |link: &Link| chain.token(link.to).square == square;
    let doubles = chain.along(|link| !link.ends_turn && !hits(link));
    let turn = Solver::new(&doubles, &|_| 0, budget)?;
    let mut later = vec![0.0; chain.links.len()];
    for _ in 0..turns {
        let via = |link: &Link| match link {
            _ if hits(link) => link.chance,
            Link { ends_turn: true, .. } => link.chance * later[link.to],
            _ => 0.0,
        };
        let now = chain.links.iter().map(|links| links.iter().map(via).sum());
        later = turn.values(&Vec::from_iter(now))?;
    }
    Ok(later)
}
