//! What many sessions of one strategy add up to.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Session;
use super::exact::ExactFigures;
use super::exact::outcome::ExactOutcome;
use super::lengths::SessionLengths;
use super::means::{SessionMeans, Swings};
use crate::craps::{Bettor, Ending, StakeNotes};
use crate::sim::{Estimate, Moments, Observed, Trials, quantile};

pub(crate) const PERCENTILES: [u64; 5] = [5, 25, 50, 75, 95];

#[derive(Clone, Debug, Default)]
pub(crate) struct SessionTotals {
    pub sessions: u64,
    pub stake_notes: StakeNotes,
    profits: FxHashMap<i64, u64>,
    /// The differences from the first strategy's profit.
    differences: Moments,
    expected_losses: Moments,
    short: u64,
    rolls: u64,
    lengths: SessionLengths,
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
        self.expected_losses.add(session.expected_loss, 1.0);
        self.short += u64::from(session.short);
        self.rolls += session.rolls;
        self.lengths.add(session);
        self.wagered += i128::from(session.wagered);
        self.drawdowns += i128::from(session.drawdown);
        self.worst_drawdown = self.worst_drawdown.max(session.drawdown);
        self.endings[session.ending as usize] += 1;
        if session.ending == Ending::Ruined {
            self.profit_when_ruined += i128::from(session.profit);
        }
    }

    fn reaching(&self, goal: i64) -> Observed {
        let kept = (self.profits.iter())
            .filter(|&(&profit, _)| profit >= goal)
            .map(|(_, sessions)| sessions);
        Trials::new(self.sessions).share(kept.sum())
    }

    fn mean_cash_when_ruined(&self, bankroll: i64) -> Option<f64> {
        let ruined = self.endings[Ending::Ruined as usize];
        let profit = self.profit_when_ruined as f64 / ruined as f64;
        (ruined > 0).then_some(bankroll as f64 + profit)
    }

    fn mean(&self, sum: i128) -> f64 {
        sum as f64 / self.sessions as f64
    }
}

/// One strategy's figures. An `Option` is `None` where its figure does not
/// apply, or needs a simulation that was not run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SessionSummary {
    /// The strategy's name.
    pub name: String,
    /// A session's mean profit.
    pub profit: Estimate,
    /// The sum of what each bet was expected to lose. Its mean is the mean
    /// loss, with far less noise than the profit has.
    pub expected_loss: Estimate,
    /// The share of sessions that end with a profit.
    pub ahead: Estimate,
    /// The share that end unable to cover a next bet.
    pub ruined: Estimate,
    /// The share in which the cash fell short of some bet.
    pub short: Estimate,
    /// The share that leave with the win goal in hand.
    pub goal_kept: Option<Estimate>,
    /// The share that leave with the target.
    pub target: Option<Estimate>,
    /// The mean profit less the first strategy's, on the same dice.
    pub versus_first: Option<Estimate>,
    /// The standard deviation of the profit: exact where the mean is.
    pub standard_deviation: Option<f64>,
    /// The expected loss for each hour played: exact where the mean is.
    pub loss_per_hour: Option<f64>,
    /// The expected loss for each dollar wagered: exact where the mean is.
    pub loss_per_dollar: Option<f64>,
    /// The 5th, 25th, 50th, 75th and 95th percentiles of the profit.
    pub percentiles: Option<BTreeMap<u64, i64>>,
    /// The rolls in an average session.
    pub mean_rolls: Option<f64>,
    /// Warnings about the strategy's lines and its stakes.
    pub notes: Vec<String>,
    /// The rolls of all sessions together.
    pub(crate) rolls: Option<u64>,
    /// The shares that end at the stop loss, and by `leave_when`.
    pub(crate) stopped: Option<Estimate>,
    pub(crate) left: Option<Estimate>,
    /// This assumes unlimited cash.
    pub(crate) long_run_profit_per_roll: Option<f64>,
    pub(crate) why_no_long_run: Option<String>,
    pub(crate) mean_wagered: Option<f64>,
    pub(crate) mean_drawdown: Option<f64>,
    pub(crate) worst_drawdown: Option<i64>,
    pub(crate) cash_when_ruined: Estimate,
    /// In the order of `Ending::ALL`.
    pub(crate) endings: [Estimate; Ending::ALL.len()],
    /// Each final profit and its number of sessions, ascending.
    pub(crate) profits: Vec<(i64, u64)>,
    pub(crate) lengths: SessionLengths,
    pub(crate) means: Option<SessionMeans>,
    pub(crate) rolls_per_hour: u64,
}

impl SessionSummary {
    /// Sets a tally, if any sessions were played, beside the exact figures.
    /// `first` is the summary of the first strategy, unless this is it.
    pub(crate) fn new(
        player: &Bettor,
        tally: Option<&SessionTotals>,
        exact_figures: &ExactFigures,
        first: Option<&Self>,
    ) -> Self {
        let simulated = |t| Self::simulated(player, t, exact_figures.swings);
        let mut summary = tally.map_or_else(Self::default, simulated);
        let exact = exact_figures.session.as_ref();
        summary.name.clone_from(&player.strategy.name);
        summary.rolls_per_hour = player.house.rolls_per_hour;
        summary.profit.exact = exact.map(|exact| exact.profit);
        // Subtracting from zero never gives -0.0.
        summary.expected_loss.exact = exact.map(|exact| 0.0 - exact.profit);
        summary.short.exact = exact_figures.short;
        summary.ahead.exact = exact.map(|exact| exact.ahead);
        let goal_kept = |goal: i64| {
            let reaching = tally.map(|tally| tally.reaching(goal));
            Estimate::new(reaching, exact.map(|exact| exact.goal_kept))
        };
        summary.goal_kept = player.plan.win_goal.map(goal_kept);
        summary.add_endings(player, tally, exact);
        summary.add_costs(exact);
        summary.long_run_profit_per_roll = exact_figures.long_run.clone().ok();
        summary.why_no_long_run = exact_figures.long_run.clone().err();
        let stake_notes = tally
            .map_or(&exact_figures.stake_notes, |tally| &tally.stake_notes);
        summary.notes.clone_from(&player.strategy.notes);
        summary.notes.extend(stake_notes.notes(&player.strategy.source));
        summary.versus_first = first.map(|first| summary.versus(first, tally));
        summary
    }

