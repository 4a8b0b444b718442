//! The readable walk: roll, move, draw cards, count the landing.

use crate::dice::{DiceError, DiceSource, checked_face};
use crate::monopoly::RuleSet;
use crate::monopoly::rules::step::{Throw, Token};

/// Where a token landed during a walk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landings {
    pub(crate) laps: u64,
    pub(crate) rolls: u64,
    pub(crate) in_jail: u64,
    pub(crate) counts: Vec<u64>,
    pub(crate) laps_with_landing: Vec<u64>,
}

impl Landings {
    /// None yet, on so many `squares`.
    pub(crate) fn none(squares: usize) -> Self {
        let zeros = vec![0; squares];
        Self {
            laps: 0,
            rolls: 0,
            in_jail: 0,
            counts: zeros.clone(),
            laps_with_landing: zeros,
        }
    }

    /// Back to none.
    pub(crate) fn clear(&mut self) {
        (self.laps, self.rolls, self.in_jail) = (0, 0, 0);
        self.counts.fill(0);
        self.laps_with_landing.fill(0);
    }

    /// The laps that were finished.
    pub fn laps(&self) -> u64 {
        self.laps
    }

    /// The rolls that were made. Each is one landing.
    pub fn rolls(&self) -> u64 {
        self.rolls
    }

    /// The landings on each square, from Go on.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// For each square, the laps with at least one landing on it.
    pub fn laps_with_landing(&self) -> &[u64] {
        &self.laps_with_landing
    }

    /// The landings in Jail itself, as against just visiting.
    pub fn in_jail(&self) -> u64 {
        self.in_jail
    }
}

/// Walks a token from Go until it has made `num_laps` laps.
///
/// A lap ends when the token reaches or passes Go going forward. The landing
/// of the roll that ends the last lap is counted. A card is drawn as a die
/// with a side for each card: those that the rule set lists come first.
///
/// # Errors
///
/// Only if the dice fail, as a script does when it runs out.
pub fn walk(
    num_laps: u64,
    rules: &RuleSet,
    dice: &mut impl DiceSource,
) -> Result<Landings, DiceError> {
    let mut walker = Walker::new(rules, Token::default());
    let mut landings = Landings::none(rules.squares.len());
    while landings.laps < num_laps {
        walker.roll(dice)?;
        walker.count(&mut landings);
    }
    landings.laps = num_laps;
    Ok(landings)
}

/// A token on its way, and what its last roll was.
pub(crate) struct Walker<'a> {
    pub rules: &'a RuleSet,
    pub token: Token,
    pub faces: Vec<u32>,
    /// The deck and the place of each card drawn.
    pub cards: Vec<(u8, usize)>,
    /// The laps that the roll ended.
    pub(crate) laps: u64,
    /// Whether the turn goes on.
    pub(crate) rolls_again: bool,
    /// The squares landed on in this lap.
    pub(crate) visited: Vec<usize>,
}

impl<'a> Walker<'a> {
    /// A token that has landed nowhere yet.
    pub(crate) fn new(rules: &'a RuleSet, token: Token) -> Self {
        let (faces, cards, visited) =
            (vec![0; rules.dice], Vec::new(), Vec::new());
        Self {
            rules,
            token,
            faces,
            cards,
            laps: 0,
            rolls_again: false,
            visited,
        }
    }

    /// Rolls once, and follows the cards until the token rests.
    pub(crate) fn roll(
        &mut self,
        dice: &mut impl DiceSource,
    ) -> Result<(), DiceError> {
        let rules = self.rules;
        throw(dice, rules.sides, &mut self.faces)?;
        let thrown = Throw::of(&self.faces);
        let mut moved = rules.throw(self.token, thrown);
        self.laps = moved.laps.into();
        self.cards.clear();
        while let Some(deck) = moved.draw {
            let (cards, mut drawn) = (&rules.deck(deck).cards, [0]);
            throw(dice, cards.len() as u32, &mut drawn)?;
            let place = drawn[0] as usize - 1;
            self.cards.push((deck, place));
            moved = rules.card(moved.token, cards[place]);
            self.laps += u64::from(moved.laps);
        }
        self.rolls_again = rules.rolls_again(self.token, thrown, moved.token);
        self.token = moved.token;
        Ok(())
    }

    /// Counts the last roll. If it ended a lap, its landing is the new lap's.
    pub(crate) fn count(&mut self, landings: &mut Landings) {
        if self.laps > 0 {
            landings.laps += self.laps;
            for square in self.visited.drain(..) {
                landings.laps_with_landing[square] += 1;
            }
        }
        if !self.visited.contains(&self.token.square) {
            self.visited.push(self.token.square);
        }
        landings.rolls += 1;
        landings.counts[self.token.square] += 1;
        landings.in_jail += u64::from(self.token.jailed.is_some());
    }
}

/// Throws dice, and does not take a source's word for the faces.
fn throw(
    dice: &mut impl DiceSource,
    sides: u32,
    faces: &mut [u32],
) -> Result<(), DiceError> {
    dice.throw(sides, faces)?;
    faces.iter().try_for_each(|&face| checked_face(face, sides).map(drop))
}
