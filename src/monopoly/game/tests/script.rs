//! Games on the official board whose dice and players do as a test says.

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use crate::monopoly::RuleSet;
use crate::monopoly::game::{
    Action, Banker, Board, Building, Demand, Game, GameDice, JailChoice, Move,
    Offer, Player, Squares, Table, Trade,
};
pub(super) use crate::monopoly::game::{HOTEL, Phase};
pub(super) use crate::monopoly::{Seat, Square};

pub(super) const HAT: Seat = Seat(0);
pub(super) const DOG: Seat = Seat(1);
pub(super) const CAR: Seat = Seat(2);
pub(super) const SHIP: Seat = Seat(3);

pub(super) const MEDITERRANEAN: Square = Square(1);
pub(super) const BALTIC: Square = Square(3);
pub(super) const GO_TO_JAIL: Square = Square(30);
pub(super) const LUXURY_TAX: Square = Square(38);
pub(super) const PENNSYLVANIA_RAILROAD: Square = Square(15);
pub(super) const BROWNS: [Square; 2] = [MEDITERRANEAN, BALTIC];
pub(super) const INCOME_TAX: Square = Square(4);
pub(super) const READING: Square = Square(5);
pub(super) const CHANCE: Square = Square(7);
pub(super) const JAIL: Square = Square(10);
pub(super) const ELECTRIC: Square = Square(12);
pub(super) const ORANGES: [Square; 3] = [Square(16), Square(18), Square(19)];
pub(super) const FREE_PARKING: Square = Square(20);
pub(super) const PARK_PLACE: Square = Square(37);
pub(super) const BOARDWALK: Square = Square(39);

static RULES: LazyLock<RuleSet> =
    LazyLock::new(|| RuleSet::built_in("official").unwrap());
pub(super) static BOARD: LazyLock<Board> =
    LazyLock::new(|| Board::new(&RULES).unwrap());

/// The round limit, unless a test sets another.
pub(super) const LAST_ROUND: u64 = 100;

pub(super) struct Scripted(Banker<'static, Throws, (), Puppet>);

impl Deref for Scripted {
    type Target = Game<'static, Throws, ()>;

    fn deref(&self) -> &Self::Target {
        &self.0.game
    }
}

impl DerefMut for Scripted {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0.game
    }
}

/// The faces to come. The decks stay in the order of their lists.
#[derive(Default)]
pub(super) struct Throws(VecDeque<u32>);

impl GameDice for Throws {
    fn throw(&mut self, _: Seat, _: u32, faces: &mut [u32]) {
        faces.fill_with(|| self.0.pop_front().expect("a throw too many"));
    }

    fn draw(&mut self, _: usize) -> usize {
        0
    }
}

/// A player who does nothing but what is set here.
#[derive(Default)]
pub(super) struct Puppet {
    /// The limit for land or for a building.
    pub bid: i64,
    pub lifts: bool,
    pub pays_fine: bool,
    pub demand: Option<Demand>,
}

impl Player<'_> for Puppet {
    fn buys(&mut self, _: &Table, _: Square) -> bool {
        false
    }

    fn bid(&mut self, _: &Table, _: Square) -> i64 {
        self.bid
    }

    fn jail_choice(&mut self, _: &Table) -> JailChoice {
        if self.pays_fine { JailChoice::Pay } else { JailChoice::Stay }
    }

    fn choose_move(&mut self, _: &Table, distances: &[usize]) -> usize {
        distances[0]
    }

    fn next_action(&mut self, _: &Table) -> Option<Action> {
        None
    }

    fn raise_cash(&mut self, _: &Table, _: i64) -> Option<Action> {
        None
    }

    fn lifts_at_once(&mut self, _: &Table, _: Square) -> bool {
        self.lifts
    }

    fn demand(&mut self, _: &Table, _: Building) -> Option<Demand> {
        self.demand
    }

    fn bid_for_building(&mut self, _: &Table, _: Square, _: Square) -> i64 {
        self.bid
    }

    fn propose(&mut self, _: &Table, _: &mut Offer) {}

    fn accepts(&mut self, _: &Table, _: &Trade) -> bool {
        false
    }
}

