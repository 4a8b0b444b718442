//! Mortgaging and building at any time: to buy, to bid, to leave Jail and
//! before the roll.

use super::script::*;
use crate::monopoly::game::Action::{Build, Lift, Mortgage};
use crate::monopoly::game::Move::{Accept, Bid, Deal, Decline, PayFine, Roll};

#[test]
fn land_may_be_bought_with_a_mortgage() {
    // Reading Railroad costs $200, and Park Place lends $175.
    for (cash, can_buy) in [(24, false), (25, true)] {
        let mut game = Scripted::with_cash(&[cash, 0]);
        game.own(HAT, &[PARK_PLACE], 0);
        game.throw(&[2, 3]);
        assert_eq!(game.apply(Accept), can_buy);
        assert_eq!(game.apply(Deal(HAT, Mortgage(PARK_PLACE))), can_buy);
        assert_eq!(game.table.deeds[READING].owner().is_some(), can_buy);
        assert_eq!(game.cash(), [cash % 25, 0]);
    }
}

#[test]
fn a_bid_may_count_on_a_mortgage() {
    let mut game = Scripted::with_cash(&[500, 10]);
    game.own(DOG, &[BOARDWALK], 0);
    game.throw(&[2, 3]);
    game.make(&[Decline, Bid(150)]);
    assert!(!game.apply(Bid(211)));
    game.make(&[Bid(210)]);
    assert_eq!(game.moves(), [Deal(DOG, Mortgage(BOARDWALK))]);
    game.make(&[Deal(DOG, Mortgage(BOARDWALK))]);
    assert_eq!(game.cash(), [500, 210 - 151]);
    assert_eq!(game.table.deeds[READING].owner(), Some(DOG));
    assert_eq!(game.phase(), Phase::End);
}

#[test]
fn the_fine_may_be_raised_by_a_mortgage() {
    let mut game = Scripted::with_cash(&[49, 0]);
    game.table.seats[HAT].token = game.table.board.rules.in_jail();
    assert!(!game.apply(PayFine));
    game.own(HAT, &[READING], 0);
    game.make(&[PayFine]);
    assert!(!game.allows(Roll));
    game.make(&[Deal(HAT, Mortgage(READING))]);
    assert_eq!(game.cash(), [99, 0]);
    game.throw(&[4, 6]);
    assert_eq!(game.table.seats[HAT].token.square, FREE_PARKING);
}

#[test]
fn the_fine_may_not_be_paid_before_the_third_roll() {
    let mut game = Scripted::with_cash(&[500, 0]);
    game.visit(HAT, GO_TO_JAIL);
    for may_pay in [true, true, false] {
        game.table.turn = HAT;
        assert_eq!(game.allows(PayFine), may_pay);
        // A player who asks to pay on the third turn still throws first.
        game.player(HAT).pays_fine = !may_pay;
        game.turn(HAT, &[if may_pay { [1, 2] } else { [5, 5] }]);
    }
    assert_eq!(game.cash(), [500, 0]);
    assert_eq!(game.table.seats[HAT].token.square, FREE_PARKING);
}

#[test]
fn anyone_may_mortgage_and_build_before_the_roll() {
    let mut game = Scripted::with_cash(&[100, 0]);
    game.own(DOG, &BROWNS, 0);
    game.own(DOG, &[READING], 0);
    game.own_mortgaged(HAT, ELECTRIC);
    game.make(&[Deal(DOG, Mortgage(READING)), Deal(DOG, Build(BALTIC))]);
    game.make(&[Deal(HAT, Lift(ELECTRIC))]);
    assert_eq!(game.cash(), [17, 50]);
    // One house on Baltic Avenue charges $20.
    game.throw(&[1, 2]);
    assert!(!game.apply(Deal(DOG, Build(MEDITERRANEAN))));
    game.make(&[Deal(HAT, Mortgage(ELECTRIC))]);
    assert_eq!(game.cash(), [17 + 75 - 20, 70]);
}
