//! The plain game taken apart: games counted by their first roll or by their
//! length, beside the exact odds of each kind.

use rand::Rng;
use serde::Serialize;

use super::breakdown_odds::{RowOdds, of_first, of_lengths};
use super::fast::LANE_GAMES;
use super::question::{PassLineAnswer, PassLineQuestion};
use super::rules::Rules;
use super::simulate::{GameObserver, Played};
use super::totals::{GameTotals, Record};
use crate::craps::game::judge_later_round;
use crate::craps::limits::GAME_LENGTH;
use crate::craps::{LaterRound, Outcome, RoundOne};
use crate::dice::pair::{Pair, TOTALS};
use crate::dice::seeded::{WORD, generator};
use crate::sim::run::Run;
use crate::sim::{Estimate, Simulation, Trials};

/// What games are sorted by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum By {
    /// The total of the first roll.
    Point,
    /// The number of rolls.
    Length,
}

/// Some games, and how many of them were won.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Count {
    games: u64,
    wins: u64,
}

impl Count {
    /// Adds more games.
    fn add(&mut self, more: Self) {
        self.games += more.games;
        self.wins += more.wins;
    }
}

/// The games so far, sorted.
#[derive(Debug, PartialEq)]
pub(crate) struct Breakdown {
    /// What they are sorted by.
    pub by: By,
    /// By total or by length. The last also holds all longer games.
    counts: [Count; GAME_LENGTH + 1],
}

/// The games with one first roll, or of one length.
#[derive(Serialize)]
pub(crate) struct Row {
    /// The first roll, or the length.
    pub value: usize,
    /// Whether it also holds all longer games.
    pub or_more: bool,
    /// How many were played, if any.
    pub games: Option<u64>,
    /// How many of those were won.
    pub wins: Option<u64>,
    /// Its share of all games.
    pub share: Estimate,
    /// The chance to win one of its games.
    pub win: Estimate,
}

impl Breakdown {
    /// No games yet.
    pub fn new(by: By) -> Self {
        Self { by, counts: [Count::default(); GAME_LENGTH + 1] }
    }

    /// Answers as `PassLineQuestion::answer` does, and counts the games.
    pub fn answer<E>(
        &mut self,
        question: &PassLineQuestion,
        simulation: Option<&Simulation>,
        observer: Option<GameObserver<E>>,
    ) -> Result<PassLineAnswer, E> {
        if let Some(simulation) = simulation
            && observer.is_none()
        {
            let run = simulation.run(question.games);
            let record = play_lanes(&question.rules, &run, self);
            return Ok(question.summarise(Some(record), Vec::new()));
        }
        question.answer(simulation, Some(&mut self.counting(observer)))
    }

    /// An observer that counts each game, and passes it on to the `next`.
    pub fn counting<E>(
        &mut self,
        mut next: Option<GameObserver<E>>,
    ) -> impl FnMut(&Played) -> Result<(), E> {
        move |game| {
            let wins = u64::from(game.outcome == Some(Outcome::Win));
            let count = Count { games: 1, wins };
            self.add(game.totals[0], game.totals.len(), count);
            next.as_mut().map_or(Ok(()), |next| next(game))
        }
    }

    /// Adds games that began with the total `first` and took so many `rolls`.
    #[inline]
    fn add(&mut self, first: u8, rolls: usize, count: Count) {
        let value = match self.by {
            By::Point => usize::from(first),
            By::Length => rolls.min(GAME_LENGTH),
        };
        self.counts[value].add(count);
    }

    /// The least length that no game reached, or else the limit.
    pub fn past_longest(&self) -> usize {
        let longest = self.counts.iter().rposition(|count| count.games > 0);
        (longest.unwrap_or(0) + 1).min(GAME_LENGTH)
    }

    /// A row for each kind of game that can happen. Lengths from `last` on
    /// share a row. Counts are given only if games were `played`.
    pub fn rows(&self, rules: &Rules, last: usize, played: bool) -> Vec<Row> {
        let odds: Vec<_> = match self.by {
            By::Point => TOTALS.map(|t| of_first(rules, t)).collect(),
            By::Length => of_lengths(rules, last),
        };
        let possible = odds.into_iter().filter(|odds| !odds.share.is_zero());
        possible.map(|odds| self.row(odds, played)).collect()
    }

    /// Sets the games of one kind beside its odds.
    fn row(&self, odds: RowOdds, played: bool) -> Row {
        let RowOdds { value, or_more, share, won } = odds;
        let last = if or_more { GAME_LENGTH } else { value };
        let mut count = Count::default();
        for &more in &self.counts[value..=last] {
            count.add(more);
        }
        let all = self.counts.iter().map(|count| count.games).sum();
        let seen = |hits, of| (of > 0).then(|| Trials::new(of).share(hits));
        Row {
            value,
            or_more,
            games: played.then_some(count.games),
            wins: played.then_some(count.wins),
            win: Estimate::new(
                seen(count.wins, count.games),
                Some(won / &share),
            ),
            share: Estimate::new(seen(count.games, all), Some(share)),
        }
    }
}

/// The point of a lane that has none.
const COME_OUT: u8 = 0;
/// The values of a byte.
const BYTES: usize = 1 << u8::BITS;

/// What one byte does to a game. Its counts are 0 or 1, so that a lane can
/// add them without a branch.
#[derive(Clone, Copy, Default)]
struct ByteStep {
    /// The point afterwards.
    point: u8,
    /// The first total of the game.
    first: u8,
    rolls: u8,
    games: u8,
    wins: u8,
    losses: u8,
}

