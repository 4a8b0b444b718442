//! A game as a value: its table, its decks, its dice, and the decision that
//! it waits for.

use std::collections::VecDeque;

use super::deals::{Action, Trade};
use super::dice::GameDice;
use super::events::{Debt, Event, Listener};
use super::set::SquareSet;
use super::table::{MOST_PLAYERS, Table};
use crate::monopoly::ids::{SeatId, SquareId};
use crate::monopoly::limits::BOARD_DICE;
use crate::monopoly::rules::Deck;
use crate::monopoly::rules::step::{Throw, TokenMove};

/// A game under way. Only `apply` moves it on, and a copy has the same future.
#[derive(Clone)]
pub(crate) struct Game<'a, D, L> {
    pub(super) table: Table<'a>,
    pub listener: L,
    pub(super) dice: D,
    /// Each deck's cards, top first, by their place in its list.
    pub(super) decks: Vec<VecDeque<u8>>,
    /// Whether the player on turn has a roll to make.
    pub(super) may_roll: bool,
    /// The phase, where it is neither `Roll` nor `End`.
    pub(super) waiting: Option<Phase>,
    /// What is left to do once nothing is waited for, the last first.
    pub(super) tasks: Vec<Task>,
    /// Each seat's limit in the auction under way; 0 for no bid.
    pub(super) limits: Limits,
}

/// An amount for each seat.
pub(super) type Limits = [i64; MOST_PLAYERS];

/// The decision that a game waits for. It is that of the player on turn,
/// unless it names a seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    /// To roll, or first to leave Jail. Anyone may deal or trade.
    Roll,
    /// To end the turn. Anyone may deal or trade.
    End,
    /// To choose how far to move, by the Speed Die.
    ChooseMove(MoveChoice),
    /// To buy the square that the token stands on, or leave it to auction.
    Buy { square: SquareId },
    /// To name a limit for a square at auction.
    Bid { seat: SeatId, square: SquareId },
    /// To sell or mortgage, until the cash covers a bill.
    Raise(Bill),
    /// To lift the mortgage on land just received, or pay the interest.
    Inherit { seat: SeatId, square: SquareId },
    /// Nothing: the game is over.
    Over { winner: Option<SeatId> },
}

/// A decision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Move<'t> {
    /// Throw the dice.
    Roll,
    /// Pay to leave Jail.
    PayFine,
    /// Leave Jail with a card.
    UseCard,
    /// Move ahead by so many squares.
    Advance(usize),
    /// Buy the land, or lift its mortgage.
    Accept,
    /// Do not buy the land, or do not lift its mortgage.
    Decline,
    /// Bid up to this limit; 0 for no bid.
    Bid(i64),
    /// A seat deals with the bank.
    Deal(SeatId, Action),
    /// Two players make a trade that they have agreed on.
    Trade(&'t Trade),
    /// A scarce building goes to the highest of these bids, by seat.
    AuctionBuilding(&'t BuildingBids),
    /// Pass the turn on.
    EndTurn,
}

/// Where each seat would put a scarce building, and the most that it would pay.
pub(crate) type BuildingBids = [Option<(SquareId, i64)>; MOST_PLAYERS];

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
    /// A debt, which makes it bankrupt if it cannot.
    Debt { seat: SeatId, debt: Debt },
    /// The bank's land, at its price or else at auction.
    Land { seat: SeatId, square: SquareId, amount: i64, auctioned: bool },
    /// A building that it won at auction.
    Building { seat: SeatId, square: SquareId, amount: i64 },
    /// Its cash in a trade.
    Trade { seat: SeatId, to: SeatId, amount: i64 },
}

impl Bill {
    /// The seat that pays, and how much.
    #[inline(always)]
    pub fn due(&self) -> (SeatId, i64) {
        match *self {
            Self::Debt { seat, debt } => (seat, debt.amount),
            Self::Land { seat, amount, .. }
            | Self::Building { seat, amount, .. }
            | Self::Trade { seat, amount, .. } => (seat, amount),
        }
    }
}

/// A step that has to wait for a decision before it.
#[derive(Clone, Copy)]
pub(super) enum Task {
    /// Charge a debt, if both sides are still in the game.
    Charge { seat: SeatId, debt: Debt },
    /// Move the token of the player on turn.
    Follow { moved: TokenMove, throw: Throw },
    /// Make Mr. Monopoly's second move.
    MrMonopoly { throw: Throw },
    /// See whether a seat can pay the interest on all this land.
    Receive { seat: SeatId, mortgaged: SquareSet },
    /// Ask a seat whether it lifts a mortgage.
    Inherit { seat: SeatId, square: SquareId },
    /// Auction a bankrupt's square.
    Auction { square: SquareId },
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
            limits: Limits::default(),
        }
    }

    /// The position.
    pub fn table(&self) -> &Table<'a> {
        &self.table
    }

    /// The decision that it waits for.
    #[inline(always)]
    pub fn phase(&self) -> Phase {
        match self.waiting {
            Some(phase) => phase,
            None if self.may_roll => Phase::Roll,
            None => Phase::End,
        }
    }

    /// Whether a seat is still in a game that has rivals left.
    pub(super) fn is_playing(&self, seat: SeatId) -> bool {
        !self.table.seats[seat].is_out && !self.table.is_over()
    }

    /// Tells the listener what a seat has just done.
    #[inline(always)]
    pub(super) fn emit(&mut self, seat: SeatId, event: Event) {
        self.listener.on_event(&self.table, seat, event);
    }

    /// Gives a seat a property.
    pub(super) fn hand_over(&mut self, square: SquareId, seat: SeatId) {
        self.table.hand_over(square, seat, |table, seat, event| {
            self.listener.on_event(table, seat, event);
        });
    }
}

/// Each deck in a random order, less the cards that players hold. A `draw`
/// of 0 every time leaves a deck in the order of its list.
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
