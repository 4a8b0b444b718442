//! What a property is worth at auction to the advised player.

use serde::Serialize;

use super::names::property_called;
use super::prices::{grid, rounded};
use super::{BreakEven, Outcomes, Scenario, Situation};
use crate::monopoly::{Seat, Square};
use crate::sim::Estimate;
use crate::text::{Diagnostic, Result};

/// The most to bid.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Bid {
    /// The property's square, from Go as 0.
    pub square: usize,
    /// The property's name.
    pub name: String,
    /// The rival who would otherwise have it.
    pub rival: String,
    /// The price at which having the property is no better than leaving it to
    /// the rival.
    pub worth: i64,
    /// How closely the playouts pin that price down.
    #[serde(flatten)]
    pub found: BreakEven,
    /// The bidder's cash in hand.
    pub cash: i64,
    /// The bidder's cash after selling and mortgaging everything.
    pub means: i64,
    /// The prices that were played out, ascending.
    pub(crate) prices: Vec<BidPrice>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct BidPrice {
    pub price: i64,
    pub wins: Estimate,
    pub wins_without: Estimate,
    pub gain: Estimate,
}

/// The property with this name, if the bank still has it.
pub(crate) fn for_sale(position: &Situation, name: &str) -> Result<Square> {
    let square = property_called(position.rules(), name)?;
    let Some(owner) = position.table.deeds[square].owner() else {
        return Ok(square);
    };
    let error = Diagnostic::new(format!(
        "{} already owns {}.",
        position.names[owner],
        position.rules().name_of(square)
    ));
    Err(if owner == position.seat { error } else { error.about_setting("get") })
}

/// A square at auction, and the prices at which to play it out.
pub(super) struct Auction {
    square: Square,
    seat: Seat,
    rival: Seat,
    /// The most that the rival can pay without selling buildings.
    rivals_funds: i64,
    /// What an expert would bid.
    likeliest: i64,
    prices: Vec<i64>,
}

impl Auction {
    /// The auction of a square, against the likeliest rival.
    pub fn of(position: &Situation, square: Square) -> Self {
        let Situation { table, seat, .. } = position;
        let land = &table.board.land[square];
        let means = table.can_raise(*seat);
        // Up to its loan it is never dear, as a mortgage gives the price back.
        let least = land.loan.min(means);
        let bid = position.expert().bid(table, square);
        let likeliest = rounded(bid).clamp(least, means);
        let rival = likeliest_rival(position, square);
        Self {
            square,
            seat: *seat,
            rival,
            rivals_funds: table.seats[rival].funds(),
            likeliest,
            prices: grid((least, means), likeliest, land.price),
        }
    }

    /// The two scenarios at a price: the bidder buys, and the rival buys.
    fn sales(&self, price: i64) -> [Scenario; 2] {
        let square = self.square;
        let rivals_price = price.min(self.rivals_funds);
        [(self.seat, price), (self.rival, rivals_price)]
            .map(|(buyer, price)| Scenario::Sale { buyer, square, price })
    }

    pub fn scenarios(&self) -> impl Iterator<Item = Scenario> {
        self.prices.iter().flat_map(|&price| self.sales(price))
    }

    /// Finds the price at which having the square is no better than leaving
    /// it to the rival.
    pub fn bid(&self, position: &Situation, outcomes: &Outcomes) -> Bid {
        let at = |&price: &i64| {
            let [own, rivals] = self.sales(price);
            BidPrice {
                price,
                wins: outcomes.wins(&own, self.seat),
                wins_without: outcomes.wins(&rivals, self.seat),
                gain: outcomes.gain(&own, &rivals, self.seat),
            }
        };
        let prices = Vec::from_iter(self.prices.iter().map(at));
        let gains =
            Vec::from_iter(prices.iter().map(|at| (at.price, &at.gain)));
        let found = BreakEven::of(&gains, self.likeliest);
        Bid {
            square: self.square.0,
            name: position.rules().name_of(self.square).to_owned(),
            rival: position.names[self.rival].clone(),
            worth: found.amount,
            found,
            cash: position.table.seats[self.seat].cash(),
            means: position.table.can_raise(self.seat),
            prices,
        }
    }
}

/// The rival who would bid most. Of equals, it is the one with most of the
/// group, and then with most cash.
fn likeliest_rival(position: &Situation, square: Square) -> Seat {
    let table = &position.table;
    let group = table.board.land[square].group;
    let mut players = position.players();
    let limit = |&seat: &Seat| {
        let bid = players[seat].bid(table, square);
        let bid = bid.clamp(0, table.can_raise(seat));
        (bid, table.held(seat, group), table.seats[seat].cash())
    };
    let rival = table.rivals(position.seat).max_by_key(limit);
    rival.expect("a position has at least two players")
}
