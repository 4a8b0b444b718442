//! Mortgages, debts and bankruptcy.

use super::script::*;
use crate::monopoly::game::{Action, JailCard, Squares};

#[test]
fn interest_is_on_the_loan_and_rounds_up() {
    // Boardwalk lends $200, and Park Place $175.
    for (square, cost) in [(BOARDWALK, 220), (PARK_PLACE, 193)] {
        let mut game = Scripted::with_cash(&[cost - 1, 0]);
        game.own_mortgaged(HAT, square);
        assert!(!game.try_action(HAT, Action::Lift(square)));
        game.table.transfer(None, Some(HAT), 1);
        assert!(game.try_action(HAT, Action::Lift(square)));
        assert_eq!(game.cash(), [0, 0]);
    }
}

#[test]
fn mortgaged_land_that_is_traded_is_lifted_or_charged_at_once() {
    for (lifts, cash) in [(false, 480), (true, 280)] {
        let mut game = Scripted::with_cash(&[0, 500]);
        game.own_mortgaged(HAT, BOARDWALK);
        game.player(DOG).lifts = lifts;
        assert!(game.try_gift(BOARDWALK));
        assert_eq!(game.cash(), [0, cash]);
        assert_eq!(game.table.deeds[BOARDWALK].mortgaged, !lifts);
    }
}

#[test]
fn owing_exactly_ones_cash_is_no_bankruptcy() {
    let mut game = Scripted::with_cash(&[200, 0]);
    game.own(HAT, &[READING], 0);
    game.visit(HAT, INCOME_TAX);
    assert_eq!(game.cash(), [0, 0]);
    assert_eq!(game.left(), [HAT, DOG]);
    assert!(!game.table.deeds[READING].mortgaged);
}

/// Hat has this `cash` and two houses on each brown, and owes the $200 of one
/// house on Boardwalk. The houses raise $100, and the loans $60.
fn owing_rent_with_houses(cash: i64) -> Scripted {
    let mut game = Scripted::with_cash(&[cash, 0, 0]);
    game.own(HAT, &BROWNS, 2);
    game.own(DOG, &[PARK_PLACE, BOARDWALK], 1);
    game.visit(HAT, BOARDWALK);
    game
}

#[test]
fn houses_are_sold_and_land_mortgaged_before_anyone_is_bankrupt() {
    let game = owing_rent_with_houses(40);
    assert_eq!(game.left(), [HAT, DOG, CAR]);
    assert_eq!(game.cash(), [0, 200, 0]);
    assert_eq!(game.table.seats[HAT].mortgaged, Squares::from_iter(BROWNS));
}

#[test]
fn a_bankrupts_houses_go_to_the_bank_and_their_price_to_the_creditor() {
    let game = owing_rent_with_houses(39);
    assert_eq!(game.left(), [DOG, CAR]);
    assert_eq!(game.cash(), [0, 139, 0]);
    assert_eq!(game.levels(&BROWNS), [0, 0]);
    assert_eq!(game.table.houses, 30);
    assert_eq!(BROWNS.map(|s| game.table.deeds[s].owner()), [Some(DOG); 2]);
}

#[test]
fn a_bankruptcy_after_a_double_ends_the_turn_and_passes_it_on() {
    let mut game = Scripted::with_cash(&[199, 500, 500]);
    game.table.seats[DOG].token.square = CHANCE;
    game.table.seats[CAR].token.square = PENNSYLVANIA_RAILROAD;
    game.table.last_round = 1;
    assert_eq!(game.play(&[[2, 2], [1, 2], [2, 3]]), None);
    assert_eq!(game.left(), [DOG, CAR]);
    let squares = game.table.seats.iter().map(|seat| seat.token.square);
    assert!(squares.eq([INCOME_TAX, JAIL, FREE_PARKING]));
}

/// Hat is bankrupt to Dog, who owns Baltic Avenue and gets Boardwalk and Park
/// Place mortgaged. Their interest is $20 and $18.
fn inheriting_mortgages(cash: &[i64]) -> Scripted {
    let mut game = Scripted::with_cash(cash);
    game.own_mortgaged(HAT, PARK_PLACE);
    game.own_mortgaged(HAT, BOARDWALK);
    game.own(DOG, &BROWNS[1..], 0);
    game.player(Seat(cash.len() - 1)).bid = 10;
    game.table.seats[HAT].token.square = Square::GO;
    game.turn(HAT, &[[1, 2]]);
    game
}

#[test]
fn a_creditor_raises_the_interest_if_it_can() {
    // Baltic Avenue lends $30.
    let game = inheriting_mortgages(&[0, 8, 100]);
    assert_eq!(game.left(), [DOG, CAR]);
    assert_eq!(game.cash(), [0, 0, 100]);
}

#[test]
fn a_creditor_who_cannot_pay_the_interest_is_bankrupt_to_the_bank() {
    let game = inheriting_mortgages(&[0, 7, 100, 100]);
    assert_eq!(game.left(), [CAR, SHIP]);
    // The one bidder gets each of the three for $1, free of its mortgage.
    assert_eq!(game.cash(), [0, 0, 100, 97]);
    assert!(
        game.table.seats[SHIP].land.iter().eq([BALTIC, PARK_PLACE, BOARDWALK])
    );
    assert!(game.table.seats[SHIP].mortgaged.is_empty());
}

#[test]
fn the_last_player_left_wins_whatever_the_interest() {
    let mut game = inheriting_mortgages(&[0, 0]);
    assert_eq!(game.play(&[]), Some(DOG));
}

#[test]
fn a_bankrupts_jail_card_goes_to_the_creditor_or_under_its_deck() {
    for (square, holders) in [(BOARDWALK, vec![DOG]), (INCOME_TAX, vec![])] {
        let mut game = Scripted::with_cash(&[0, 0, 0]);
        game.own(DOG, &[BOARDWALK], 0);
        game.stack_chance(11);
        game.visit(HAT, CHANCE);
        let card = JailCard { deck: 0, index: 10, holder: HAT };
        assert_eq!(game.table.jail_cards, [card]);
        game.visit(HAT, square);
        let cards = game.table.jail_cards.iter();
        assert_eq!(Vec::from_iter(cards.map(|card| card.holder)), holders);
        assert_eq!(game.decks[0].back() == Some(&10), holders.is_empty());
    }
}

#[test]
fn a_card_that_pays_everyone_settles_in_seat_order_from_the_drawer() {
    let mut game = Scripted::with_cash(&[0, 70, 0, 0]);
    game.stack_chance(15);
    game.visit(DOG, CHANCE);
    assert_eq!(game.cash(), [0, 0, 50, 20]);
    assert_eq!(game.left(), [HAT, CAR, SHIP]);
}

#[test]
fn a_hotel_is_worth_five_houses_to_a_debtor() {
    // Ten buildings raise $250, and so cover the tax with no mortgage.
    let mut game = Scripted::with_cash(&[0, 0]);
    game.own(HAT, &BROWNS, HOTEL);
    assert_eq!(game.table.can_raise(HAT), 310);
    game.visit(HAT, INCOME_TAX);
    assert_eq!(game.levels(&BROWNS), [1, 1]);
    assert_eq!(game.cash(), [0, 0]);
}
