//! The walk as a Markov chain: every way that one roll can go.

use std::collections::BTreeMap;

use crate::monopoly::RuleSet;
use crate::monopoly::rules::Rent;
use crate::monopoly::rules::step::{Move, Throw, Token};
use crate::sim::markov::Numbering;
use crate::text::{Diagnostic, Result};

/// Cards that have not let the token rest after so many draws never will.
const DRAWS: usize = 400;
/// The chance of still drawing that counts as none.
const SETTLED: f64 = 1e-17;

/// One way for a roll to end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Landing {
    pub token: Token,
    pub ends_lap: bool,
    pub rent: Rent,
}

/// A chance, and the laps ended weighted by it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mass {
    pub chance: f64,
    pub laps: f64,
}

impl Mass {
    /// Adds a `share` of an earlier mass, which then ends so many more laps.
    fn gain(&mut self, earlier: Self, share: f64, laps: u8) {
        self.chance += earlier.chance * share;
        self.laps += (earlier.laps + earlier.chance * f64::from(laps)) * share;
    }
}

/// A step from one state to another.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub to: usize,
    pub ends_lap: bool,
    pub ends_turn: bool,
    pub mass: Mass,
}

/// The states that a token can reach, and the steps between them.
pub(crate) struct Chain<'a> {
    rules: &'a RuleSet,
    throws: BTreeMap<Throw, f64>,
    /// By square: where its cards leave a token that has no doubles.
    after_cards: Vec<BTreeMap<Landing, Mass>>,
    pub states: Numbering<Token>,
    pub links: Vec<Vec<Link>>,
}

impl<'a> Chain<'a> {
    /// Explores from the `starts`, which become states 0, 1, 2... if they
    /// differ. Refuses cards that never let a token rest.
    pub fn new(rules: &'a RuleSet, starts: &[Token]) -> Result<Self> {
        let squares = 0..rules.squares.len();
        let mut chain = Self {
            rules,
            throws: throws(rules),
            after_cards: squares
                .map(|s| after_cards(rules, s))
                .collect::<Result<_>>()?,
            states: Numbering::of(starts.iter().copied()),
            links: Vec::new(),
        };
        while let Some(&from) = chain.states.states().get(chain.links.len()) {
            let mut merged = BTreeMap::<_, Mass>::new();
            for (throw, landing, mass) in chain.landings(from) {
                let ends_turn = !rules.rolls_again(from, throw, landing.token);
                let key = (
                    chain.states.number(landing.token),
                    landing.ends_lap,
                    ends_turn,
                );
                merged.entry(key).or_default().gain(mass, 1.0, 0);
            }
            let link = |((to, ends_lap, ends_turn), mass)| Link {
                to,
                ends_lap,
                ends_turn,
                mass,
            };
            chain.links.push(merged.into_iter().map(link).collect());
        }
        Ok(chain)
    }

    /// The token of a state.
    pub fn token(&self, state: usize) -> Token {
        self.states.states()[state]
    }

    /// The mean of a fresh throw.
    pub fn mean_throw(&self) -> f64 {
        self.throws
            .iter()
            .map(|(throw, chance)| throw.total as f64 * chance)
            .sum()
    }

    /// Every way that a roll from a token can end.
    pub fn landings(&self, from: Token) -> Vec<(Throw, Landing, Mass)> {
        let mut all = Vec::new();
        for (&throw, &chance) in &self.throws {
            let Move { token, laps, draw, rent } =
                self.rules.throw(from, throw);
            let rest = [(
                Landing { token, ends_lap: false, rent },
                Mass { chance: 1.0, laps: 0.0 },
            )];
            let cards = draw.map(|_| self.after_cards[token.square].clone());
            for (mut landing, later) in cards.unwrap_or(rest.into()) {
                if landing.token.jailed.is_none() {
                    landing.token.doubles = token.doubles;
                }
                landing.ends_lap |= laps > 0;
                let mut mass = Mass::default();
                mass.gain(later, chance, laps);
                all.push((throw, landing, mass));
            }
        }
        all
    }
}

/// The chance of each throw of a rule set's dice.
fn throws(rules: &RuleSet) -> BTreeMap<Throw, f64> {
    let ways = rules.sides.pow(rules.dice as u32);
    let (mut faces, mut throws) = (vec![0; rules.dice], BTreeMap::new());
    for mut way in 0..ways {
        for face in &mut faces {
            (*face, way) = (way % rules.sides + 1, way / rules.sides);
        }
        *throws.entry(Throw::of(&faces)).or_default() += 1.0;
    }
    throws.values_mut().for_each(|count| *count /= f64::from(ways));
    throws
}

/// Where the cards leave a token that draws on a square, however many cards
/// follow one another.
fn after_cards(
    rules: &RuleSet,
    square: usize,
) -> Result<BTreeMap<Landing, Mass>> {
    let mut rested = BTreeMap::new();
    let Some(first) = rules.squares[square].deck else { return Ok(rested) };
    let certain = Mass { chance: 1.0, laps: 0.0 };
    let mut drawing = BTreeMap::from([((square, first, false), certain)]);
    for _ in 0..DRAWS {
        for ((at, deck, lapped), mass) in std::mem::take(&mut drawing) {
            let cards = &rules.deck(deck).cards;
            for copies in cards.chunk_by(|a, b| a == b) {
                let Move { token, laps, draw, rent } =
                    rules.card(Token::on(at), copies[0]);
                let ends_lap = lapped || laps > 0;
                let onward = match draw {
                    Some(deck) => drawing
                        .entry((token.square, deck, ends_lap))
                        .or_default(),
                    None => rested
                        .entry(Landing { token, ends_lap, rent })
                        .or_default(),
                };
                onward.gain(
                    mass,
                    copies.len() as f64 / cards.len() as f64,
                    laps,
                );
            }
        }
        if drawing.values().all(|mass| mass.chance < SETTLED) {
            return Ok(rested);
        }
    }
    let cause = format!(
        "from square {square} these cards send the token round forever, or \
         very nearly. Add cards that leave it where it is."
    );
    Err(Diagnostic::at(&rules.source, rules.deck(first).line, cause))
}
