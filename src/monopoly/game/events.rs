//! What happens in a game, for the trace, the story and the tallies.

use super::table::Table;
use crate::monopoly::ids::{GroupId, SeatId, SquareId};

/// Something that one player has just done, or had done to them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event<'a> {
    /// The faces of a roll to move, and that of the Speed Die if it is thrown.
    Roll(&'a [u32], Option<SpeedDie>),
    /// The faces of a throw that a card sets the rent by.
    Throw(&'a [u32]),
    /// The token comes to a square.
    Move {
        /// The square, from Go as 0.
        square: SquareId,
    },
    /// The bank pays.
    Collect {
        /// How much.
        amount: i64,
        /// Why it pays.
        source: Income,
    },
    /// A card is drawn.
    Card {
        /// The deck's number.
        deck: u8,
        /// The card's place in that deck's list, from 0.
        index: usize,
    },
    /// The token is sent to Jail.
    Jail,
    /// The token leaves Jail.
    Leave(Exit),
    /// A property is bought at its price.
    Buy {
        /// The property.
        square: SquareId,
        /// Its price.
        amount: i64,
    },
    /// A property is won at auction.
    Auction {
        /// The property.
        square: SquareId,
        /// The price paid.
        amount: i64,
    },
    /// A debt is paid.
    Pay(Debt),
    /// A house or a hotel goes up.
    Build {
        /// The street.
        square: SquareId,
        /// The price paid.
        amount: i64,
        /// Whether it was won at auction, in a shortage.
        auctioned: bool,
    },
    /// Buildings are sold to the bank.
    Sell {
        /// The street.
        square: SquareId,
        /// What the bank pays.
        amount: i64,
    },
    /// A property is mortgaged.
    Mortgage {
        /// The property.
        square: SquareId,
        /// The loan.
        amount: i64,
    },
    /// A mortgage is lifted.
    Lift {
        /// The property.
        square: SquareId,
        /// What the bank is paid.
        amount: i64,
    },
    /// Part of a trade is handed over.
    Give {
        /// The seat that receives it.
        to: SeatId,
        /// What is handed over.
        item: TradeItem,
    },
    /// It comes before the estate passes.
    Bankrupt(Debt),
    /// The player now owns all of a group. The trace has no row for this.
    Complete {
        /// The group's number.
        group: GroupId,
    },
}

/// A face of the Speed Die.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SpeedDie {
    /// It adds so much to the move.
    Number(u32),
    /// The player moves by either die, or by both.
    Bus,
    /// After the move, the player goes on to land for sale or to a rent.
    MrMonopoly,
}

impl SpeedDie {
    /// Its six faces.
    pub(super) const FACES: [Self; 6] = [
        Self::Number(1),
        Self::Number(2),
        Self::Number(3),
        Self::Bus,
        Self::MrMonopoly,
        Self::MrMonopoly,
    ];
}

/// Why the bank pays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Income {
    /// For reaching or passing Go.
    Salary,
    /// A card says so.
    Card,
    /// The money on Free Parking.
    Jackpot,
    /// A second salary, for landing on Go.
    DoubleGo,
}

/// How a player leaves Jail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exit {
    /// By throwing a double.
    Double,
    /// With a Get Out of Jail Free card.
    Card,
    /// By paying the fine.
    Fine,
}

/// Money that is owed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub(crate) struct Debt {
    /// `None` for the bank.
    pub creditor: Option<SeatId>,
    /// How much is owed.
    pub amount: i64,
    /// Why it is owed.
    pub reason: Reason,
}

/// Why money is owed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reason {
    /// For landing on another's property.
    Rent {
        /// The property.
        square: SquareId,
    },
    /// For landing on a tax.
    Tax,
    /// A card says so.
    Card,
    /// For leaving Jail.
    Fine,
    /// For taking over a mortgaged property.
    Interest {
        /// The property.
        square: SquareId,
    },
}

/// One part of a trade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TradeItem {
    /// The property on this square.
    Land(SquareId),
    /// So much money.
    Cash(i64),
    /// A Get Out of Jail Free card.
    JailCard,
}

/// Whoever follows a game. Each call shows the table after what it tells of.
pub(crate) trait Listener {
    /// Hears what a seat did.
    fn on_event(&mut self, _table: &Table, _seat: SeatId, _event: Event) {}

    /// Hears that every player left has had a turn, or the game is over.
    fn on_round_end(&mut self, _table: &Table) {}

    /// Hears who won; nobody does at the round limit, but by a house rule.
    fn on_game_end(&mut self, _table: &Table, _winner: Option<SeatId>) {}

    /// Whether it can follow no more games.
    fn has_failed(&self) -> bool {
        false
    }
}

/// For a game of which only the outcome is wanted.
impl Listener for () {}

/// For a listener that follows more games than one.
impl<L: Listener + ?Sized> Listener for &mut L {
    fn on_event(&mut self, table: &Table, seat: SeatId, event: Event) {
        L::on_event(self, table, seat, event);
    }

    fn on_round_end(&mut self, table: &Table) {
        L::on_round_end(self, table);
    }

    fn on_game_end(&mut self, table: &Table, winner: Option<SeatId>) {
        L::on_game_end(self, table, winner);
    }

    fn has_failed(&self) -> bool {
        L::has_failed(self)
    }
}
