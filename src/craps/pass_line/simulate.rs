//! Runs of the plain game: from a seed, by the reference or the fast path,
//! or from a file.
//!
//! A seed's games are divided into lanes of consecutive games. Lane `n` rolls
//! with byte `n % 8` of each word of stream `n / 8`.

use fearless_simd::Level;
use rand::Rng;

use super::fast::{self, LANE_GAMES, LANES};
use super::rules::PassLineRules;
use super::totals::{GameRecord, GameTotals};
use crate::craps::{CrapsError, Outcome, play_game};
use crate::dice::pair::Pair;
use crate::dice::recorded::Recording;
use crate::dice::seeded::{WORD, generator};
use crate::dice::{DiceError, DiceSource};
use crate::sim::Simulation;
use crate::sim::run::{Run, ignore};
use crate::text::Diagnostic;

/// One game of the pass line, as an observer is shown it.
pub(crate) struct PlainGame<'a> {
    /// Counted from 1.
    pub number: u64,
    pub outcome: Option<Outcome>,
    pub totals: &'a [u8],
    pub profit: i64,
}

pub(crate) type GameObserver<'a, E> =
    &'a mut dyn FnMut(&PlainGame) -> Result<(), E>;

/// Up to this many games are quicker one by one than as a whole block.
pub(crate) const FEW_GAMES: u64 = 4096;
/// With fewer games than this, the fast path's lanes are too few to plot.
pub(crate) const COARSE_GAMES: u64 = 512 * LANE_GAMES;

/// Plays so many `games`: one by one if they are no more than `few`.
pub(crate) fn play_seeded(
    rules: &PassLineRules,
    simulation: &Simulation,
    games: u64,
    few: u64,
) -> GameRecord {
    let run = simulation.run(games);
    if games > few {
        return play_fast(rules, &run, simulation.vectors, &mut |_| {});
    }
    let Ok(record) = play_reference(rules, &run, &mut |game| ignore(game));
    record
}

/// Plays a run by the fast path, and shows `after_lane` the totals so far as
/// they grow.
pub(super) fn play_fast(
    rules: &PassLineRules,
    run: &Run,
    level: Level,
    after_lane: &mut (dyn FnMut(&GameTotals) + Send),
) -> GameRecord {
    let mut record = GameRecord::default();
    let play = |block| fast::play_block(level, rules, run.seed, block);
    run.blocks(
        || play,
        |block, lanes| {
            for (lane, totals) in (block * LANES as u64..).zip(&lanes) {
                match run.count - record.totals.games() {
                    0 => break,
                    LANE_GAMES.. => record.extend(totals),
                    _ => record.extend(&play_last_lane(rules, run, lane)),
                }
                after_lane(&record.totals);
            }
            record.totals.games()
        },
    );
    record
}

/// Plays the lane in which a run ends, since the fast path plays whole lanes.
fn play_last_lane(rules: &PassLineRules, run: &Run, lane: u64) -> GameTotals {
    let mut record = GameRecord::default();
    let Ok(()) = play_lane(rules, run, lane, &mut record, &mut |g| ignore(g));
    record.totals
}

/// Plays a run with `play_game`, and shows `observer` every game.
pub(crate) fn play_reference<E>(
    rules: &PassLineRules,
    run: &Run,
    observer: GameObserver<E>,
) -> Result<GameRecord, E> {
    let mut record = GameRecord::default();
    while run.continues(record.totals.games()) {
        let lane = record.totals.games() / LANE_GAMES;
        play_lane(rules, run, lane, &mut record, observer)?;
    }
    Ok(record)
}

