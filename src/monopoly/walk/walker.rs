//! The reference walk: roll, move, draw cards, count the landing.

use crate::dice::{DiceError, DiceSource, checked_face};
use crate::monopoly::RuleSet;
use crate::monopoly::rules::{Throw, Token};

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
    pub(crate) fn new(squares: usize) -> Self {
        let zeros = vec![0; squares];
        Self {
            laps: 0,
            rolls: 0,
            in_jail: 0,
            counts: zeros.clone(),
            laps_with_landing: zeros,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.laps = 0;
        self.rolls = 0;
        self.in_jail = 0;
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
    let mut landings = Landings::new(rules.squares.len());
    while landings.laps < num_laps {
        walker.roll(dice)?;
        walker.count(&mut landings);
    }
    landings.laps = num_laps;
    Ok(landings)
}

/// A moving token, and the details of its last roll.
pub(crate) struct Walker<'a> {
    pub rules: &'a RuleSet,
    pub token: Token,
    pub faces: Vec<u32>,
    /// The deck and the index of each card drawn.
    pub cards: Vec<(u8, usize)>,
    /// The laps that the roll ended.
    pub(crate) laps: u64,
    /// Whether the turn goes on.
    pub(crate) rolls_again: bool,
    /// The squares landed on in this lap.
    pub(crate) visited: Vec<usize>,
}

impl<'a> Walker<'a> {
    pub(crate) fn new(rules: &'a RuleSet, token: Token) -> Self {
        Self {
            rules,
            token,
            faces: vec![0; rules.dice],
            cards: Vec::new(),
            laps: 0,
            rolls_again: false,
            visited: Vec::new(),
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
        let mut moved = rules.throw(self.token, thrown, rules.leaving);
        self.laps = moved.laps.into();
        self.cards.clear();
        while let Some(deck) = moved.draw {
            let cards = &rules.deck(deck).cards;
            let mut drawn = [0];
            throw(dice, cards.len() as u32, &mut drawn)?;
            let index = drawn[0] as usize - 1;
            self.cards.push((deck, index));
            moved = rules.card(moved.token, cards[index]);
            self.laps += u64::from(moved.laps);
        }
        self.rolls_again =
            rules.rolls_again(self.token, thrown, moved.token, rules.leaving);
        self.token = moved.token;
        Ok(())
    }

    /// Counts the last roll. The landing of a roll that ends a lap belongs to
    /// the new lap.
    pub(crate) fn count(&mut self, landings: &mut Landings) {
        if self.laps > 0 {
            landings.laps += self.laps;
            for square in self.visited.drain(..) {
                landings.laps_with_landing[square] += 1;
            }
        }
        let square = self.token.square.0;
        if !self.visited.contains(&square) {
            self.visited.push(square);
        }
        landings.rolls += 1;
        landings.counts[square] += 1;
        if self.token.jailed.is_some() {
            landings.in_jail += 1;
        }
    }
}

/// Throws dice, and checks that the source gave faces that they have.
fn throw(
    dice: &mut impl DiceSource,
    sides: u32,
    faces: &mut [u32],
) -> Result<(), DiceError> {
    dice.throw(sides, faces)?;
    for &face in faces.iter() {
        checked_face(face, sides)?;
    }
    Ok(())
}
