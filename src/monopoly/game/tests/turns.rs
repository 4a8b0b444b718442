//! Rent and Jail, a turn at a time.

use super::script::*;

#[test]
fn mortgaged_land_earns_nothing_but_counts_toward_its_group() {
    let mut game = Scripted::with_cash(&[500, 0]);
    game.own(DOG, &[BOARDWALK, PENNSYLVANIA_RAILROAD], 0);
    game.own_mortgaged(DOG, PARK_PLACE);
    game.own_mortgaged(DOG, READING);
    for (square, total) in
        [(PARK_PLACE, 0), (BOARDWALK, 100), (PENNSYLVANIA_RAILROAD, 150)]
    {
        game.visit(HAT, square);
        assert_eq!(game.cash(), [500 - total, total]);
    }
}

#[test]
fn the_utility_card_charges_ten_times_a_fresh_throw() {
    let mut game = Scripted::with_cash(&[500, 0]);
    game.own(DOG, &[ELECTRIC], 0);
    game.stack_chance(8);
    // The fresh throw is a double, which earns no roll.
    game.turn(HAT, &[[3, 4], [6, 6]]);
    assert_eq!(game.cash(), [380, 120]);
}

#[test]
fn the_third_miss_in_jail_pays_and_moves_by_that_throw() {
    let mut game = Scripted::with_cash(&[500, 0]);
    game.visit(HAT, GO_TO_JAIL);
    for cash in [500, 500, 450] {
        assert_eq!(game.table.seats[HAT].token.square, JAIL);
        game.turn(HAT, &[[4, 6]]);
        assert_eq!(game.cash(), [cash, 0]);
    }
    assert_eq!(game.table.seats[HAT].token.square, FREE_PARKING);
}

#[test]
fn a_double_from_jail_rolls_again_only_after_paying() {
    let mut game = Scripted::with_cash(&[500, 500]);
    game.visit(HAT, GO_TO_JAIL);
    game.turn(HAT, &[[5, 5]]);
    game.visit(DOG, GO_TO_JAIL);
    game.player(DOG).pays_fine = true;
    game.turn(DOG, &[[5, 5], [1, 2]]);
    assert_eq!(game.cash(), [500, 450]);
}
