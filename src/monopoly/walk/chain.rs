//! The walk as a Markov chain: every way that one roll can go.

use std::collections::BTreeMap;

use crate::monopoly::RuleSet;
use crate::monopoly::rules::step::{Move, Throw, Token};
use crate::monopoly::rules::{Card, Rent};
use crate::sim::markov::Numbering;
use crate::text::{Diagnostic, Result};

/// A token that is still drawing after this many cards is in an endless loop.
const MAX_DRAWS: usize = 400;
/// A chance of still drawing that is below this is treated as zero.
const NEGLIGIBLE: f64 = 1e-17;

/// One way for a roll to end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Landing {
    pub token: Token,
    pub ends_lap: bool,
    pub rent: Rent,
}

/// The chance of an outcome, and that chance times the laps that it ends.
#[derive(Clone, Copy, Default)]
pub(crate) struct Weight {
    pub chance: f64,
    pub laps: f64,
}

impl Weight {
    /// An outcome that always happens and ends no lap.
    const CERTAIN: Self = Self { chance: 1.0, laps: 0.0 };

    /// Adds a `share` of an `earlier` weight, extended by `laps` more laps.
    fn add_share(&mut self, earlier: Self, share: f64, laps: u8) {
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
    pub weight: Weight,
}

/// The states that a token can reach, and the steps between them.
pub(crate) struct Chain<'a> {
    rules: &'a RuleSet,
    throws: BTreeMap<Throw, f64>,
    /// By square: where its cards leave a token that has no doubles.
    after_cards: Vec<BTreeMap<Landing, Weight>>,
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
            let links = chain.links_from(from);
            chain.links.push(links);
        }
        Ok(chain)
    }

    /// The links out of a state. Numbers any new states that they reach.
    fn links_from(&mut self, from: Token) -> Vec<Link> {
        let mut merged = BTreeMap::<_, Weight>::new();
        for (throw, landing, weight) in self.landings(from) {
            let to = self.states.number(landing.token);
            let ends_turn = !self.rules.rolls_again(from, throw, landing.token);
            let key = (to, landing.ends_lap, ends_turn);
            merged.entry(key).or_default().add_share(weight, 1.0, 0);
        }
        let mut links = Vec::new();
        for ((to, ends_lap, ends_turn), weight) in merged {
            links.push(Link { to, ends_lap, ends_turn, weight });
        }
        links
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
    pub fn landings(&self, from: Token) -> Vec<(Throw, Landing, Weight)> {
        let mut all = Vec::new();
        for (&throw, &chance) in &self.throws {
            let Move { token, laps, draw, rent, .. } =
                self.rules.throw(from, throw);
            let endings = if draw.is_some() {
                self.after_cards[token.square].clone()
            } else {
                let landing = Landing { token, ends_lap: false, rent };
                BTreeMap::from([(landing, Weight::CERTAIN)])
            };
            for (mut landing, later) in endings {
                if landing.token.jailed.is_none() {
                    landing.token.doubles = token.doubles;
                }
                landing.ends_lap |= laps > 0;
                let mut weight = Weight::default();
                weight.add_share(later, chance, laps);
                all.push((throw, landing, weight));
            }
        }
        all
    }
}

/// The chance of each throw of a rule set's dice.
fn throws(rules: &RuleSet) -> BTreeMap<Throw, f64> {
    let ways = rules.sides.pow(rules.dice as u32);
    let mut faces = vec![0; rules.dice];
    let mut throws = BTreeMap::new();
    for mut way in 0..ways {
        for face in &mut faces {
            *face = way % rules.sides + 1;
            way /= rules.sides;
        }
        *throws.entry(Throw::of(&faces)).or_default() += 1.0;
    }
    for count in throws.values_mut() {
        *count /= f64::from(ways);
    }
    throws
}

/// Where the cards leave a token that draws on a square, however many cards
/// follow one another.
fn after_cards(
    rules: &RuleSet,
    square: usize,
) -> Result<BTreeMap<Landing, Weight>> {
    let mut rested = BTreeMap::new();
    let Some(first) = rules.squares[square].deck else { return Ok(rested) };
    // Keyed by the square, the deck, and whether a lap has ended.
    let mut drawing =
        BTreeMap::from([((square, first, false), Weight::CERTAIN)]);
    for _ in 0..MAX_DRAWS {
        for ((at, deck, lapped), weight) in std::mem::take(&mut drawing) {
            let cards = &rules.deck(deck).cards;
            for copies in cards.chunk_by(Card::moves_like) {
                let Move { token, laps, draw, rent, .. } =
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
                let share = copies.len() as f64 / cards.len() as f64;
                onward.add_share(weight, share, laps);
            }
        }
        if drawing.values().all(|weight| weight.chance < NEGLIGIBLE) {
            return Ok(rested);
        }
    }
    let cause = format!(
        "from square {square} these cards send the token round forever, or \
         very nearly. Add cards that leave it where it is."
    );
    Err(Diagnostic::at(&rules.source, rules.deck(first).line, cause))
}
