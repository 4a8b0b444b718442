//! Where buildings may stand, and what the bank's stock does to them.

use super::script::*;
use crate::monopoly::game::Action::{Build, Mortgage, Sell};

#[test]
fn a_hotel_is_not_taken_for_no_houses() {
    let mut game = Scripted::with_cash(&[1000, 2500]);
    game.own(HAT, &[PARK_PLACE, BOARDWALK], HOTEL);
    assert!(!game.try_action(HAT, Mortgage(BOARDWALK)));
    assert!(!game.try_action(HAT, Build(BOARDWALK)));
    assert!(!game.try_gift(BOARDWALK));
    game.visit(DOG, BOARDWALK);
    assert_eq!(game.cash(), [3000, 500]);
}

#[test]
fn repairs_charge_for_a_hotel_and_not_for_its_houses() {
    let mut game = Scripted::with_cash(&[1000, 0]);
    game.own(HAT, &ORANGES, 4);
    game.table.set_buildings(ORANGES[2], HOTEL);
    game.stack_chance(16);
    game.visit(HAT, CHANCE);
    assert_eq!(game.cash(), [1000 - 8 * 25 - 100, 0]);
}

#[test]
fn railroads_and_utilities_take_no_houses() {
    let mut game = Scripted::with_cash(&[5000, 0]);
    game.own(HAT, &[5, 15, 25, 35].map(Square), 0);
    game.own(HAT, &[ELECTRIC, Square(28)], 0);
    assert!(!game.try_action(HAT, Build(READING)));
    assert!(!game.try_action(HAT, Build(ELECTRIC)));
}

#[test]
fn building_needs_the_whole_group_free_of_mortgages() {
    let mut game = Scripted::with_cash(&[5000, 0]);
    game.own(HAT, &ORANGES[..2], 0);
    assert!(!game.try_action(HAT, Build(ORANGES[0])));
    game.own_mortgaged(HAT, ORANGES[2]);
    assert!(!game.try_action(HAT, Build(ORANGES[0])));
    game.table.set_mortgaged(ORANGES[2], false);
    assert!(game.try_action(HAT, Build(ORANGES[0])));
}

#[test]
fn building_and_selling_are_even_and_a_hotel_frees_four_houses() {
    let mut game = Scripted::with_cash(&[100, 0]);
    game.own(HAT, &BROWNS, 4);
    game.table.set_buildings(MEDITERRANEAN, 3);
    assert!(!game.try_action(HAT, Build(BALTIC)));
    assert!(!game.try_action(HAT, Sell(MEDITERRANEAN)));
    assert!(game.try_action(HAT, Build(MEDITERRANEAN)));
    assert!(game.try_action(HAT, Build(BALTIC)));
    assert_eq!([game.table.houses, game.table.hotels], [28, 11]);
    assert_eq!(game.cash(), [0, 0]);
}

#[test]
fn no_hotel_is_reached_without_the_houses_before_it() {
    let mut game = Scripted::with_cash(&[5000, 0]);
    game.own(HAT, &BROWNS, 3);
    game.table.houses = 0;
    assert!(!game.try_action(HAT, Build(MEDITERRANEAN)));
}

#[test]
fn a_hotel_sold_in_a_shortage_brings_its_group_down() {
    // Three hotels are 15 buildings, and each that goes raises $50.
    for (stock, levels, cash) in [
        (4, [4, 5, 5], 50),
        (3, [1, 1, 1], 600),
        (2, [0, 1, 1], 650),
        (0, [0, 0, 0], 750),
    ] {
        let mut game = Scripted::with_cash(&[0, 0]);
        game.own(HAT, &ORANGES, HOTEL);
        game.table.houses = stock;
        assert!(game.try_action(HAT, Sell(ORANGES[0])));
        assert_eq!(game.levels(&ORANGES), levels);
        assert_eq!(game.cash(), [cash, 0]);
        assert_eq!(game.table.houses, 0);
    }
}
