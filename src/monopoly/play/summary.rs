//! Sums up many games: the counts, and each figure with its interval.

use std::collections::BTreeMap;

use serde::Serialize;

use super::PlayQuestion;
use super::games::PlayedGame;
use crate::monopoly::Group;
use crate::sim::quantile::percentile;
use crate::sim::{Estimate, Trials, Z_95, sort_by_figure};

pub(crate) const MEDIAN: u64 = 50;
const PERCENTILES: [u64; 5] = [5, 25, MEDIAN, 75, 95];

/// What the games came to. Wins are shares of all games.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayAnswer {
    /// The games that were played.
    pub games: u64,
    /// The rolls in all of them.
    pub rolls: u64,
    /// The share that had a winner.
    pub finished: Estimate,
    /// The share that came to the round limit with rivals left. Those have a
    /// winner only under the house rule `richest-wins`.
    pub at_limit: Estimate,
    /// Nearest-rank percentiles of the finished games, if there are any.
    pub rounds: Option<BTreeMap<u64, u64>>,
    /// The share of games not over after round 1, 2 and so on.
    pub running: Vec<f64>,
    /// Each player's wins, in the order of the question.
    pub players: Vec<WinChance>,
    /// Each seat's wins, from the first to roll.
    pub seats: Vec<SeatWins>,
    /// Each group's wins, in board order.
    pub groups: Vec<GroupWins>,
}

/// How often one player wins.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WinChance {
    /// The player's name.
    pub name: String,
    /// The player's share of all games.
    pub wins: Estimate,
}

/// How one seat did, whoever sat in it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeatWins {
    /// Counted from 1.
    pub seat: usize,
    /// The seat's share of all games.
    pub wins: Estimate,
}

/// How the first whole owner of a group did. Only a group that is completed
/// before the first bankruptcy counts.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GroupWins {
    /// The group's name.
    pub group: String,
    /// The share of games in which someone came to own it all.
    pub completed: Estimate,
    /// The owner's share of the games in which the group was completed; unknown
    /// if there were none.
    pub wins: Estimate,
    /// The group's red, green and blue.
    #[serde(skip)]
    pub colour: [u8; 3],
    /// Whether the group can be built on.
    #[serde(skip)]
    pub has_streets: bool,
}

/// Running counts over whole games. Their size does not grow with the games.
pub(super) struct GameCounts {
    pub games: u64,
    rolls: u64,
    /// The games that came to the round limit with rivals left.
    at_limit: u64,
    /// The games won in round 1, 2 and so on, up to the limit.
    ended: Vec<u64>,
    player_wins: Vec<u64>,
    seat_wins: Vec<u64>,
    /// By group: the games in which somebody held all of it.
    completed: Vec<u64>,
    /// By group: the games won by the first to hold all of it.
    group_wins: Vec<u64>,
}

impl GameCounts {
    pub fn new(question: &PlayQuestion) -> Self {
        let seats = question.styles.len();
        let groups = question.rules.groups.len();
        Self {
            games: 0,
            rolls: 0,
            at_limit: 0,
            ended: vec![0; question.max_rounds as usize],
            player_wins: vec![0; seats],
            seat_wins: vec![0; seats],
            completed: vec![0; groups],
            group_wins: vec![0; groups],
        }
    }

    pub fn add(&mut self, question: &PlayQuestion, played: &PlayedGame) {
        if let Some(seat) = played.winner {
            self.ended[played.rounds - 1] += 1;
            self.seat_wins[seat.0] += 1;
            self.player_wins[question.player_in(seat, self.games)] += 1;
        }
        for (group, &owner) in played.first_owners.iter().enumerate() {
            if owner.is_some() {
                self.completed[group] += 1;
                self.group_wins[group] += u64::from(owner == played.winner);
            }
        }
        self.rolls += played.rolls;
        self.at_limit += u64::from(played.is_at_limit);
        self.games += 1;
    }
}

impl PlayAnswer {
    pub(super) fn new(question: &PlayQuestion, counts: &GameCounts) -> Self {
        let of_all = |hits| share(hits, counts.games);
        let player = |player: usize| WinChance {
            name: question.styles[player].name.clone(),
            wins: of_all(counts.player_wins[player]),
        };
        let seat = |seat: usize| SeatWins {
            seat: seat + 1,
            wins: of_all(counts.seat_wins[seat]),
        };
        let group = |group: Group| GroupWins {
            group: question.rules.groups[group].name.clone(),
            completed: of_all(counts.completed[group.0]),
            wins: share(counts.group_wins[group.0], counts.completed[group.0]),
            colour: question.rules.groups[group].colour,
            has_streets: question.rules.has_streets(group),
        };
        Self {
            games: counts.games,
            rolls: counts.rolls,
            finished: of_all(counts.seat_wins.iter().sum()),
            at_limit: of_all(counts.at_limit),
            rounds: percentiles(counts),
            running: running(counts),
            players: (0..question.styles.len()).map(player).collect(),
            seats: (0..question.styles.len()).map(seat).collect(),
            groups: question.rules.groups.keys().map(group).collect(),
        }
    }

    /// The groups that were ever completed, the best first. They are ranked
    /// by the low end of the interval, so that a few lucky games do not lead.
    pub fn best_groups(&self) -> Vec<&GroupWins> {
        let known = self.groups.iter().filter_map(|g| Some((g, g.wins.low?)));
        let mut groups = Vec::from_iter(known);
        sort_by_figure(&mut groups, |(_, low)| -low);
        groups.into_iter().map(|(group, _)| group).collect()
    }

    /// Whether two rivals' shares of the wins differ by more than luck, by
    /// McNemar's test.
    pub(crate) fn tells_apart(&self, first: f64, second: f64) -> bool {
        let variance = (first + second) / self.games as f64;
        (first - second).abs() > Z_95 * variance.sqrt()
    }
}

fn share(hits: u64, games: u64) -> Estimate {
    let observed = (games > 0).then(|| Trials::new(games).share(hits));
    Estimate::new(observed, None::<f64>)
}

/// The share of games that are not over after each round.
fn running(counts: &GameCounts) -> Vec<f64> {
    let shares = counts.ended.iter().scan(counts.games, |running, ended| {
        *running -= ended;
        Some(*running as f64 / counts.games as f64)
    });
    shares.collect()
}

/// The round by which each percentage of the finished games was over.
fn percentiles(counts: &GameCounts) -> Option<BTreeMap<u64, u64>> {
    let by_round = (1..).zip(counts.ended.iter().copied());
    let round =
        |percent| Some((percent, percentile(by_round.clone(), percent)?));
    PERCENTILES.into_iter().map(round).collect()
}
