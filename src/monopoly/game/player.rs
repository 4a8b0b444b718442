//! The questions that players are asked. The game checks every answer, so a
//! player cannot break a rule.

use super::deals::{Action, Trade};
use super::table::{Building, Table};
use crate::monopoly::ids::{SeatId, SquareId};

/// Puts a trade to its partner, and says whether that accepts. Only the first
/// `MOST_OFFERS` of a turn are heard, and none after one that is accepted.
pub(crate) type Offer<'o> = dyn FnMut(&Trade) -> bool + 'o;

/// The offers that a player may make in a turn.
pub(crate) const MOST_OFFERS: usize = 3;

/// Whoever decides for a `seat`.
pub(crate) trait Player<'a> {
    /// Whether to buy the land that it stands on. If its cash falls short,
    /// it is asked to raise the rest.
    fn buys(
        &mut self,
        table: &Table<'a>,
        seat: SeatId,
        square: SquareId,
    ) -> bool;

    /// The most that it would pay for land at auction.
    fn bid(&mut self, table: &Table<'a>, seat: SeatId, square: SquareId)
    -> i64;

    /// What to do first in Jail. What it cannot do counts as `Throw`.
    fn jail_choice(&mut self, table: &Table<'a>, seat: SeatId) -> JailChoice;

    /// Which of some `distances` to move by, when the Speed Die lets it choose.
    fn choose_move(
        &mut self,
        table: &Table<'a>,
        seat: SeatId,
        distances: &[usize],
    ) -> usize;

    /// The next thing to do at the end of its turn, if any.
    fn next_action(
        &mut self,
        table: &Table<'a>,
        seat: SeatId,
    ) -> Option<Action>;

    /// What to mortgage or sell next, when it must have an `amount` of cash.
    fn raise_cash(
        &mut self,
        table: &Table<'a>,
        seat: SeatId,
        amount: i64,
    ) -> Option<Action>;

    /// Whether to lift the mortgage on land that it has just been given.
    fn lifts_at_once(
        &mut self,
        table: &Table<'a>,
        seat: SeatId,
        square: SquareId,
    ) -> bool;

    /// How many of these it would buy now, for when the bank is short.
    fn demand(
        &mut self,
        table: &Table<'a>,
        seat: SeatId,
        building: Building,
    ) -> Option<Demand>;

    /// The most that it would pay for a scarce building on its `square`, which
    /// would otherwise go on a rival's `other` square.
    fn bid_for_building(
        &mut self,
        table: &Table<'a>,
        seat: SeatId,
        square: SquareId,
        other: SquareId,
    ) -> i64;

    /// Makes any offers that it has for this turn.
    fn propose(&mut self, table: &Table<'a>, seat: SeatId, offer: &mut Offer);

    /// Whether it accepts a trade in which it is the partner.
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
    /// How many it wants.
    pub count: i64,
    /// Where the first would go.
    pub square: SquareId,
}
