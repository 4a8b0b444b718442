//! When a session stops, and why it did.

use crate::craps::strategy::player::Halt;

/// The rolls of an average shooter, rounded up.
const SHOOTER_ROLLS: u64 = 9;

/// When a session stops: at the first of these that it reaches.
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
    /// A win goal that was given as a total to leave with.
    pub target_profit: Option<i64>,
}

impl Plan {
    /// The ending of a session that has had its rolls or its shooters.
    pub(super) fn limit(&self, rolls: u64, shooters: u64) -> Option<Ending> {
        let is_reached = self.rolls.is_some_and(|limit| rolls >= limit)
            || self.shooters.is_some_and(|limit| shooters >= limit);
        is_reached.then_some(Ending::Limit)
    }

    /// The ending of a player who leaves with this `profit`, if it is enough.
    pub(super) fn goal_met_by(&self, profit: i64) -> Option<Ending> {
        if self.meets_target(profit) {
            Some(Ending::Target)
        } else {
            self.meets_goal(profit).then_some(Ending::WinGoal)
        }
    }

    /// Whether some profit or loss ends a session.
    pub fn stops_for_money(&self) -> bool {
        self.stop_loss.or(self.enough()).is_some()
    }

    /// The profit at which the player leaves: the win goal or the target.
    pub fn enough(&self) -> Option<i64> {
        self.win_goal.into_iter().chain(self.target_profit).min()
    }

    /// Whether there is a win goal, and this profit meets it.
    pub(super) fn meets_goal(&self, profit: i64) -> bool {
        self.win_goal.is_some_and(|goal| profit >= goal)
    }

    /// Whether there is a target, and this profit meets it.
    pub(super) fn meets_target(&self, profit: i64) -> bool {
        self.target_profit.is_some_and(|target| profit >= target)
    }

    /// The lesser of `rolls` and the plan's limit of rolls.
    pub(super) fn cap_rolls(&self, rolls: u64) -> u64 {
        self.rolls.map_or(rolls, |limit| limit.min(rolls))
    }

    /// About how many rolls a session lasts at most, if its length is limited.
    pub(super) fn rough_length(&self) -> Option<u64> {
        let Some(shooters) = self.shooters else { return self.rolls };
        Some(self.cap_rolls(shooters.saturating_mul(SHOOTER_ROLLS)))
    }
}

/// Why a session ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ending {
    /// It reached its limit of rolls or shooters.
    #[default]
    Limit,
    /// It reached the win goal.
    WinGoal,
    /// No wanted bet fitted within the stop loss.
    StopLoss,
    /// The strategy stopped betting.
    Idle,
    /// The cash covered no next bet.
    Ruined,
    /// It reached the target.
    Target,
    /// The strategy's `leave_when` held.
    Left,
}

impl Ending {
    /// Every ending, in the order declared.
    pub const ALL: [Self; 7] = [
        Self::Limit,
        Self::WinGoal,
        Self::StopLoss,
        Self::Idle,
        Self::Ruined,
        Self::Target,
        Self::Left,
    ];

    /// Its name in JSON and CSV.
    pub fn key(self) -> &'static str {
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

impl From<Halt> for Ending {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Ruin => Self::Ruined,
            Halt::StopLoss => Self::StopLoss,
        }
    }
}
