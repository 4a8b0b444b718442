//! Who wins land and scarce buildings, and at what price.

use super::script::*;
use crate::monopoly::game::{Action, Demand, Game, Move, SeatDice, Table};

#[test]
fn the_highest_limit_pays_a_dollar_more_than_the_second() {
    // The lander bids too, and no limit counts beyond its player's means.
    for (bids, cash) in [
        ([300, 120, 0], [379, 500, 100]),
        ([0, 50, 0], [500, 499, 100]),
        ([0, 150, 9000], [500, 399, 100]),
        ([0, -5, 0], [500, 500, 100]),
    ] {
        let mut game = Scripted::with_cash(&[500, 500, 100]);
        for (seat, bid) in [HAT, DOG, CAR].into_iter().zip(bids) {
            game.player(seat).bid = bid;
        }
        game.visit(HAT, BOARDWALK);
        assert_eq!(game.cash(), cash);
        let buyer = (0..2).find(|&seat| cash[seat] < 500).map(Seat);
        assert_eq!(game.table.deeds[BOARDWALK].owner(), buyer);
    }
}

#[test]
fn tied_bids_are_drawn_by_lot() {
    let mut wins = [0; 4];
    for number in 0..900 {
        let table = Table::new(&BOARD, &[100; 4], LAST_ROUND);
        let mut game = Game::new(table, SeatDice::new(1, number, 4), ());
        game.open_auction(BOARDWALK);
        for limit in [80, 79, 80, 80] {
            assert!(game.apply(Move::Bid(limit)));
        }
        let winner = game.table.deeds[BOARDWALK].owner().unwrap();
        assert_eq!(game.table.seats[winner].cash(), 20);
        wins[winner.0] += 1;
    }
    // Each of the three expects 300, with a standard deviation of 14.
    assert_eq!(wins[1], 0);
    assert!(
        [0, 2, 3].iter().all(|&s| (250..350).contains(&wins[s])),
        "{wins:?}"
    );
}

#[test]
fn a_house_is_auctioned_only_when_more_are_wanted_than_the_bank_has() {
    // A brown house costs $50, and an orange one $100.
    for (stock, own_limit, cash, levels) in [
        (3, 50, [450, 500], [1, 0]),
        (2, 50, [500, 400], [0, 1]),
        (2, 120, [500, 379], [0, 1]),
        (2, 200, [349, 500], [1, 0]),
    ] {
        let mut game = Scripted::with_cash(&[500, 500]);
        game.own(HAT, &BROWNS, 0);
        game.own(DOG, &ORANGES, 0);
        game.table.houses = stock;
        game.player(HAT).demand =
            Some(Demand { count: 1, square: MEDITERRANEAN });
        game.player(HAT).bid = own_limit;
        game.player(DOG).demand = Some(Demand { count: 2, square: ORANGES[0] });
        game.player(DOG).bid = 150;
        assert!(game.try_action(HAT, Action::Build(MEDITERRANEAN)));
        assert_eq!(game.cash(), cash);
        assert_eq!(game.levels(&[MEDITERRANEAN, ORANGES[0]]), levels);
    }
}
