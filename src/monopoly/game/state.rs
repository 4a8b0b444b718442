//! A game as a value: its table, its decks, its dice, and the decision that
//! it waits for.

use std::collections::VecDeque;

use super::{
    Action, Debt, Event, GameDice, Listener, MOST_PLAYERS, Squares, Table,
    Trade,
};
use crate::monopoly::limits::BOARD_DICE;
use crate::monopoly::rules::{Deck, Throw, TokenMove};
use crate::monopoly::{Seat, Square};

/// A game under way, as a state machine. Only `apply` moves it on, and a copy
/// has the same future.
#[derive(Clone)]
pub(crate) struct Game<'a, D, L> {
    pub(super) table: Table<'a>,
    pub listener: L,
    pub(super) dice: D,
    /// Each deck's cards, top first, as indices into its list.
    pub(super) decks: Vec<VecDeque<u8>>,
    /// Whether the player on turn has a roll to make.
    pub(super) may_roll: bool,
    /// The phase, where it is neither `Roll` nor `End`.
    pub(super) waiting: Option<Phase>,
    /// A stack of the steps that remain once nothing is waited for.
    pub(super) tasks: Vec<Task>,
    /// Each seat's limit in the auction under way; 0 for no bid.
    pub(super) limits: [i64; MOST_PLAYERS],
}

/// The decision that a game waits for, from the player on turn unless a seat is
/// named.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    /// To roll, or first to leave Jail. Anyone may deal or trade.
    Roll,
    /// To end the turn. Anyone may deal or trade.
    End,
    /// To choose how far to move, by the Speed Die.
    ChooseMove(MoveChoice),
    /// To buy the square that the token stands on, or leave it to auction.
    Buy { square: Square },
    /// To name a limit for a square at auction.
    Bid { seat: Seat, square: Square },
    /// To sell or mortgage, until the cash covers a bill.
    Raise(Bill),
    /// To lift the mortgage on land just received, or pay the interest.
    Inherit { seat: Seat, square: Square },
    /// Nothing: the game is over.
    Over { winner: Option<Seat> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Move<'t> {
    Roll,
    PayFine,
    UseCard,
    /// Move ahead by so many squares.
    Advance(usize),
    /// Buy the land, or lift its mortgage.
    Accept,
    /// Do not buy the land, or do not lift its mortgage.
    Decline,
    /// Bid up to this limit; 0 for no bid.
    Bid(i64),
    Deal(Seat, Action),
    Trade(&'t Trade),
    /// A scarce building goes to the highest of these bids, by seat.
    AuctionBuilding(&'t BuildingBids),
    EndTurn,
}

/// Where each seat would put a scarce building, and the most that it would pay.
pub(crate) type BuildingBids = [Option<(Square, i64)>; MOST_PLAYERS];

/// A throw that lets its player choose how far to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MoveChoice {
    pub(super) throw: Throw,
    /// The faces that a Bus may move by; `None` to move anywhere.
    pub(super) bus: Option<[u32; BOARD_DICE]>,
}

impl MoveChoice {
    /// The distances to choose from, on a board with so many `squares`.
    pub fn distances(&self, squares: usize) -> Vec<usize> {
        let Some(faces) = self.bus else { return Vec::from_iter(1..squares) };
        let thrown = faces.into_iter().filter(|&face| face > 0);
        thrown.map(|face| face as usize).chain([self.throw.total]).collect()
    }
}

/// Money that a seat must find, and what it is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bill {
    /// A debt, which bankrupts a seat that cannot raise it.
    Debt { seat: Seat, debt: Debt },
    /// The bank's land, at its price or else at auction.
    Land { seat: Seat, square: Square, amount: i64, auctioned: bool },
    /// A building won at auction.
    Building { seat: Seat, square: Square, amount: i64 },
    /// The cash in a trade.
    Trade { seat: Seat, to: Seat, amount: i64 },
}

impl Bill {
    #[inline(always)]
    pub fn due(&self) -> (Seat, i64) {
        match *self {
            Self::Debt { seat, debt } => (seat, debt.amount),
            Self::Land { seat, amount, .. }
            | Self::Building { seat, amount, .. }
            | Self::Trade { seat, amount, .. } => (seat, amount),
        }
    }
}

/// A step of play that is put off until an earlier decision is made.
#[derive(Clone, Copy)]
pub(super) enum Task {
    /// Charge a debt, if both sides are still in the game.
    Charge { seat: Seat, debt: Debt },
    /// Make the move of a throw from Jail, once the player is released.
    Follow { moved: TokenMove, throw: Throw },
    /// Make the Speed Die's second move, once the first square is dealt with.
    MrMonopoly { throw: Throw },
    /// See whether a seat can pay the interest on all this land.
    Receive { seat: Seat, mortgaged: Squares },
    /// Ask whether to lift the mortgage on land just received.
    Inherit { seat: Seat, square: Square },
    /// Auction land that a bankrupt has left to the bank.
    Auction { square: Square },
}

impl<'a, D: GameDice, L: Listener> Game<'a, D, L> {
    /// A game from any position, in which the player on turn has yet to roll.
    /// The decks are shuffled, less the jail cards that players hold.
    pub fn new(table: Table<'a>, mut dice: D, listener: L) -> Self {
        Self {
            decks: shuffled_decks(&table, &mut dice),
            table,
            listener,
            dice,
            may_roll: true,
            waiting: None,
            tasks: Vec::new(),
            limits: [0; _],
        }
    }

    pub fn table(&self) -> &Table<'a> {
        &self.table
    }

    #[inline(always)]
    pub fn phase(&self) -> Phase {
        match self.waiting {
            Some(phase) => phase,
            None if self.may_roll => Phase::Roll,
            None => Phase::End,
        }
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        matches!(self.waiting, Some(Phase::Over { .. }))
    }

    /// `None` until the game is over, and after it if nobody has won.
    pub fn winner(&self) -> Option<Seat> {
        let Some(Phase::Over { winner }) = self.waiting else { return None };
        winner
    }

    /// Whether a seat is not bankrupt, and the game is not won.
    pub(super) fn is_playing(&self, seat: Seat) -> bool {
        !self.table.seats[seat].is_out && !self.table.is_won()
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, seat: Seat, event: Event) {
        self.listener.on_event(&self.table, seat, event);
    }

    pub(super) fn hand_over(&mut self, square: Square, seat: Seat) {
        self.table.hand_over(square, seat, |table, seat, event| {
            self.listener.on_event(table, seat, event);
        });
    }
}

/// Fisher-Yates shuffles of the decks, less the cards that players hold. If
/// every `draw` is 0, a deck stays in the order of its list.
fn shuffled_decks(
    table: &Table,
    dice: &mut impl GameDice,
) -> Vec<VecDeque<u8>> {
    let shuffle = |(Deck { cards, .. }, deck): (&Deck, u8)| {
        let mut indices: Vec<u8> = (0..cards.len() as u8).collect();
        for top in 0..indices.len() - 1 {
            let chosen = top + dice.draw(indices.len() - top);
            indices.swap(top, chosen);
        }
        for held in table.jail_cards.iter().filter(|card| card.deck == deck) {
            indices.retain(|&index| index != held.index);
        }
        VecDeque::from(indices)
    };
    table.board.rules.decks.iter().zip(0..).map(shuffle).collect()
}
