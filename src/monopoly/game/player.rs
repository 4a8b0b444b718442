//! The questions that players are asked. The game checks every answer, so a
//! player cannot break a rule.

use super::{Action, Building, Table, Trade};
use crate::monopoly::Square;

/// Puts a trade to its partner, and returns whether they accept. Only the first
/// `MOST_OFFERS` of a turn are heard, and none after one that is accepted.
pub(crate) type Offer<'o> = dyn FnMut(&Trade) -> bool + 'o;

pub(crate) const MOST_OFFERS: usize = 3;

/// Makes the decisions of the player in one seat, through one game.
pub(crate) trait Player<'a> {
    /// Whether to buy the land that the token stands on. If the cash falls
    /// short, `raise_cash` is called for the rest.
    fn buys(&mut self, table: &Table<'a>, square: Square) -> bool;

    /// The most to pay for land at auction.
    fn bid(&mut self, table: &Table<'a>, square: Square) -> i64;

    /// How to begin a turn in Jail. An illegal choice counts as `Stay`.
    fn jail_choice(&mut self, table: &Table<'a>) -> JailChoice;

    /// Which of the `distances` to move by, when the Speed Die gives a choice.
    fn choose_move(&mut self, table: &Table<'a>, distances: &[usize]) -> usize;

    /// The next dealing with the bank at the end of the turn, if any.
    fn next_action(&mut self, table: &Table<'a>) -> Option<Action>;

    /// What to mortgage or sell next, in order to hold an `amount` of cash.
    fn raise_cash(&mut self, table: &Table<'a>, amount: i64) -> Option<Action>;

    /// Whether to lift the mortgage on land just received.
    fn lifts_at_once(&mut self, table: &Table<'a>, square: Square) -> bool;

    /// How many buildings of a `kind` the player would buy now. They are
    /// auctioned if more are wanted than the bank has.
    fn demand(&mut self, table: &Table<'a>, kind: Building) -> Option<Demand>;

    /// The most to pay for a scarce building on the player's `square`, which
    /// would otherwise go on a rival's `other` square.
    fn bid_for_building(
        &mut self,
        table: &Table<'a>,
        square: Square,
        other: Square,
    ) -> i64;

    /// Makes any offers for this turn.
    fn propose(&mut self, table: &Table<'a>, offer: &mut Offer);

    /// Whether to accept a trade in which this player is the partner.
    fn accepts(&mut self, table: &Table<'a>, trade: &Trade) -> bool;
}

/// How to begin a turn in Jail.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum JailChoice {
    /// Throw for a double.
    Stay,
    /// Pay the fine.
    Pay,
    /// Use a Get Out of Jail Free card.
    Card,
}

/// A player's wish for buildings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    pub count: i64,
    /// Where the first would go.
    pub square: Square,
}
