//! The house rules, but for the Speed Die.

use super::script::*;
use crate::monopoly::game::{Game, Move, SeatDice, Table};

#[test]
fn the_jackpot_is_paid_once() {
    let mut game = Scripted::under("jackpot", &[500, 0]);
    game.visit(HAT, INCOME_TAX);
    game.visit(DOG, FREE_PARKING);
    game.visit(HAT, FREE_PARKING);
    assert_eq!(game.cash(), [300, 200]);
}

#[test]
fn double_go_is_for_landing_on_it() {
    let mut game = Scripted::under("double-go", &[0, 0]);
    game.visit(HAT, Square::GO);
    game.visit(DOG, MEDITERRANEAN);
    assert_eq!(game.cash(), [400, 200]);
}

#[test]
fn a_landlord_in_jail_collects_unless_a_house_rule_forbids() {
    for (house_rule, rent) in [("no-trades", 50), ("no-rent-in-jail", 0)] {
        let mut game = Scripted::under(house_rule, &[50, 0]);
        game.own(DOG, &[BOARDWALK], 0);
        game.visit(DOG, GO_TO_JAIL);
        game.visit(HAT, BOARDWALK);
        assert_eq!(game.cash(), [50 - rent, rent]);
    }
}

#[test]
fn the_bank_puts_500_in_the_jackpot_at_the_start_and_after_each_win() {
    let mut game = Scripted::under("jackpot-500", &[200, 0]);
    game.visit(HAT, INCOME_TAX);
    game.visit(DOG, FREE_PARKING);
    assert_eq!(game.cash(), [0, 700]);
    game.visit(HAT, FREE_PARKING);
    assert_eq!(game.cash(), [500, 700]);
    assert_eq!(game.table.jackpot, 500);
}

#[test]
fn income_tax_is_the_less_of_200_and_a_tenth_of_worth() {
    let board = with_house_rule("percent-tax");
    // The browns cost $120, their four houses $200, and mortgaged Boardwalk
    // counts $200. So the land is worth $520.
    for (cash, tax) in [(480, 100), (489, 100), (1470, 199), (5000, 200)] {
        let mut game = Scripted::on_board(board, &[cash, 0]);
        game.own(HAT, &BROWNS, 2);
        game.own_mortgaged(HAT, BOARDWALK);
        game.visit(HAT, INCOME_TAX);
        assert_eq!(game.cash(), [cash - tax, 0]);
    }
}

#[test]
fn the_percent_counts_the_salary_just_paid_and_spares_luxury_tax() {
    let mut game = Scripted::under("percent-tax", &[300, 300]);
    game.table.seats[HAT].token.square = BOARDWALK;
    game.turn(HAT, &[[2, 3]]);
    game.visit(DOG, LUXURY_TAX);
    assert_eq!(game.cash(), [450, 200]);
}

#[test]
fn the_greatest_worth_wins_at_the_round_limit() {
    // The browns with hotels are $620, and mortgaged Boardwalk is $200.
    for (house_rule, cash, winner) in [
        ("richest-wins", 819, Some(DOG)),
        ("richest-wins", 821, Some(HAT)),
        ("no-trades", 821, None),
    ] {
        let mut game = Scripted::under(house_rule, &[cash, 0]);
        game.own(DOG, &BROWNS, HOTEL);
        game.own_mortgaged(DOG, BOARDWALK);
        game.table.last_round = 2;
        assert_eq!(game.play(&[[4, 6]; 4]), winner);
    }
}

#[test]
fn a_tie_for_the_greatest_worth_is_drawn_by_lot() {
    let board = with_house_rule("richest-wins");
    let mut wins = [0; 3];
    for number in 0..400 {
        let table = Table::new(board, &[100, 99, 100], 1);
        let mut game = Game::new(table, SeatDice::new(1, number, 3), ());
        game.table.turn = CAR;
        game.may_roll = false;
        assert!(game.apply(Move::EndTurn));
        wins[game.winner().unwrap().0] += 1;
    }
    // Each of the two expects 200, with a standard deviation of 10.
    assert_eq!(wins[1], 0);
    assert!((165..235).contains(&wins[0]), "{wins:?}");
}
