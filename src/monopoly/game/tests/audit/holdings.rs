//! What must be true of the land, the buildings and the cards between moves.

use std::collections::VecDeque;

use crate::monopoly::game::{HOTEL, Squares, Table};
use crate::monopoly::rules::{CardMoney, Rent, SquareKind};
use crate::monopoly::{Seat, Square};

/// Checks the land and the buildings, given the bank's `stock` of houses and
/// hotels at the start.
pub(super) fn check(table: &Table, stock: [i64; 2]) {
    assert!(table.houses >= 0 && table.hotels >= 0);
    let mut houses = table.houses;
    let mut hotels = table.hotels;
    for (square, deed) in table.deeds.iter_enumerated() {
        match deed.buildings {
            HOTEL => hotels += 1,
            count => houses += i64::from(count),
        }
        if deed.owner().is_some() {
            check_property(table, square);
        } else {
            assert!(deed.buildings == 0 && !deed.mortgaged);
        }
    }
    assert_eq!([houses, hotels], stock, "buildings and stock do not add up");
    for seat in table.seats.keys() {
        check_seat(table, seat);
    }
}

/// Checks an owned square's buildings and rent against its group.
fn check_property(table: &Table, square: Square) {
    let rules = table.board.rules;
    let deed = &table.deeds[square];
    let printed = &rules.squares[square];
    let members = &table.board.group_of(square).squares;
    let group = || members.iter().map(|&member| &table.deeds[member]);
    let held = group().filter(|other| other.owner() == deed.owner()).count();
    let is_whole = held == members.len();
    if deed.buildings > 0 {
        assert!(printed.kind == SquareKind::Street && is_whole);
        assert!(group().all(|other| !other.mortgaged));
        assert!(group().all(|other| other.buildings + 1 >= deed.buildings));
    }
    let rent = match printed.kind {
        _ if deed.mortgaged => 0,
        SquareKind::Utility => 7 * printed.rents[held - 1],
        SquareKind::Railroad => printed.rents[held - 1],
        _ if is_whole && deed.buildings == 0 => 2 * printed.rents[0],
        _ => printed.rents[usize::from(deed.buildings)],
    };
    assert_eq!(table.rent_due(square, Rent::Usual, 7), rent);
}

/// Checks a seat's running figures against the deeds, and that a bankrupt
/// holds nothing.
fn check_seat(table: &Table, seat: Seat) {
    let player = &table.seats[seat];
    let deeds = &table.deeds;
    let land: Squares =
        deeds.keys().filter(|&s| deeds[s].owner() == Some(seat)).collect();
    assert_eq!(player.land, land);
    let mortgaged = land.iter().filter(|&square| deeds[square].mortgaged);
    assert_eq!(player.mortgaged, mortgaged.collect());
    let buildings =
        land.iter().map(|square| i64::from(deeds[square].buildings));
    assert_eq!(player.buildings, buildings.sum::<i64>());
    let rent =
        |square| table.rent_due(square, Rent::Usual, table.board.usual_throw);
    assert_eq!(player.top_rent, land.iter().map(rent).max().unwrap_or(0));
    let rivals = table.rivals(seat).map(|rival| table.seats[rival].top_rent);
    assert_eq!(table.highest_rent_for(seat), rivals.max().unwrap_or(0));
    let is_spare = |&square: &Square| {
        let figures = table.board.group_of(square);
        let is_whole = figures.set.without(land).is_empty();
        !(deeds[square].mortgaged || figures.has_streets && is_whole)
    };
    let loans = land.iter().filter(is_spare).map(|s| table.board.land[s].loan);
    assert_eq!(player.spare_loans, loans.sum::<i64>());
    if player.is_out {
        assert!(player.cash() == 0 && land.is_empty());
        assert!(table.jail_cards.iter().all(|card| card.holder != seat));
    }
}

/// Checks that each card is in one place: its deck, or for a jail card a hand.
pub(super) fn check_cards(table: &Table, decks: &[VecDeque<u8>]) {
    for (deck, number) in table.board.rules.decks.iter().zip(0..) {
        let mut indices = Vec::from(decks[usize::from(number)].clone());
        for card in table.jail_cards.iter().filter(|card| card.deck == number) {
            let printed = deck.cards[usize::from(card.index)];
            assert_eq!(printed.money, CardMoney::JailCard);
            indices.push(card.index);
        }
        indices.sort_unstable();
        assert!(indices.into_iter().eq(0..deck.cards.len() as u8));
    }
}
