//! The walk as a Markov chain: every way that one roll can go.

use std::collections::BTreeMap;

use crate::monopoly::rules::{Card, Rent, Throw, Token, TokenMove};
use crate::monopoly::{BySquare, RuleSet, Square};
use crate::sim::chain::{Chain, Explorer, Numbering, Solver};
use crate::text::{Diagnostic, Result};

/// Cards that take more draws than this, on average, are an endless loop.
const MAX_DRAWS: f64 = 400.0;

/// One way for a roll to end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Landing {
    pub token: Token,
    pub ends_lap: bool,
    pub rent: Rent,
}

/// What the cards do to a token that draws on one square, with no doubles.
#[derive(Default)]
struct AfterCards {
    landings: Vec<(Landing, f64)>,
    /// The mean number of laps that the cards end.
    laps: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Transition {
    pub to: usize,
    pub ends_lap: bool,
    pub ends_turn: bool,
    pub chance: f64,
}

/// The states that a token can reach, and the transitions of one roll between
/// them.
pub(crate) struct RollChain<'a> {
    rules: &'a RuleSet,
    throws: BTreeMap<Throw, f64>,
    after_cards: BySquare<AfterCards>,
    pub states: Numbering<Token>,
    pub transitions: Vec<Vec<Transition>>,
}

impl<'a> RollChain<'a> {
    /// Explores from the `starts`, which become states 0, 1, 2... if they
    /// differ. Refuses cards that never let a token rest.
    pub fn new(rules: &'a RuleSet, starts: &[Token]) -> Result<Self> {
        let squares = rules.squares.keys();
        let mut chain = Self {
            rules,
            throws: throws(rules),
            after_cards: squares
                .map(|s| after_cards(rules, s))
                .collect::<Result<_>>()?,
            states: Numbering::of(starts.iter().copied()),
            transitions: Vec::new(),
        };
        while let Some(&from) =
            chain.states.states().get(chain.transitions.len())
        {
            let transitions = chain.transitions_from(from);
            chain.transitions.push(transitions);
        }
        Ok(chain)
    }

    /// Also numbers any new states that the transitions reach.
    fn transitions_from(&mut self, from: Token) -> Vec<Transition> {
        let mut merged = BTreeMap::new();
        for (throw, landing, chance) in self.landings(from) {
            let to = self.states.number(landing.token);
            let ends_turn = !self.rolls_again(from, throw, landing.token);
            let key = (to, landing.ends_lap, ends_turn);
            *merged.entry(key).or_default() += chance;
        }
        let mut transitions = Vec::new();
        for ((to, ends_lap, ends_turn), chance) in merged {
            transitions.push(Transition { to, ends_lap, ends_turn, chance });
        }
        transitions
    }

    /// The absorbing chain that goes on along the transitions that it
    /// `follows`, and ends at any other.
    pub fn along(&self, follows: impl Fn(&Transition) -> bool) -> Chain {
        let step = |transition: &Transition| {
            (follows(transition).then_some(transition.to), transition.chance)
        };
        Chain::of(self.transitions.iter().map(|row| row.iter().map(&step)))
    }

    /// The laps that a roll from a token ends, on average.
    pub fn laps(&self, from: Token) -> f64 {
        let laps = |(&throw, chance): (&Throw, &f64)| {
            let TokenMove { token, laps, draw, .. } =
                self.rules.throw(from, throw, self.rules.leaving);
            let by_cards = draw.map(|_| self.after_cards[token.square].laps);
            chance * (f64::from(laps) + by_cards.unwrap_or_default())
        };
        self.throws.iter().map(laps).sum()
    }

    pub fn rolls_again(&self, from: Token, throw: Throw, to: Token) -> bool {
        self.rules.rolls_again(from, throw, to, self.rules.leaving)
    }

    pub fn token(&self, state: usize) -> Token {
        self.states.states()[state]
    }

    pub fn mean_throw(&self) -> f64 {
        self.throws.iter().map(|(throw, p)| throw.total as f64 * p).sum()
    }

    /// Every way that a roll from a token can end.
    pub fn landings(&self, from: Token) -> Vec<(Throw, Landing, f64)> {
        let mut all = Vec::new();
        for (&throw, &chance) in &self.throws {
            let TokenMove { token, laps, draw, rent, .. } =
                self.rules.throw(from, throw, self.rules.leaving);
            let endings = if draw.is_some() {
                &self.after_cards[token.square].landings[..]
            } else {
                &[(Landing { token, ends_lap: false, rent }, 1.0)]
            };
            for &(mut landing, later) in endings {
                if landing.token.jailed.is_none() {
                    landing.token.doubles = token.doubles;
                }
                landing.ends_lap |= laps > 0;
                all.push((throw, landing, chance * later));
            }
        }
        all
    }
}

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

/// A token among the cards: its landing so far, and any deck that it draws
/// from next.
type Drawing = (Landing, Option<u8>);

/// Where each card may send a token, with its chance and the laps that it ends.
fn draw(rules: &RuleSet, (at, deck): Drawing) -> Vec<(Drawing, f64, u8)> {
    let cards = deck.map_or(&[][..], |deck| &rules.deck(deck).cards);
    let drawn = cards.chunk_by(Card::moves_like).map(|copies| {
        let TokenMove { token, laps, draw, rent, .. } =
            rules.card(Token::on(at.token.square), copies[0]);
        let landing =
            Landing { token, ends_lap: at.ends_lap || laps > 0, rent };
        ((landing, draw), copies.len() as f64 / cards.len() as f64, laps)
    });
    drawn.collect()
}

/// Where the cards leave a token that draws on a square. One card can lead to
/// another, so this solves an absorbing chain.
fn after_cards(rules: &RuleSet, square: Square) -> Result<AfterCards> {
    let mut after = AfterCards::default();
    let Some(first) = rules.squares[square].deck else { return Ok(after) };
    let token = Token::on(square);
    let start = Landing { token, ends_lap: false, rent: Rent::Usual };
    let cards = Explorer::whole([(start, Some(first))], |&at| {
        draw(rules, at).into_iter().map(|(to, p, _)| (Some(to), p)).collect()
    });
    let visits = Solver::of(&cards.chain).visits(0).ok();
    let Some(visits) = visits.filter(|v| v.iter().sum::<f64>() < MAX_DRAWS)
    else {
        let cause = format!(
            "from square {square} these cards send the token round forever, or \
             very nearly. Add cards that leave it where it is."
        );
        let line = rules.deck(first).line;
        return Err(Diagnostic::at(&rules.source, line, cause));
    };
    for (&(landing, deck), visits) in cards.states().iter().zip(visits) {
        after.landings.extend(deck.is_none().then_some((landing, visits)));
        for (_, chance, laps) in draw(rules, (landing, deck)) {
            after.laps += visits * chance * f64::from(laps);
        }
    }
    Ok(after)
}
