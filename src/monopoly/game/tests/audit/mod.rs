//! Seeded games on random boards, with every event checked. Their players
//! answer at random, or are the built-in ones.

mod auditor;
mod boards;
mod holdings;
mod wild;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use crate::dice::SeededDice;
use crate::monopoly::RuleSet;
use crate::monopoly::game::{Board, Bot, Game, Player, SeatDice, Table};
use crate::monopoly::players::{self, built_in::BUILT_IN};
use auditor::Auditor;
use wild::Wild;

/// The most rounds of a game.
const ROUNDS: u64 = 30;
/// The games on each board: one for each number of players.
const SEATS: Range<usize> = 2..9;

/// Seeded choices.
struct Luck(SeededDice);

impl Luck {
    /// A number below `bound`.
    fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound as u32) as usize
    }

    /// True once in so many `times`.
    fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// One of some `items`.
    fn pick<Item: Copy>(&mut self, items: &[Item]) -> Item {
        items[self.below(items.len())]
    }
}

/// Calls `play` with the random board of each seed. A few boards are refused,
/// since their cards trap a token.
fn on_random_boards(seeds: Range<u64>, mut play: impl FnMut(&Board, u64)) {
    let mut refused = 0;
    for seed in seeds.clone() {
        let text = boards::rule_set(&mut Luck(SeededDice::new(seed)));
        match RuleSet::from_toml(&text) {
            Ok(rules) => play(&Board::new(&rules).unwrap(), seed),
            Err(_) => refused += 1,
        }
    }
    assert!(refused < seeds.count() / 4, "{refused} boards were refused");
}

/// Plays and checks one game. Gives the kinds of rare event that it had.
fn audit(
    board: &Board,
    players: Vec<impl Player>,
    seed: u64,
) -> BTreeSet<&'static str> {
    let seats = players.len();
    let table = Table::new(board, &vec![board.rules.amounts.start_cash; seats]);
    let auditor = Auditor::new(&table);
    let dice = SeatDice::new(seed, seats as u64, seats);
    let mut game = Game::new(table, players, dice, auditor);
    for round in 1..=ROUNDS {
        let outcome = game.play(0, round);
        holdings::check_cards(&game.table, &game.decks);
        if let Some(winner) = outcome.winner {
            assert!(game.table.players_left().eq([winner]));
            break;
        }
    }
    game.listener.seen
}

#[test]
fn players_who_answer_at_random_break_no_rule() {
    let mut seen = BTreeSet::new();
    on_random_boards(0..60, |board, seed| {
        for seats in SEATS {
            let wild =
                |seat| Wild(Luck(SeededDice::stream(!seed, seat as u64)));
            seen.extend(audit(board, (0..seats).map(wild).collect(), seed));
        }
    });
    assert_eq!(seen, BTreeSet::from(auditor::RARE));
}

#[test]
fn the_built_in_players_break_no_rule_on_any_board() {
    let styles =
        BUILT_IN.map(|(name, _)| players::load(Path::new(name)).unwrap());
    on_random_boards(100..130, |board, seed| {
        for seats in SEATS {
            let bots = styles.iter().cycle().skip(seed as usize).take(seats);
            audit(
                board,
                bots.map(|style| Bot::new(style, board)).collect(),
                seed,
            );
        }
    });
}
