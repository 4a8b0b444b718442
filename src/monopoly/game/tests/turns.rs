//! Rent, Jail and the house rules, a turn at a time.

use super::script::*;
use crate::monopoly::game::{Board, JailChoice};

#[test]
fn mortgaged_land_earns_nothing_but_counts_toward_its_group() {
    let mut game = Scripted::with_cash(&[500, 0]);
    game.own(1, &[BOARDWALK, 15], 0);
    game.own_mortgaged(1, PARK_PLACE);
    game.own_mortgaged(1, READING);
    for (square, total) in [(PARK_PLACE, 0), (BOARDWALK, 100), (15, 150)] {
        game.visit(0, square);
        assert_eq!(game.cash(), [500 - total, total]);
    }
}

#[test]
fn the_utility_card_charges_ten_times_a_fresh_throw() {
    let mut game = Scripted::with_cash(&[500, 0]);
    game.own(1, &[ELECTRIC], 0);
    game.stack_chance(8);
    // The fresh throw is a double, which earns no roll.
    game.turn(0, &[[3, 4], [6, 6]]);
    assert_eq!(game.cash(), [380, 120]);
}

#[test]
fn the_third_miss_in_jail_pays_and_moves_by_that_throw() {
    let mut game = Scripted::with_cash(&[500, 0]);
    game.visit(0, 30);
    for cash in [500, 500, 450] {
        assert_eq!(game.table.seats[0].token.square, JAIL);
        game.turn(0, &[[4, 6]]);
        assert_eq!(game.cash(), [cash, 0]);
    }
    assert_eq!(game.table.seats[0].token.square, FREE_PARKING);
}

#[test]
fn a_double_from_jail_rolls_again_only_after_paying() {
    let mut game = Scripted::with_cash(&[500, 500]);
    game.visit(0, 30);
    game.turn(0, &[[5, 5]]);
    game.visit(1, 30);
    game.forced_jail_choice = Some(JailChoice::Pay);
    game.turn(1, &[[5, 5], [1, 2]]);
    assert_eq!(game.cash(), [500, 450]);
}

#[test]
fn the_jackpot_is_paid_once() {
    let rules = with_house_rule("jackpot");
    let board = Board::new(&rules).unwrap();
    let mut game = Scripted::on_board(&board, &[500, 0]);
    game.visit(0, INCOME_TAX);
    game.visit(1, FREE_PARKING);
    game.visit(0, FREE_PARKING);
    assert_eq!(game.cash(), [300, 200]);
}

#[test]
fn double_go_is_for_landing_on_it() {
    let rules = with_house_rule("double-go");
    let board = Board::new(&rules).unwrap();
    let mut game = Scripted::on_board(&board, &[0, 0]);
    game.visit(0, 0);
    game.visit(1, 1);
    assert_eq!(game.cash(), [400, 200]);
}

#[test]
fn a_landlord_in_jail_collects_unless_a_house_rule_forbids() {
    for (house_rule, rent) in [("no-trades", 50), ("no-rent-in-jail", 0)] {
        let rules = with_house_rule(house_rule);
        let board = Board::new(&rules).unwrap();
        let mut game = Scripted::on_board(&board, &[50, 0]);
        game.own(1, &[BOARDWALK], 0);
        game.visit(1, 30);
        game.visit(0, BOARDWALK);
        assert_eq!(game.cash(), [50 - rent, rent]);
    }
}
