//! What many sessions of one strategy add up to.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::exact::ExactFigures;
use super::outcome::Outcome;
use super::{Ending, Plan, ROLLS_PER_HOUR, Session};
use crate::craps::strategy::player::Player;
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::craps::table::bet::Bet;
use crate::sim::{Estimate, Moments, Observed, Trials};

/// The percentiles of profit that are reported.
pub(crate) const PERCENTILES: [u64; 5] = [5, 25, 50, 75, 95];

/// The rank, from 1, of a percentile among so many values.
pub(super) fn nearest_rank(percent: u64, values: u64) -> u64 {
    (percent * values).div_ceil(100).max(1)
}

/// Running totals of one strategy's sessions.
#[derive(Clone, Debug, Default)]
pub(crate) struct SessionTotals {
    pub sessions: u64,
    pub stake_notes: StakeNotes,
    profits: FxHashMap<i64, u64>,
    /// The differences from the first strategy's profit.
    differences: Moments,
    rolls: u64,
    wagered: i128,
    drawdowns: i128,
    worst_drawdown: i64,
    endings: [u64; Ending::ALL.len()],
    profit_when_ruined: i128,
}

impl SessionTotals {
    /// Adds a session. `first` is the first strategy's session on the same
    /// dice, unless this is the first strategy.
    pub(super) fn add(&mut self, session: &Session, first: Option<&Session>) {
        self.sessions += 1;
        *self.profits.entry(session.profit).or_default() += 1;
        if let Some(first) = first {
            self.differences.add((session.profit - first.profit) as f64, 1.0);
        }
        self.rolls += session.rolls;
        self.wagered += i128::from(session.wagered);
        self.drawdowns += i128::from(session.drawdown);
        self.worst_drawdown = self.worst_drawdown.max(session.drawdown);
        self.endings[session.ending as usize] += 1;
        if session.ending == Ending::Ruined {
            self.profit_when_ruined += i128::from(session.profit);
        }
    }

    /// Each final profit and its number of sessions, ascending.
    fn profits(&self) -> Vec<(i64, u64)> {
        let mut profits: Vec<_> =
            self.profits.iter().map(|(&p, &n)| (p, n)).collect();
        profits.sort_unstable();
        profits
    }

    /// The share of sessions whose final profit is at least `goal`.
    fn reaching(&self, goal: i64) -> Observed {
        let kept = (self.profits.iter())
            .filter(|&(&profit, _)| profit >= goal)
            .map(|(_, sessions)| sessions);
        Trials::new(self.sessions).share(kept.sum())
    }

    /// The mean of a sum over sessions.
    fn mean(&self, sum: i128) -> f64 {
        sum as f64 / self.sessions as f64
    }
}

/// One strategy's figures, as JSON gives them.
#[derive(Default, Serialize)]
pub(crate) struct SessionSummary {
    pub name: String,
    pub rolls: Option<u64>,
    pub profit: Estimate,
    pub ahead: Estimate,
    pub ruined: Estimate,
    /// The share that leave with the win goal in hand, if there is one.
    pub goal_kept: Option<Estimate>,
    /// The share that leave with the target, if there is one.
    pub target: Option<Estimate>,
    pub versus_first: Option<Estimate>,
    /// Of the profit. This and the losses are exact where the profit is.
    pub standard_deviation: Option<f64>,
    pub loss_per_hour: Option<f64>,
    /// For each dollar wagered.
    pub loss_per_dollar: Option<f64>,
    pub percentiles: Option<BTreeMap<u64, i64>>,
    pub long_run_profit_per_roll: Option<f64>,
    pub mean_rolls: Option<f64>,
    pub mean_wagered: Option<f64>,
    pub mean_drawdown: Option<f64>,
    pub worst_drawdown: Option<i64>,
    pub mean_cash_when_ruined: Option<f64>,
    /// The share of sessions that ended for each reason.
    pub endings: Option<BTreeMap<&'static str, f64>>,
    /// Each final profit and its number of sessions, ascending.
    #[serde(skip)]
    pub profits: Vec<(i64, u64)>,
    /// Whether the profit is too lopsided for its interval.
    #[serde(skip)]
    pub skewed: bool,
    /// On its file, and on its stakes.
    #[serde(skip)]
    pub notes: Vec<String>,
}

impl SessionSummary {
    /// Sets a tally, if any sessions were played, beside the exact figures.
    /// `first` is the summary of the first strategy, unless this is it.
    pub fn new(
        player: &Player,
        plan: &Plan,
        tally: Option<&SessionTotals>,
        exact_figures: &ExactFigures,
        first: Option<&Self>,
    ) -> Self {
        let mut summary =
            tally.map_or_else(Self::default, |t| Self::simulated(player, t));
        let exact = exact_figures.session.as_ref().ok();
        summary.name.clone_from(&player.strategy.name);
        summary.profit.exact = exact.map(|exact| exact.profit);
        summary.ahead.exact = exact.map(|exact| exact.ahead);
        summary.ruined.exact = exact.map(|exact| exact.ruined);
        let reaching = |goal: i64, exact: Option<f64>| {
            Estimate::new(tally.map(|tally| tally.reaching(goal)), exact)
        };
        summary.goal_kept = plan
            .win_goal
            .map(|goal| reaching(goal, exact.map(|e| e.goal_kept)));
        summary.target = plan
            .target_profit
            .map(|goal| reaching(goal, exact.map(|e| e.target)));
        summary.add_costs(exact);
        summary.long_run_profit_per_roll = exact_figures.long_run.clone().ok();
        let stake_notes = tally
            .map_or(&exact_figures.stake_notes, |tally| &tally.stake_notes);
        summary.notes.clone_from(&player.strategy.notes);
        summary.notes.extend(stake_notes.notes(&player.strategy.source));
        summary.versus_first = first.map(|first| {
            let both = summary.profit.exact.zip(first.profit.exact);
            let alike =
                both.map_or(summary.name == first.name, |(a, b)| a == b);
            let observed =
                tally.map(|tally| observed(&tally.differences, alike));
            Estimate::new(observed, both.map(|(own, first)| own - first))
        });
        summary
    }

