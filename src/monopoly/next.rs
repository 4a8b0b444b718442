//! A game in progress: the chance that opponents land on each square within
//! their next turns.

use serde::Serialize;

use super::RuleSet;
use super::rules::step::Token;
use super::rules::{Kind, Leaving};
use super::walk::chain::{Chain, Link};
use super::walk::survey::Label;
use super::walk::walker::Walker;
use crate::dice::SeededDice;
use crate::dice::seeded::NEVER_FAIL;
use crate::sim::run::Run;
use crate::sim::{Estimate, Trials};
use crate::text::user_text::{plain_words, quoted, suggestion};
use crate::text::words::listed;
use crate::text::{Diagnostic, Result};

/// The turns played in a block, about.
const BLOCK_TURNS: u64 = 1 << 15;
/// A turn that is less likely than this to go on is over.
const OVER: f64 = 1e-18;
/// The rolls until then, about, where doubles never go to Jail.
const ENDLESS_PASSES: u64 = 25;
/// The links that an exact answer may follow: about two seconds.
const WORK: u64 = 1_000_000_000;

/// Whether a name is what was typed: the whole, a part, or a part if spaces
/// are left out. Each is tried only if the one before fits no square.
const MATCHES: [fn(&str, &str) -> bool; 3] = [
    |name, typed| name == typed,
    |name, typed| name.contains(typed),
    |name, typed| name.replace(' ', "").contains(&typed.replace(' ', "")),
];

/// One square's chance.
#[derive(Serialize)]
pub(crate) struct Risk {
    #[serde(flatten)]
    pub label: Label,
    pub probability: Estimate,
}

/// Opponents' tokens, and how far to look ahead.
pub(crate) struct Outlook<'a> {
    pub rules: &'a RuleSet,
    pub tokens: Vec<Token>,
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
        let (mut hits, mut done) = (vec![0; self.rules.squares.len()], 0);
        run.blocks(
            || |block| self.block(run, block, size),
            |block, more| {
                hits.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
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
        let mut chain = Chain::new(self.rules, &self.tokens)?;
        let links: usize = chain.links.iter().map(Vec::len).sum();
        let passes = match self.rules.jail_after {
            0 => ENDLESS_PASSES,
            doubles => u64::from(doubles) + 1,
        };
        if (links * self.rules.squares.len()) as u64 * self.turns * passes
            > WORK
        {
            return Ok(None);
        }
        let starts: Vec<_> =
            self.tokens.iter().map(|&t| chain.states.number(t)).collect();
        let chance = |square| {
            let hits = hit_within(&chain, square, self.turns);
            starts
                .iter()
                .fold(0.0, |some: f64, &start| {
                    some + (1.0 - some) * hits[start]
                })
                .min(1.0)
        };
        Ok(Some((0..self.rules.squares.len()).map(chance).collect()))
    }
}

/// From each state, the chance of landing on `square` within so many turns.
fn hit_within(chain: &Chain, square: usize, turns: u64) -> Vec<f64> {
    let mut later = vec![0.0; chain.links.len()];
    for _ in 0..turns {
        // Each pass allows for one more roll after doubles.
        let mut now = later.clone();
        loop {
            let from = |links: &Vec<Link>| -> f64 {
                let onward = links.iter().map(|link| match link.ends_turn {
                    _ if chain.token(link.to).square == square => {
                        link.mass.chance
                    }
                    true => link.mass.chance * later[link.to],
                    false => link.mass.chance * now[link.to],
                });
                onward.sum()
            };
            let next: Vec<f64> = chain.links.iter().map(from).collect();
            let settled = next
                .iter()
                .zip(&now)
                .all(|(a, b)| (a - b).abs() <= OVER + a * 4.0 * f64::EPSILON);
            now = next;
            if settled {
                break;
            }
        }
        later = now;
    }
    later
}

/// The token that a user means by a number, a name, a part of one or
/// `in-jail`. One said to be on Go To Jail is in Jail.
pub(crate) fn token_at(rules: &RuleSet, place: &str) -> Result<Token> {
    let has_jail = rules.squares[rules.jail].kind == Kind::Jail;
    let square = match plain_words(place).as_str() {
        "in jail" if has_jail => return Ok(rules.in_jail()),
        "just visiting" | "visiting" if has_jail => rules.jail,
        _ => square_called(rules, place)?,
    };
    Ok(match rules.squares[square].kind {
        Kind::GoToJail => rules.in_jail(),
        _ => Token::on(square),
    })
}

/// The square with a number or a name, in either edition, or part of one.
fn square_called(rules: &RuleSet, place: &str) -> Result<usize> {
    let size = rules.squares.len();
    match place.trim().parse::<i128>().map(usize::try_from) {
        Ok(Ok(square)) if square < size => return Ok(square),
        Ok(_) => {
            return Err(Diagnostic::new(format!(
                "the squares run from 0 to {}, not {}",
                size - 1,
                quoted(place)
            )));
        }
        Err(_) => {}
    }
    let (wanted, shown) = (plain_words(place), rules.names as usize);
    let tests =
        [shown, 1 - shown].map(|edition| MATCHES.map(|is| (edition, is)));
    for (edition, is) in tests.concat() {
        let fits = |&square: &usize| {
            is(&plain_words(&rules.squares[square].names[edition]), &wanted)
        };
        let found: Vec<_> =
            (0..size).filter(|s| !wanted.is_empty() && fits(s)).collect();
        let name =
            |&s: &usize| format!("{} ({s})", rules.squares[s].names[edition]);
        match found[..] {
            [] => {}
            [square] => return Ok(square),
            _ => {
                return Err(Diagnostic::new(format!(
                    "{} could be {}. Give the number.",
                    quoted(place),
                    listed(found.iter().map(name), "or")
                )));
            }
        }
    }
    let names =
        rules.square_names().into_iter().flat_map(|n| n.split(' ').chain([n]));
    let hint = suggestion(place, names, "Give a number, a name or `in-jail`.");
    Err(Diagnostic::new(format!(
        "no square is called {}. {hint}",
        quoted(place)
    )))
}