    fn add_endings(
        &mut self,
        player: &Bettor,
        tally: Option<&SessionTotals>,
        exact: Option<&ExactOutcome>,
    ) {
        let chance = |ending: Ending| {
            let share = tally.map(|all| {
                Trials::new(all.sessions).share(all.endings[ending as usize])
            });
            Estimate::new(share, exact.map(|exact| exact.chance(ending)))
        };
        self.endings = Ending::ALL.map(chance);
        self.ruined = chance(Ending::Ruined);
        self.cash_when_ruined.simulated =
            tally.and_then(|all| all.mean_cash_when_ruined(player.bankroll));
        self.cash_when_ruined.exact =
            exact.and_then(ExactOutcome::cash_at_ruin);
        self.target = player.plan.target_profit.map(|_| chance(Ending::Target));
        self.stopped = player.plan.stop_loss.map(|_| chance(Ending::StopLoss));
        self.left = player.strategy.may_leave().then(|| chance(Ending::Left));
    }

    /// The share of sessions that end in one way.
    pub fn ending(&self, ending: Ending) -> &Estimate {
        &self.endings[ending as usize]
    }

    /// The mean profit less the `first` strategy's. Two strategies that never
    /// differed in a run may yet do so, unless they are known to be alike.
    fn versus(&self, first: &Self, tally: Option<&SessionTotals>) -> Estimate {
        let both = self.profit.exact.zip(first.profit.exact);
        let alike = both.map_or(self.name == first.name, |(a, b)| a == b);
        let observed = tally.map(|all| &all.differences).and_then(|gaps| {
            if alike && gaps.deviation() == 0.0 {
                return Some(Observed::within(gaps.mean(), Some(0.0)));
            }
            Some(self.means?.versus(&first.means?, gaps))
        });
        Estimate::new(observed, both.map(|(own, first)| own - first))
    }

    fn add_costs(&mut self, exact: Option<&ExactOutcome>) {
        let rolls = exact.map(|exact| exact.rolls).or(self.mean_rolls);
        let wagered = exact.map(|exact| exact.wagered).or(self.mean_wagered);
        let loss = self.expected_loss.exact_or_simulated();
        let per = |by: Option<f64>| Some(loss? / by.filter(|&by| by > 0.0)?);
        self.loss_per_hour = per(rolls.map(|rolls| self.in_hours(rolls)));
        self.loss_per_dollar = per(wagered);
        self.standard_deviation =
            exact.map(ExactOutcome::deviation).or(self.standard_deviation);
    }

    pub(crate) fn in_hours(&self, rolls: f64) -> f64 {
        rolls / self.rolls_per_hour as f64
    }

    /// The expected loss for each hour played, with its interval.
    pub(crate) fn hourly_loss(&self) -> Estimate {
        let hours = self.mean_rolls.filter(|&rolls| rolls > 0.0);
        let hours = hours.map(|rolls| self.in_hours(rolls));
        let loss = hours.map(|hours| self.expected_loss.scaled(1.0 / hours));
        let exact = self.profit.exact.and(self.loss_per_hour);
        Estimate { exact, ..loss.unwrap_or_default() }
    }

    /// The chance to leave with the target, or else with the win goal.
    pub(crate) fn goal(&self) -> Option<&Estimate> {
        self.target.as_ref().or(self.goal_kept.as_ref())
    }

    pub(crate) fn quantile(&self, share: f64) -> Option<i64> {
        let sessions = self.profits.iter().map(|&(_, count)| count).sum();
        let rank = quantile::rank(share, sessions);
        quantile::at_rank(self.profits.iter().copied(), rank)
    }

    fn simulated(
        player: &Bettor,
        tally: &SessionTotals,
        swings: Swings,
    ) -> Self {
        let mut profits = Vec::from_iter(tally.profits.clone());
        profits.sort_unstable();
        let trials = Trials::new(tally.sessions);
        let moments =
            Moments::of(profits.iter().map(|&(p, n)| (p as f64, n as f64)));
        let means =
            SessionMeans::new(player, &moments, &tally.expected_losses, swings);
        let estimate = |observed| Estimate::new(Some(observed), None::<f64>);
        let profit_at = |percent| {
            let counts = profits.iter().copied();
            Some((percent, quantile::percentile(counts, percent)?))
        };
        Self {
            rolls: Some(tally.rolls),
            profit: estimate(means.profit),
            expected_loss: estimate(means.expected_loss),
            short: estimate(trials.share(tally.short)),
            ahead: estimate(tally.reaching(1)),
            standard_deviation: (tally.sessions > 1)
                .then(|| moments.deviation()),
            percentiles: PERCENTILES.into_iter().map(profit_at).collect(),
            lengths: tally.lengths.clone(),
            mean_rolls: Some(tally.mean(tally.rolls.into())),
            mean_wagered: Some(tally.mean(tally.wagered)),
            mean_drawdown: Some(tally.mean(tally.drawdowns)),
            worst_drawdown: Some(tally.worst_drawdown),
            means: Some(means),
            profits,
            ..Self::default()
        }
    }
}
