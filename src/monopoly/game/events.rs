//! What happens in a game, for the trace, the story and the tallies.

use super::Table;
use crate::monopoly::{Group, Seat, Square};

/// Something that one player has just done, or had done to them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event<'a> {
    /// The faces of a roll to move, and that of the Speed Die if it is thrown.
    Roll(&'a [u32], Option<SpeedDie>),
    /// The faces of a throw that a card sets the rent by.
    Throw(&'a [u32]),
    /// The token reaches a square, which may yet send it on.
    Move(Square),
    /// The bank pays the player.
    Collect { amount: i64, source: Income },
    /// The player draws the card with this index in its deck's list.
    Card { deck: u8, index: usize },
    /// The token is sent to Jail.
    Jail,
    /// The player is released from Jail.
    Leave(Exit),
    /// The player buys the bank's land, at its price or else at auction.
    Buy(Purchase),
    /// The player pays a debt in full.
    Pay(Debt),
    /// One building goes up. In a shortage it may have been won at auction.
    Build { square: Square, amount: i64, auctioned: bool },
    /// One building goes back to the bank.
    Sell { square: Square, amount: i64 },
    /// The amount is the loan.
    Mortgage { square: Square, amount: i64 },
    /// The amount is the loan with its interest.
    Lift { square: Square, amount: i64 },
    /// One item of a trade changes hands.
    Give { to: Seat, item: TradeItem },
    /// The player cannot pay this debt. The estate has yet to pass.
    Bankrupt(Debt),
    /// The player now owns all of a group. The trace has no row for this.
    Complete(Group),
}

/// A sale of the bank's land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Purchase {
    pub square: Square,
    pub amount: i64,
    pub auctioned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SpeedDie {
    Number(u32),
    /// The player moves by either die, or by both.
    Bus,
    /// After the move, the player goes on to land for sale or to a rent.
    MrMonopoly,
}

impl SpeedDie {
    pub(super) const FACES: [Self; 6] = [
        Self::Number(1),
        Self::Number(2),
        Self::Number(3),
        Self::Bus,
        Self::MrMonopoly,
        Self::MrMonopoly,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Income {
    Salary,
    Card,
    Jackpot,
    DoubleGo,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exit {
    Double,
    Card,
    Fine,
}

/// Money that is owed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Debt {
    /// `None` for the bank.
    pub creditor: Option<Seat>,
    pub amount: i64,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reason {
    Rent { square: Square },
    Tax,
    Card,
    Fine,
    Interest { square: Square },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TradeItem {
    Land(Square),
    Cash(i64),
    JailCard,
}

/// Follows a game. Each call shows the table as it is after the event.
pub(crate) trait Listener {
    fn on_event(&mut self, _table: &Table, _seat: Seat, _event: Event) {}

    /// Called when every player left has had a turn, or the game is over.
    fn on_round_end(&mut self, _table: &Table) {}

    /// Only the house rule `richest-wins` gives a winner at the round limit.
    fn on_game_end(&mut self, _table: &Table, _winner: Option<Seat>) {}

    /// Whether to stop playing games, because this listener's output has
    /// failed.
    fn has_failed(&self) -> bool {
        false
    }
}

/// For games of which only the outcome is wanted.
impl Listener for () {}

/// Lets one listener follow several games.
impl<L: Listener + ?Sized> Listener for &mut L {
    fn on_event(&mut self, table: &Table, seat: Seat, event: Event) {
        L::on_event(self, table, seat, event);
    }

    fn on_round_end(&mut self, table: &Table) {
        L::on_round_end(self, table);
    }

    fn on_game_end(&mut self, table: &Table, winner: Option<Seat>) {
        L::on_game_end(self, table, winner);
    }

    fn has_failed(&self) -> bool {
        L::has_failed(self)
    }
}
