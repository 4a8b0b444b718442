//! The house rule of the Speed Die.

use std::sync::LazyLock;

use super::script::*;
use crate::monopoly::Token;
use crate::monopoly::game::Board;
use crate::monopoly::game::Move::{Accept, Advance, EndTurn, PayFine};

/// The faces of the Speed Die that are not numbers.
const BUS: u32 = 4;
const MR_MONOPOLY: [u32; 2] = [5, 6];
const MR: u32 = MR_MONOPOLY[0];

static SPEED_BOARD: LazyLock<&Board> =
    LazyLock::new(|| with_house_rule("speed-die"));

/// Two players with $1,000. The first has passed Go, and stands on a square.
fn from(square: Square) -> Scripted {
    let mut game = Scripted::on_board(*SPEED_BOARD, &[1000, 1000]);
    game.table.seats[HAT].has_passed_go = true;
    game.table.seats[HAT].token.square = square;
    game
}

fn square(game: &Scripted) -> Square {
    game.table.seats[HAT].token.square
}

fn own_the_rest(game: &mut Scripted, seat: Seat) {
    let squares = game.table.deeds.keys();
    let rest = Vec::from_iter(squares.filter(|&s| game.table.is_for_sale(s)));
    game.own(seat, &rest, 0);
}

#[test]
fn everyone_starts_with_1000_more() {
    assert_eq!(SPEED_BOARD.rules.start_cash(), 2500);
}

#[test]
fn it_is_thrown_only_once_go_has_been_passed() {
    let mut game = Scripted::on_board(*SPEED_BOARD, &[0, 0]);
    game.table.seats[HAT].token.square = LUXURY_TAX;
    game.throw(&[1, 1]);
    game.throw(&[3, 4, 3]);
    assert_eq!(square(&game), JAIL);
    game.make(&[EndTurn]);
    game.throw(&[4, 6]);
}

#[test]
fn a_number_adds_to_the_move_and_makes_no_double() {
    for (number, to) in [(1, 14), (2, 15), (3, 16)] {
        let mut game = from(JAIL);
        game.throw(&[1, 2, number]);
        game.make(&[Accept]);
        assert_eq!((square(&game), game.phase()), (Square(to), Phase::End));
    }
}

#[test]
fn the_bus_moves_by_either_die_or_by_both() {
    for steps in [3, 5, 8] {
        let mut game = from(JAIL);
        game.throw(&[3, 5, BUS]);
        assert_eq!(game.moves(), [Advance(3), Advance(5), Advance(8)]);
        game.make(&[Advance(steps), Accept]);
        let to = JAIL.ahead(steps, 40);
        assert_eq!((square(&game), game.phase()), (to, Phase::End));
    }
}

#[test]
fn a_double_on_the_bus_rolls_again_unless_it_ends_in_jail() {
    for (steps, phase) in [(3, Phase::Roll), (6, Phase::End)] {
        let mut game = from(Square(24));
        game.own(HAT, &[Square(27)], 0);
        game.throw(&[3, 3, BUS]);
        game.make(&[Advance(steps)]);
        assert_eq!(game.phase(), phase);
    }
}

#[test]
fn mr_monopoly_deals_with_one_square_and_goes_on_to_land_for_sale() {
    for face in MR_MONOPOLY {
        let mut game = from(Square(34));
        game.own(DOG, &[PARK_PLACE, MEDITERRANEAN], 0);
        game.own(HAT, &[BOARDWALK], 0);
        game.throw(&[1, 2, face]);
        assert_eq!(game.phase(), Phase::Buy { square: BALTIC });
        assert_eq!(game.cash(), [1000 - 35 + 200, 1035]);
    }
}

#[test]
fn mr_monopoly_waits_for_the_first_purchase() {
    let mut game = from(Square::GO);
    game.throw(&[1, 2, MR]);
    game.make(&[Accept, Accept]);
    assert!(game.table.seats[HAT].land.iter().eq([BALTIC, READING]));
    assert_eq!((game.cash(), game.phase()), (vec![740, 1000], Phase::End));
}

#[test]
fn with_all_land_sold_mr_monopoly_goes_to_the_next_rent_if_any() {
    for (rivals_land, to, rent) in [(&[BOARDWALK][..], 39, 50), (&[], 20, 0)] {
        let mut game = from(JAIL);
        game.own_mortgaged(DOG, Square(21));
        game.own(DOG, rivals_land, 0);
        own_the_rest(&mut game, HAT);
        game.throw(&[4, 6, MR]);
        assert_eq!(square(&game), Square(to));
        assert_eq!(game.cash(), [1000 - rent, 1000 + rent]);
    }
}

#[test]
fn mr_monopoly_stops_in_jail() {
    let mut game = from(FREE_PARKING);
    game.throw(&[5, 5, MR]);
    assert_eq!((square(&game), game.phase()), (JAIL, Phase::End));
}

#[test]
fn three_alike_move_anywhere_and_end_the_turn_even_after_two_doubles() {
    for (face, doubles) in [(1, 0), (2, 1), (3, 2)] {
        let mut game = from(FREE_PARKING);
        game.table.seats[HAT].token.doubles = doubles;
        game.throw(&[face; 3]);
        assert_eq!(game.moves().len(), 39);
        game.make(&[Advance(30)]);
        assert_eq!(game.table.seats[HAT].token, Token::on(JAIL));
        assert_eq!((game.cash(), game.phase()), (vec![1200, 1000], Phase::End));
    }
}

#[test]
fn a_third_double_goes_to_jail_whatever_else_the_speed_die_shows() {
    for face in 1..=6 {
        let mut game = from(JAIL);
        own_the_rest(&mut game, HAT);
        game.throw(&[1, 1, 2]);
        game.throw(&[4, 4, BUS]);
        game.make(&[Advance(4)]);
        game.throw(&[4, 4, face]);
        assert_eq!(game.table.seats[HAT].token, SPEED_BOARD.rules.in_jail());
        assert_eq!(game.phase(), Phase::End);
    }
}

#[test]
fn it_is_not_thrown_for_a_double_in_jail_but_is_after_paying() {
    let mut game = from(JAIL);
    game.table.seats[HAT].token = SPEED_BOARD.rules.in_jail();
    game.throw(&[5, 5]);
    assert_eq!((square(&game), game.phase()), (FREE_PARKING, Phase::End));
    let mut game = from(JAIL);
    game.table.seats[HAT].token = SPEED_BOARD.rules.in_jail();
    game.make(&[PayFine]);
    game.throw(&[3, 4, 3]);
    assert_eq!(square(&game), FREE_PARKING);
}

#[test]
fn a_utility_counts_a_number_but_not_the_bus_or_mr_monopoly() {
    for (start, face, total) in [(3, 2, 9), (9, BUS, 7), (5, MR, 7)] {
        let mut game = from(Square(start));
        game.own(DOG, &[ELECTRIC], 0);
        game.throw(&[3, 4, face]);
        if face == BUS {
            game.make(&[Advance(3)]);
        }
        assert_eq!(game.cash(), [1000 - 4 * total, 1000 + 4 * total]);
    }
}