    /// Fills in the spread and the losses, from the `exact` outcome if there
    /// is one.
    fn add_costs(&mut self, exact: Option<&Outcome>) {
        let rolls = exact.map(|exact| exact.rolls).or(self.mean_rolls);
        let wagered = exact.map(|exact| exact.wagered).or(self.mean_wagered);
        // Subtracting from zero never gives -0.0.
        let loss = 0.0 - self.profit.best();
        let per =
            |amount: Option<f64>| amount.filter(|&a| a > 0.0).map(|a| loss / a);
        self.loss_per_hour = per(rolls.map(in_hours));
        self.loss_per_dollar = per(wagered);
        self.standard_deviation =
            exact.map(Outcome::deviation).or(self.standard_deviation);
    }

    /// The loss in an hour as an estimate. Its interval is that of the
    /// profit, over the mean length of a session.
    pub fn hourly_loss(&self) -> Estimate {
        let hours = self.mean_rolls.filter(|&rolls| rolls > 0.0).map(in_hours);
        let hourly = |profit: Option<f64>| Some(0.0 - profit? / hours?);
        Estimate {
            simulated: hourly(self.profit.simulated),
            low: hourly(self.profit.high),
            high: hourly(self.profit.low),
            exact: self.profit.exact.and(self.loss_per_hour),
            fraction: None,
        }
    }

    /// The least profit with this `share` of sessions at or below it.
    pub fn quantile(&self, share: f64) -> i64 {
        let sessions: u64 = self.profits.iter().map(|profit| profit.1).sum();
        ranked(&self.profits, (sessions as f64 * share).ceil() as u64)
    }

    /// The figures that a tally alone gives.
    fn simulated(player: &Player, tally: &SessionTotals) -> Self {
        let profits = tally.profits();
        let trials = Trials::new(tally.sessions);
        let moments =
            Moments::of(profits.iter().map(|&(p, n)| (p as f64, n as f64)));
        let estimate = |observed| Estimate::new(Some(observed), None::<f64>);
        let ahead = profits.iter().filter(|p| p.0 > 0).map(|p| p.1).sum();
        let ruined = tally.endings[Ending::Ruined as usize];
        let share =
            |e: Ending| (e.key(), tally.mean(tally.endings[e as usize].into()));
        let percentile = |percent| {
            (percent, ranked(&profits, nearest_rank(percent, tally.sessions)))
        };
        Self {
            rolls: Some(tally.rolls),
            profit: estimate(moments.observed()),
            ahead: estimate(trials.share(ahead)),
            ruined: estimate(trials.share(ruined)),
            standard_deviation: (tally.sessions > 1)
                .then(|| moments.deviation()),
            percentiles: Some(PERCENTILES.map(percentile).into()),
            mean_rolls: Some(tally.mean(tally.rolls.into())),
            mean_wagered: Some(tally.mean(tally.wagered)),
            mean_drawdown: Some(tally.mean(tally.drawdowns)),
            worst_drawdown: Some(tally.worst_drawdown),
            mean_cash_when_ruined: (ruined > 0).then(|| {
                player.bankroll as f64
                    + tally.profit_when_ruined as f64 / ruined as f64
            }),
            endings: Some(Ending::ALL.map(share).into()),
            skewed: is_skewed(player, tally, moments.skewness()),
            profits,
            ..Self::default()
        }
    }
}

/// How long so many rolls take.
fn in_hours(rolls: f64) -> f64 {
    rolls / ROLLS_PER_HOUR as f64
}

/// The mean of paired differences. Strategies that never differed may yet do
/// so, unless they are known to be `alike`.
fn observed(differences: &Moments, alike: bool) -> Observed {
    let agreed = differences.deviation() == 0.0 && alike;
    if agreed {
        Observed::within(differences.mean(), Some(0.0))
    } else {
        differences.observed()
    }
}

/// The profit at a rank, counted from 1.
fn ranked(profits: &[(i64, u64)], rank: u64) -> i64 {
    let mut seen = 0;
    for &(profit, sessions) in profits {
        seen += sessions;
        if seen >= rank {
            return profit;
        }
    }
    0
}

/// Whether a t interval is likely to be too narrow.
///
/// Cochran asks for 25 sessions per unit of skewness squared. A sample
/// understates its skewness, so this asks for four times that, once noise is
/// allowed for. A fire bet's top prize may not have shown at all.
fn is_skewed(player: &Player, tally: &SessionTotals, skewness: f64) -> bool {
    const SESSIONS_PER_UNIT: f64 = 100.0;
    /// The variance of a normal sample's skewness, times its size.
    const NOISE: f64 = 6.0;
    /// Rolls in which a fire bet pays its top prize about 50 times.
    const FIRE_ROLLS: u64 = 2_500_000;
    let sessions = tally.sessions as f64;
    let beyond_noise =
        (skewness.abs() - 2.0 * (NOISE / sessions).sqrt()).max(0.0);
    let fire = player.strategy.bets.iter().any(|line| line.bet == Bet::Fire);
    sessions < SESSIONS_PER_UNIT * beyond_noise * beyond_noise
        || fire && tally.rolls < FIRE_ROLLS
}
