//! Seeded games on random boards, with every event checked. Their players
//! answer at random, or are the built-in ones.

mod auditor;
mod boards;
mod holdings;
mod moves;
mod random_player;

use std::collections::BTreeSet;
use std::ops::Range;

use crate::dice::SeededDice;
use crate::monopoly::game::{
    Banker, Board, Game, Lineup, Player, Players, Random, SeatDice, Table,
};
use crate::monopoly::players::built_in::BUILT_IN;
use crate::monopoly::{RuleSet, Seat, Style};
use auditor::Auditor;
use random_player::RandomPlayer;

/// The most rounds of a game.
const ROUNDS: u64 = 30;
/// The games on each board: one for each number of players.
const SEATS: Range<usize> = 2..9;

/// Calls `play` with the random board of each seed. A few boards are refused,
/// since their cards trap a token.
fn on_random_boards(seeds: Range<u64>, mut play: impl FnMut(&Board, u64)) {
    let mut refused = 0;
    for seed in seeds.clone() {
        let text = boards::rule_set(&mut Random(SeededDice::new(seed)));
        match RuleSet::from_toml(&text) {
            Ok(rules) => play(&Board::new(&rules).unwrap(), seed),
            Err(_) => refused += 1,
        }
    }
    assert!(refused < seeds.count() / 4, "{refused} boards were refused");
}

fn opening<'a>(board: &'a Board, seats: usize) -> Table<'a> {
    Table::new(board, &vec![board.rules.start_cash(); seats], ROUNDS)
}

fn audited(table: Table, seed: u64) -> Game<SeatDice, Auditor> {
    let seats = table.seats.len();
    let auditor = Auditor::new(&table);
    Game::new(table, SeatDice::new(seed, seats as u64, seats), auditor)
}

/// Plays and checks one game. Returns the kinds of rare event that it had.
fn audit<'a>(
    table: Table<'a>,
    players: Players<'a>,
    seed: u64,
) -> BTreeSet<&'static str> {
    let mut banker = Banker { game: audited(table, seed), players };
    while !banker.game.is_over() {
        banker.take_turn();
        holdings::check_cards(&banker.game.table, &banker.game.decks);
    }
    banker.game.listener.seen
}

/// Plays and checks a game in which the `styles` take the `seats` in turn.
fn audit_styles(board: &Board, styles: &[Style], seats: usize, seed: u64) {
    let lineup = Lineup::new(board, styles.iter().collect()).unwrap();
    let table = opening(board, seats);
    let style_in = |seat: Seat| (seat.0 + seed as usize) % styles.len();
    let players = lineup.seat(&table, style_in);
    audit(table, players, seed);
}

fn style(name: &str) -> Style {
    Style::built_in(name).unwrap()
}

#[test]
fn players_who_answer_at_random_break_no_rule() {
    let mut seen = BTreeSet::new();
    on_random_boards(0..60, |board, seed| {
        for seats in SEATS {
            let player = |seat| {
                let random = Random(SeededDice::stream(!seed, seat as u64));
                Box::new(RandomPlayer { seat: Seat(seat), random })
                    as Box<dyn Player>
            };
            let players = (0..seats).map(player).collect();
            seen.extend(audit(opening(board, seats), players, seed));
        }
    });
    assert_eq!(seen, BTreeSet::from(auditor::RARE));
}

#[test]
fn any_listed_move_is_sound_and_a_copy_has_the_same_future() {
    on_random_boards(200..230, |board, seed| {
        let mut random = Random(SeededDice::new(!seed));
        let seats = SEATS.start + random.below(SEATS.len());
        let game = audited(opening(board, seats), seed);
        moves::play_at_random(game, &mut random);
    });
}

#[test]
fn the_players_who_go_by_settings_break_no_rule_on_any_board() {
    let mut styles = Vec::from(BUILT_IN.map(|(name, _)| style(name)));
    styles.retain(|style| !style.is_expert);
    on_random_boards(100..130, |board, seed| {
        for seats in SEATS {
            audit_styles(board, &styles, seats, seed);
        }
    });
}

#[test]
fn the_expert_breaks_no_rule_on_random_boards() {
    let styles = ["expert", "expert", "trader"].map(style);
    on_random_boards(300..314, |board, seed| {
        let seats = SEATS.start + seed as usize % SEATS.len();
        audit_styles(board, &styles, seats, seed);
    });
}

#[test]
fn the_expert_breaks_no_rule_on_extreme_boards() {
    let styles = ["expert", "expert", "trader"].map(style);
    for (text, seed) in boards::extremes().iter().zip(0..) {
        let rules = RuleSet::from_toml(text).unwrap();
        audit_styles(&Board::new(&rules).unwrap(), &styles, 3, seed);
    }
}