/// The official board with one house rule. It lasts as long as the tests do.
pub(super) fn with_house_rule(name: &str) -> &'static Board<'static> {
    let rules = Box::leak(Box::new(RULES.clone()));
    rules.house.turn_on(name).unwrap();
    Box::leak(Box::new(Board::new(rules).unwrap()))
}

impl Scripted {
    pub fn with_cash(cash: &[i64]) -> Self {
        Self::on_board(&BOARD, cash)
    }

    pub fn under(house_rule: &str, cash: &[i64]) -> Self {
        Self::on_board(with_house_rule(house_rule), cash)
    }

    pub fn on_board(board: &'static Board, cash: &[i64]) -> Self {
        let table = Table::new(board, cash, LAST_ROUND);
        let game = Game::new(table, Throws::default(), ());
        Self(Banker {
            game,
            players: cash.iter().map(|_| Box::default()).collect(),
        })
    }

    pub fn player(&mut self, seat: Seat) -> &mut Puppet {
        &mut self.0.players[seat]
    }

    pub fn try_action(&mut self, seat: Seat, action: Action) -> bool {
        self.0.try_action(seat, action, &mut None)
    }

    /// Has Hat trade a square to Dog for nothing, if that is legal.
    pub fn try_gift(&mut self, square: Square) -> bool {
        let gives = Squares::from_iter([square]);
        let trade = Trade { partner: DOG, gives, ..Trade::default() };
        self.0.make(Move::Trade(&trade))
    }

    /// Makes some moves, which must all be legal.
    #[track_caller]
    pub fn make(&mut self, moves: &[Move]) {
        for &decision in moves {
            assert!(self.apply(decision), "{decision:?} in {:?}", self.phase());
        }
    }

    /// Rolls just these `faces`, and stops at the next decision.
    #[track_caller]
    pub fn throw(&mut self, faces: &[u32]) {
        self.dice.0.extend(faces);
        self.make(&[Move::Roll]);
        assert!(self.dice.0.is_empty(), "a die was not thrown");
    }

    /// Plays to the end with just these `throws`, and gives the winner.
    pub fn play(&mut self, throws: &[[u32; 2]]) -> Option<Seat> {
        self.dice.0.extend(throws.as_flattened());
        let winner = self.0.play();
        assert!(self.dice.0.is_empty(), "a throw was not used");
        winner
    }

    pub fn own(&mut self, seat: Seat, squares: &[Square], buildings: u8) {
        for &square in squares {
            self.table.set_owner(square, Some(seat));
        }
        for &square in squares {
            self.table.set_buildings(square, buildings);
        }
    }

    pub fn own_mortgaged(&mut self, seat: Seat, square: Square) {
        self.table.set_owner(square, Some(seat));
        self.table.set_mortgaged(square, true);
    }

    /// Plays a turn, which must use just these `throws`.
    pub fn turn(&mut self, seat: Seat, throws: &[[u32; 2]]) {
        self.dice.0.extend(throws.as_flattened());
        self.table.turn = seat;
        self.0.take_turn();
        assert!(self.dice.0.is_empty(), "a throw was not used");
    }

    /// Plays a turn that lands on a square by a throw of 3.
    pub fn visit(&mut self, seat: Seat, square: Square) {
        self.table.seats[seat].token.square = square.ahead(37, 40);
        self.turn(seat, &[[1, 2]]);
    }

    /// Puts the Chance card with this `number`, from 1, on top.
    pub fn stack_chance(&mut self, number: usize) {
        self.decks[0].rotate_left(number - 1);
    }

    pub fn cash(&self) -> Vec<i64> {
        self.table.seats.iter().map(|seat| seat.cash()).collect()
    }

    pub fn left(&self) -> Vec<Seat> {
        self.table.players_left().collect()
    }

    pub fn levels(&self, squares: &[Square]) -> Vec<u8> {
        squares.iter().map(|&s| self.table.deeds[s].buildings).collect()
    }
}