impl ByteStep {
    /// What `byte` does on this `point`.
    fn new(rules: &Rules, point: u8, byte: u8) -> Self {
        let Some(total) = Pair::from_byte(byte).map(Pair::total) else {
            return Self { point, ..Self::default() };
        };
        let first = if point == COME_OUT { total } else { point };
        let rolled = Self { first, rolls: 1, ..Self::default() };
        let ended = Self { point: COME_OUT, games: 1, ..rolled };
        if point == COME_OUT {
            return match rules.come_out(total) {
                Some(RoundOne::Win) => Self { wins: 1, ..ended },
                Some(RoundOne::Lose) => Self { losses: 1, ..ended },
                Some(RoundOne::Point(point)) => Self { point, ..rolled },
                None => ended,
            };
        }
        match judge_later_round(total, point, rules.later_lose) {
            LaterRound::Win => Self { wins: 1, ..ended },
            LaterRound::Lose => Self { losses: 1, ..ended },
            LaterRound::Continue => Self { point, ..rolled },
        }
    }
}

/// A lane's consecutive games.
#[derive(Clone, Copy, Default)]
struct Lane {
    point: u8,
    /// The rolls of the game in progress.
    rolls: usize,
    totals: GameTotals,
}

impl Lane {
    /// Takes a step, and counts the game if that ends it.
    #[inline]
    fn take(&mut self, step: ByteStep, breakdown: &mut Breakdown) {
        let count = Count { games: step.games.into(), wins: step.wins.into() };
        self.point = step.point;
        self.rolls += usize::from(step.rolls);
        breakdown.add(step.first, self.rolls, count);
        self.rolls *= usize::from(1 - step.games);
        let GameTotals { span, wins, losses, rolls } = &mut self.totals;
        *wins += count.wins;
        *losses += u64::from(step.losses);
        *rolls += u64::from(step.rolls);
        span.steps += count.games;
        span.profit = *wins as i64 - *losses as i64;
        span.lowest = span.lowest.min(span.profit);
        span.highest = span.highest.max(span.profit);
    }
}

/// The fast path: plays a run from a table of what each random byte does on
/// each point, and adds its games to the `breakdown`. A block is the lanes
/// that share a stream.
fn play_lanes(rules: &Rules, run: &Run, breakdown: &mut Breakdown) -> Record {
    let on_point = |point| {
        std::array::from_fn(|byte| ByteStep::new(rules, point, byte as u8))
    };
    let steps: Vec<_> = (COME_OUT..=*TOTALS.end()).map(on_point).collect();
    let by = breakdown.by;
    let mut record = Record::default();
    run.blocks(
        || |stream| play_stream(&steps, run, stream, by),
        |_, block| {
            for (count, more) in
                breakdown.counts.iter_mut().zip(block.breakdown.counts)
            {
                count.add(more);
            }
            for lane in &block.lanes {
                if lane.totals.games() > 0 {
                    record.extend(&lane.totals);
                }
            }
            record.totals.games()
        },
    );
    record
}

/// The games of one stream.
struct StreamGames {
    lanes: [Lane; WORD],
    breakdown: Breakdown,
}

/// Plays as much of a stream's lanes as belongs to the run.
fn play_stream(
    steps: &[[ByteStep; BYTES]],
    run: &Run,
    stream: u64,
    by: By,
) -> StreamGames {
    let wanted: [u64; WORD] = std::array::from_fn(|lane| {
        let games = run.span(stream * WORD as u64 + lane as u64, LANE_GAMES);
        games.end - games.start
    });
    let mut words = generator(run.seed, stream);
    let mut lanes = [Lane::default(); WORD];
    let mut breakdown = Breakdown::new(by);
    let mut playing = true;
    while playing {
        playing = false;
        let bytes = words.next_u64().to_le_bytes();
        for (place, lane) in lanes.iter_mut().enumerate() {
            if lane.totals.games() < wanted[place] {
                let on_point = &steps[usize::from(lane.point)];
                lane.take(on_point[usize::from(bytes[place])], &mut breakdown);
                playing = true;
            }
        }
    }
    StreamGames { lanes, breakdown }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;
    use crate::craps::pass_line::simulate::play_reference;

    #[test]
    fn the_table_plays_the_reference_games_under_any_rules() {
        let all: Vec<u8> = TOTALS.collect();
        let variants: [(&[u8], &[u8], u8, u64); 4] = [
            (&[7, 11], &[2, 3, 12], 7, 70_001),
            (&[2], &[11, 12], 8, 9000),
            (&[], &[], 12, 9000),
            (&all, &[], 7, 1),
        ];
        for (win, lose, later_lose, games) in variants {
            let rules = Rules::new(win, lose, later_lose).unwrap();
            let run = Run { threads: 3, ..Run::unwatched(11, games) };
            for by in [By::Point, By::Length] {
                let mut slow = Breakdown::new(by);
                let Ok(reference) = play_reference::<Infallible>(
                    &rules,
                    &run,
                    &mut slow.counting(None),
                );
                let mut fast = Breakdown::new(by);
                let record = play_lanes(&rules, &run, &mut fast);
                assert_eq!(record.totals, reference.totals, "{rules:?}");
                assert_eq!(fast, slow, "{rules:?}");
            }
        }
    }
}
