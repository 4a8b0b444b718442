//! A trader's style, and what it remembers between turns.

use crate::monopoly::game::board::Board;
use crate::monopoly::game::set::Groups;
use crate::monopoly::game::table::{PlayerState, Table};
use crate::monopoly::ids::{Group, Seat, Square};
use crate::monopoly::players::Style;

pub(super) const PERCENT: f64 = 100.0;

/// A player who follows the settings of a `Style`. Each game needs a fresh
/// copy.
#[derive(Clone, Copy)]
pub(crate) struct Trader<'a> {
    pub(super) style: &'a Style,
    /// The groups that the style never buys or builds on.
    pub(super) skipped: Groups,
    /// `Table::market_changes` at the last search for a trade, and the turns
    /// since.
    pub(super) changes_seen: u64,
    pub(super) turns_waited: u8,
    /// The spare cash below which there is no offer to make, until the market
    /// changes.
    pub(super) least_to_trade: f64,
    /// Set when there was last nothing to build or lift.
    pub(super) idle: Idle,
}

impl<'a> Trader<'a> {
    pub fn new(style: &'a Style, board: &Board) -> Self {
        let is_skipped =
            |&group: &Group| style.skips(&board.rules.groups[group].name);
        let skipped = board.groups.keys().filter(is_skipped).collect();
        Self {
            style,
            skipped,
            changes_seen: 0,
            turns_waited: 0,
            least_to_trade: f64::NEG_INFINITY,
            idle: Idle::default(),
        }
    }

    /// The cash beyond the reserve; below 0 if the reserve is short.
    pub(super) fn spare_cash(&self, table: &Table, seat: Seat) -> i64 {
        let highest_rent = table.highest_rent_for(seat);
        let cover =
            highest_rent.saturating_mul(self.style.cover_rent) / PERCENT as i64;
        table.seats[seat].cash() - cover.max(self.style.reserve)
    }

    pub(super) fn wants(&self, table: &Table, square: Square) -> bool {
        !self.skipped.contains(table.board.land[square].group)
    }
}

/// A trader with nothing to do stays so until the land changes or the cash
/// reaches a sum. Most turns end on this one test.
#[derive(Clone, Copy, Default)]
pub(super) struct Idle {
    pub land_changes: u32,
    pub for_cash: i64,
}

impl Idle {
    pub fn lasts(&self, seat: &PlayerState) -> bool {
        (seat.land_changes == self.land_changes) & (seat.cash() < self.for_cash)
    }
}
