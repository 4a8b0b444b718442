//! The figures of many games, each with its interval.

use std::collections::BTreeMap;

use serde::Serialize;

use super::counts::GameCounts;
use super::question::PlayQuestion;
use crate::monopoly::ids::Group;
use crate::monopoly::rules::SquareKind;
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
            has_streets: question.rules.squares.iter().any(|square| {
                square.group == Some(group) && square.kind == SquareKind::Street
            }),
        };
        Self {
            games: counts.games,
            rolls: counts.rolls,
            finished: of_all(counts.finished()),
            at_limit: of_all(counts.at_limit),
            rounds: (counts.finished() > 0).then(|| percentiles(counts)),
            running: running(counts),
            players: (0..question.styles.len()).map(player).collect(),
            seats: (0..question.styles.len()).map(seat).collect(),
            groups: question.rules.groups.ids().map(group).collect(),
        }
    }

    /// The groups that were ever completed, the best first. They are ranked
    /// by the low end of the interval, so that a few lucky games do not lead.
    pub fn best_groups(&self) -> Vec<&GroupWins> {
        let low = |group: &GroupWins| group.wins.low.unwrap_or_default();
        let mut groups =
            Vec::from_iter(self.groups.iter().filter(|g| g.wins.is_known()));
        sort_by_figure(&mut groups, |group| -low(group));
        groups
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

/// The games that are over after each round.
fn over_by_round(counts: &GameCounts) -> impl Iterator<Item = u64> {
    counts.ended.iter().scan(0, |over, ended| {
        *over += ended;
        Some(*over)
    })
}

/// The share of games that are not over after each round.
fn running(counts: &GameCounts) -> Vec<f64> {
    let share = |over| (counts.games - over) as f64 / counts.games as f64;
    over_by_round(counts).map(share).collect()
}

/// The round by which each percentage of the finished games was over.
fn percentiles(counts: &GameCounts) -> BTreeMap<u64, u64> {
    let percentile = |percent: u64| {
        let rank = (percent * counts.finished()).div_ceil(100);
        let earlier = over_by_round(counts).take_while(|&over| over < rank);
        (percent, earlier.count() as u64 + 1)
    };
    PERCENTILES.map(percentile).into()
}
