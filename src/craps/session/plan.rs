//! When a session stops, and why it did.

/// The rolls of an average shooter, rounded up.
const SHOOTER_ROLLS: u64 = 9;

/// When a session stops: at the first of these that it reaches.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plan {
    pub rolls: Option<u64>,
    /// The number of seven-outs.
    pub shooters: Option<u64>,
    /// Dollars down, as a positive number.
    pub stop_loss: Option<i64>,
    /// Dollars up.
    pub win_goal: Option<i64>,
}

impl Plan {
    /// Why a session in this position stops, if it does.
    pub(super) fn stop(
        &self,
        profit: i64,
        rolls: u64,
        shooters: u64,
    ) -> Option<Ending> {
        if self.meets_goal(profit) {
            Some(Ending::WinGoal)
        } else if self.stop_loss.is_some_and(|loss| profit <= -loss) {
            Some(Ending::StopLoss)
        } else if self.rolls.is_some_and(|limit| rolls >= limit)
            || self.shooters.is_some_and(|limit| shooters >= limit)
        {
            Some(Ending::Limit)
        } else {
            None
        }
    }

    /// Whether there is a win goal, and this profit meets it.
    pub(super) fn meets_goal(&self, profit: i64) -> bool {
        self.win_goal.is_some_and(|goal| profit >= goal)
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
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Ending {
    #[default]
    Limit,
    WinGoal,
    StopLoss,
    Idle,
    Ruined,
}

impl Ending {
    pub const ALL: [Self; 5] =
        [Self::Limit, Self::WinGoal, Self::StopLoss, Self::Idle, Self::Ruined];

    /// Its name in JSON and CSV.
    pub fn key(self) -> &'static str {
        ["limit", "win_goal", "stop_loss", "idle", "ruined"][self as usize]
    }
}
