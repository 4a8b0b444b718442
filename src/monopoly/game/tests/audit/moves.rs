//! A game driven by its own list of legal moves, beside a copy of itself.

use super::auditor::Auditor;
use super::holdings;
use crate::monopoly::game::{Action, Game, Move, Phase, Random, SeatDice};
use crate::monopoly::{Seat, Square};

type Audited<'a> = Game<'a, SeatDice, Auditor>;

/// Plays to the end by moves picked from `Game::moves`. A copy, taken anew
/// now and then, gets the same moves, but not the illegal ones tried between.
pub(super) fn play_at_random(mut game: Audited, random: &mut Random) {
    let mut copy = game.clone();
    while !game.is_over() {
        if random.one_in(50) {
            copy = game.clone();
        }
        let legal = game.moves();
        let other = any_move(&game, random);
        assert!(legal.contains(&other) || !game.apply(other), "{other:?}");
        assert_same(&game, &copy);
        let decision = match game.phase() {
            Phase::Bid { seat, .. } => {
                let most = game.table.can_raise(seat) as usize;
                Move::Bid(random.below(most + 1) as i64)
            }
            _ if random.one_in(2) => legal[0],
            _ => random.pick(&legal),
        };
        assert!(game.apply(decision) && copy.apply(decision), "{decision:?}");
    }
    assert_same(&game, &copy);
    assert!(game.moves().is_empty());
    holdings::check_cards(&game.table, &game.decks);
}

/// A move that `Game::moves` lists if it is legal.
fn any_move(game: &Audited, random: &mut Random) -> Move<'static> {
    let seat = Seat(random.below(game.table.seats.len() + 1));
    let square = random.below(game.table.deeds.len() + 1);
    let kinds = [Action::Build, Action::Sell, Action::Mortgage, Action::Lift];
    let action = random.pick(&kinds)(Square(square));
    random.pick(&[
        Move::Roll,
        Move::EndTurn,
        Move::PayFine,
        Move::UseCard,
        Move::Accept,
        Move::Decline,
        Move::Advance(square),
        Move::Bid(-1),
        Move::Bid(0),
        Move::Bid(i64::MAX),
        Move::Deal(seat, action),
        Move::AuctionBuilding(&[None; _]),
    ])
}

fn assert_same(game: &Audited, copy: &Audited) {
    let position = |game: &Audited| {
        let table = &game.table;
        let seats = table.seats.iter();
        let deeds = table.deeds.iter();
        (
            (game.phase(), table.turn, table.round, table.jackpot),
            Vec::from_iter(seats.map(|s| (s.cash(), s.token, s.is_out))),
            Vec::from_iter(
                deeds.map(|d| (d.owner(), d.buildings, d.mortgaged)),
            ),
        )
    };
    assert_eq!(position(game), position(copy));
    assert_eq!(game.decks, copy.decks);
    assert_eq!(game.table.jail_cards, copy.table.jail_cards);
}
