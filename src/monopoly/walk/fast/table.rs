//! What each random byte does in each state, derived from the rules' steps.

use crate::dice::seeded::{BYTE_VALUES, fits_a_byte, throw_byte};
use crate::monopoly::rules::{Throw, Token, TokenMove};
use crate::monopoly::{RuleSet, limits};
use crate::sim::chain::Numbering;

// An event is a byte: the square landed on, and two flags.
/// The bits of the square. All of them set is no landing.
pub(super) const NOTHING: u8 = 0x3f;
/// Set if the step ends a lap.
pub(super) const ENDS_LAP: u8 = 0x40;
/// Set if the token lands in Jail.
pub(super) const IN_JAIL: u8 = 0x80;

/// The entries in the table: a row of bytes for each state.
const ENTRIES: usize = BYTE_VALUES * BYTE_VALUES;

/// A token between two bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TokenState {
    token: Token,
    /// The deck that the token must draw from.
    deck: Option<u8>,
    /// Whether this roll has ended a lap. At rest, that is kept only on Go.
    lapped: bool,
}

/// The number of a state in the high byte, and the event that led to it.
#[derive(Clone, Copy)]
pub(super) struct RollEvent(usize);

impl RollEvent {
    /// Where every segment begins: state 0.
    pub const START: Self = Self(0);

    #[inline(always)]
    pub fn event(self) -> u8 {
        self.0 as u8
    }

    /// Whether a lap has just ended on Go, with no doubles pending.
    pub fn is_fresh_start(self) -> bool {
        self.0 < BYTE_VALUES && self.event() != NOTHING
    }
}

/// The rules as a finite automaton: the next state and the event, for each
/// state and random byte.
pub(crate) struct ByteTable(Box<[u16; ENTRIES]>);

impl ByteTable {
    /// The table, if the states, the dice and every event each fit a byte.
    pub fn new(rules: &RuleSet) -> Option<Self> {
        if !fits_a_byte(rules.sides, rules.dice)
            || rules.squares.len() > NOTHING.into()
        {
            return None;
        }
        let start =
            TokenState { token: Token::default(), deck: None, lapped: true };
        let mut states = Numbering::of([start]);
        let mut entries = Vec::new();
        while let Some(&state) =
            states.states().get(entries.len() / BYTE_VALUES)
        {
            for byte in 0..=u8::MAX {
                let (next, event) = step(rules, state, byte)?;
                let next = u8::try_from(states.number(next)).ok()?;
                entries.push(u16::from_be_bytes([next, event]));
            }
        }
        entries.resize(ENTRIES, 0);
        entries.try_into().ok().map(Self)
    }

    /// What a byte does to a token that an `entry` describes.
    #[inline(always)]
    pub(super) fn after(&self, entry: RollEvent, byte: u8) -> RollEvent {
        const ROW: usize = ENTRIES - BYTE_VALUES;
        RollEvent(self.0[entry.0 & ROW | usize::from(byte)].into())
    }
}

/// What one byte does: it throws the dice, draws a card or is skipped.
/// `None` if that ends two laps, which an event cannot encode.
fn step(
    rules: &RuleSet,
    from: TokenState,
    byte: u8,
) -> Option<(TokenState, u8)> {
    let mut faces = [0; limits::BOARD_DICE];
    let moved = match from.deck.map(|deck| &rules.deck(deck).cards) {
        Some(cards) => throw_byte(byte, cards.len() as u32, &mut faces[..1])
            .then(|| rules.card(from.token, cards[faces[0] as usize - 1])),
        None => {
            let faces = &mut faces[..rules.dice];
            throw_byte(byte, rules.sides, faces).then(|| {
                rules.throw(from.token, Throw::of(faces), rules.leaving)
            })
        }
    };
    let Some(TokenMove { token, laps, draw, .. }) = moved else {
        return Some((from, NOTHING));
    };
    let lapped = laps > 0 || from.lapped && from.deck.is_some();
    let lapped = lapped && (draw.is_some() || token == Token::default());
    if laps > 1 {
        return None;
    }
    let mut event = if draw.is_some() { NOTHING } else { token.square.0 as u8 };
    if draw.is_none() && token.jailed.is_some() {
        event |= IN_JAIL;
    }
    if laps == 1 {
        event |= ENDS_LAP;
    }
    Some((TokenState { token, deck: draw, lapped }, event))
}