/// Plays recorded dice until they run out. Also gives the number of rolls in
/// an unfinished last game.
pub(crate) fn play_recorded<E: From<Diagnostic>>(
    rules: &PassLineRules,
    recording: &mut Recording,
    run: &Run,
    observer: GameObserver<E>,
) -> Result<(GameRecord, usize), E> {
    let mut failure = Ok(());
    let mut shooter = Shooter::new(std::iter::from_fn(|| {
        let roll = recording.roll().map_err(|error| failure = Err(error));
        roll.ok()??.pair()
    }));
    let mut record = GameRecord::default();
    let mut unfinished = 0;
    while run.continues(record.totals.games()) {
        if !shooter.play(rules, &mut record, observer)? {
            unfinished = shooter.totals.len();
            break;
        }
    }
    failure?;
    Ok((record, unfinished))
}

fn play_lane<E>(
    rules: &PassLineRules,
    run: &Run,
    lane: u64,
    record: &mut GameRecord,
    observer: GameObserver<E>,
) -> Result<(), E> {
    let mut words = generator(run.seed, lane / WORD as u64);
    let byte = || words.next_u64().to_le_bytes()[lane as usize % WORD];
    let pairs = std::iter::repeat_with(byte).filter_map(Pair::from_byte);
    let mut shooter = Shooter::new(pairs);
    for _ in run.span(lane, LANE_GAMES) {
        shooter.play(rules, record, observer)?;
    }
    Ok(())
}

/// Hands pairs to the game a die at a time, and notes the game's totals.
struct Shooter<Pairs> {
    pairs: Pairs,
    second_die: Option<u8>,
    totals: Vec<u8>,
}

impl<Pairs: Iterator<Item = Pair>> Shooter<Pairs> {
    fn new(pairs: Pairs) -> Self {
        Self { pairs, second_die: None, totals: Vec::new() }
    }

    /// Plays a game onto the record. Gives false if the dice ran out first.
    fn play<E>(
        &mut self,
        rules: &PassLineRules,
        record: &mut GameRecord,
        observer: GameObserver<E>,
    ) -> Result<bool, E> {
        self.totals.clear();
        let outcome =
            match play_game(&rules.win, &rules.lose, rules.later_lose, self) {
                Ok(game) => Some(game.outcome),
                Err(CrapsError::Dice(_)) => return Ok(false),
                Err(_) => None,
            };
        record.extend(&GameTotals::of_game(outcome, self.totals.len()));
        let number = record.totals.games();
        let profit = record.totals.span.profit;
        observer(&PlainGame { number, outcome, totals: &self.totals, profit })?;
        Ok(true)
    }
}

impl<Pairs: Iterator<Item = Pair>> DiceSource for Shooter<Pairs> {
    fn roll(&mut self, _sides: u32) -> Result<u32, DiceError> {
        if let Some(face) = self.second_die.take() {
            return Ok(face.into());
        }
        let pair = self.pairs.next().ok_or(DiceError::RanOut)?;
        self.totals.push(pair.total());
        self.second_die = Some(pair.0[1]);
        Ok(pair.0[0].into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::lanes::instruction_sets;

    #[test]
    #[ignore = "slow"]
    fn the_fast_path_plays_the_reference_games_under_any_rules() {
        let all: Vec<u8> = (2..=12).collect();
        let variants: [(&[u8], &[u8], u8, u64); 5] = [
            (&[7, 11], &[2, 3, 12], 7, 800_000),
            (&[2], &[11, 12], 8, 270_000),
            (&[], &[], 12, 9000),
            (&all, &[], 7, 9000),
            (&[], &all, 7, 9000),
        ];
        for (win, lose, later_lose, games) in variants {
            let rules = PassLineRules::new(win, lose, later_lose).unwrap();
            let run = Run { threads: 3, ..Run::unwatched(11, games) };
            let reference =
                play_reference(&rules, &run, &mut |game| ignore(game)).unwrap();
            for (name, level) in instruction_sets() {
                let fast = play_fast(&rules, &run, level, &mut |_| {});
                assert_eq!(
                    fast.totals, reference.totals,
                    "{rules:?} with {name}"
                );
            }
        }
    }
}
