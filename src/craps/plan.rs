//! When a session stops, and why it did.

const MEAN_SHOOTER_ROLLS: u64 = 9;

/// When a session stops: at the first of these limits that it reaches. With
/// none, it lasts until ruin or the strategy's `leave_when`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plan {
    /// The number of rolls.
    pub rolls: Option<u64>,
    /// The number of seven-outs.
    pub shooters: Option<u64>,
    /// The most dollars to lose. The player makes no bet that could pass it.
    pub stop_loss: Option<i64>,
    /// Dollars up, counting only the chips that may be taken down.
    pub win_goal: Option<i64>,
    /// As `win_goal`, but the session ends as [`Ending::Target`]. It is the
    /// total to leave with, less the bankroll.
    pub target_profit: Option<i64>,
}

impl Plan {
    /// A plan to leave after so many rolls, once the line bets are decided.
    pub fn of_rolls(rolls: u64) -> Self {
        Self { rolls: Some(rolls), ..Self::default() }
    }

    pub(super) fn limit_reached(
        &self,
        rolls: u64,
        shooters: u64,
    ) -> Option<Ending> {
        let is_reached = self.rolls.is_some_and(|limit| rolls >= limit)
            || self.shooters.is_some_and(|limit| shooters >= limit);
        is_reached.then_some(Ending::Limit)
    }

    /// The ending of a player who leaves with this `profit`, if it is enough.
    pub(super) fn goal_met_by(&self, profit: i64) -> Option<Ending> {
        if self.target_profit.is_some_and(|target| profit >= target) {
            Some(Ending::Target)
        } else {
            self.meets_goal(profit).then_some(Ending::WinGoal)
        }
    }

    pub(crate) fn stops_for_money(&self) -> bool {
        self.stop_loss.or(self.goal_profit()).is_some()
    }

    /// The profit at which the player leaves: the win goal or the target.
    pub(crate) fn goal_profit(&self) -> Option<i64> {
        self.win_goal.into_iter().chain(self.target_profit).min()
    }

    pub(super) fn meets_goal(&self, profit: i64) -> bool {
        self.win_goal.is_some_and(|goal| profit >= goal)
    }

    pub(super) fn cap_rolls(&self, rolls: u64) -> u64 {
        self.rolls.map_or(rolls, |limit| limit.min(rolls))
    }

    pub(super) fn rough_length(&self) -> Option<u64> {
        let Some(shooters) = self.shooters else { return self.rolls };
        Some(self.cap_rolls(shooters.saturating_mul(MEAN_SHOOTER_ROLLS)))
    }
}

/// Why a session ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ending {
    /// The limit of rolls or shooters was reached.
    #[default]
    Limit,
    /// The win goal was reached.
    WinGoal,
    /// No wanted bet fitted within the stop loss.
    StopLoss,
    /// The strategy stopped betting.
    Idle,
    /// The cash covered no next bet.
    Ruined,
    /// The target was reached.
    Target,
    /// The strategy's `leave_when` held.
    Left,
}

impl Ending {
    pub(crate) const ALL: [Self; 7] = [
        Self::Limit,
        Self::WinGoal,
        Self::StopLoss,
        Self::Idle,
        Self::Ruined,
        Self::Target,
        Self::Left,
    ];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Limit => "limit",
            Self::WinGoal => "win_goal",
            Self::StopLoss => "stop_loss",
            Self::Idle => "idle",
            Self::Ruined => "ruined",
            Self::Target => "target",
            Self::Left => "left",
        }
    }
}
