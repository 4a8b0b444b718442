//! Games on the official board whose dice and players do as a test says.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crate::monopoly::RuleSet;
use crate::monopoly::game::{
    Action, Board, Building, Demand, Game, GameDice, JailChoice, Player, Table,
    Trade,
};

pub(super) const BROWNS: [usize; 2] = [1, 3];
pub(super) const INCOME_TAX: usize = 4;
pub(super) const READING: usize = 5;
pub(super) const CHANCE: usize = 7;
pub(super) const JAIL: usize = 10;
pub(super) const ELECTRIC: usize = 12;
pub(super) const ORANGES: [usize; 3] = [16, 18, 19];
pub(super) const FREE_PARKING: usize = 20;
pub(super) const PARK_PLACE: usize = 37;
pub(super) const BOARDWALK: usize = 39;

static RULES: LazyLock<RuleSet> =
    LazyLock::new(|| RuleSet::built_in("official").unwrap());
pub(super) static BOARD: LazyLock<Board> =
    LazyLock::new(|| Board::new(&RULES).unwrap());

/// A game that follows a script.
pub(super) type Scripted<'a> = Game<'a, Puppet, Throws, ()>;

/// The throws to come. The decks stay in the order of their lists.
#[derive(Default)]
pub(super) struct Throws(pub VecDeque<[u32; 2]>);

impl GameDice for Throws {
    fn throw(&mut self, _: usize, _: u32, faces: &mut [u32]) {
        faces.copy_from_slice(&self.0.pop_front().expect("a throw too many"));
    }

    fn draw(&mut self, _: usize) -> usize {
        0
    }
}

/// A player who does nothing but what is set here.
#[derive(Clone, Default)]
pub(super) struct Puppet {
    pub bid: i64,
    pub lifts: bool,
    pub demand: Option<Demand>,
}

impl Player for Puppet {
    fn buys(&mut self, _: &Table, _: usize, _: usize) -> bool {
        false
    }

    fn bid(&mut self, _: &Table, _: usize, _: usize) -> i64 {
        self.bid
    }

    fn jail_choice(&mut self, _: &Table, _: usize) -> JailChoice {
        JailChoice::Throw
    }

    fn next_action(&mut self, _: &Table, _: usize) -> Option<Action> {
        None
    }

    fn raise_cash(&mut self, _: &Table, _: usize) -> Option<Action> {
        None
    }

    fn lifts_at_once(&mut self, _: &Table, _: usize, _: usize) -> bool {
        self.lifts
    }

    fn demand(&mut self, _: &Table, _: usize, _: Building) -> Option<Demand> {
        self.demand
    }

    fn propose(&mut self, _: &Table, _: usize, _: &mut Vec<Trade>) {}

    fn name_price(&mut self, _: &Table, _: &Trade) -> Option<i64> {
        None
    }

    fn accepts(&mut self, _: &Table, _: &Trade) -> bool {
        false
    }
}

/// The official rules, with one house rule.
pub(super) fn with_house_rule(name: &str) -> RuleSet {
    let mut rules = RULES.clone();
    rules.house.turn_on(name).unwrap();
    rules
}

impl<'a> Scripted<'a> {
    /// An official game with a seat for each amount of `cash`.
    pub(super) fn with_cash(cash: &[i64]) -> Self {
        Self::on_board(&BOARD, cash)
    }

    /// The same, on any board.
    pub(super) fn on_board(board: &'a Board<'a>, cash: &[i64]) -> Self {
        let players = vec![Puppet::default(); cash.len()];
        Self::new(Table::new(board, cash), players, Throws::default(), ())
    }

    /// Gives a seat some `squares`, with so many `buildings` on each.
    pub(super) fn own(
        &mut self,
        seat: usize,
        squares: &[usize],
        buildings: u8,
    ) {
        for &square in squares {
            self.table.set_owner(square, Some(seat));
        }
        for &square in squares {
            self.table.set_buildings(square, buildings);
        }
    }

    /// Gives a seat a square that is mortgaged.
    pub(super) fn own_mortgaged(&mut self, seat: usize, square: usize) {
        self.table.set_owner(square, Some(seat));
        self.table.set_mortgaged(square, true);
    }

    /// Plays a turn, which must use just these `throws`.
    pub(super) fn turn(&mut self, seat: usize, throws: &[[u32; 2]]) {
        self.dice.0.extend(throws);
        self.take_turn(seat);
        assert!(self.dice.0.is_empty(), "a throw was not used");
    }

    /// Plays a turn that lands on a square by a throw of 3.
    pub(super) fn visit(&mut self, seat: usize, square: usize) {
        self.table.seats[seat].token.square = (square + 37) % 40;
        self.turn(seat, &[[1, 2]]);
    }

    /// Puts the Chance card with this `number`, from 1, on top.
    pub(super) fn stack_chance(&mut self, number: usize) {
        self.decks[0].rotate_left(number - 1);
    }

    /// Each seat's cash.
    pub(super) fn cash(&self) -> Vec<i64> {
        self.table.seats.iter().map(|seat| seat.cash).collect()
    }

    /// The seats that are still in.
    pub(super) fn left(&self) -> Vec<usize> {
        self.table.players_left().collect()
    }

    /// The buildings on some squares.
    pub(super) fn levels(&self, squares: &[usize]) -> Vec<u8> {
        squares.iter().map(|&s| self.table.deeds[s].buildings).collect()
    }
}
