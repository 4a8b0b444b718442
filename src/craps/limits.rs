//! The limits on craps games, strategies and sessions.
//! docs/limits.md lists them.

/// `[[bet]]` and `[[after]]` lines in a strategy.
pub(crate) const STRATEGY_LINES: usize = 1000;
/// The length from which plain games are counted together.
pub(crate) const GAME_LENGTH: usize = 250;
/// Counters in a strategy.
pub(crate) const COUNTERS: usize = 64;
/// Dollars in a bankroll, a goal or a table limit.
pub(crate) const BANKROLL: i64 = 1_000_000_000_000;
/// Dollars in a bet, or in a player's hands.
pub(crate) const DOLLARS: i64 = 1_000_000_000_000_000;
/// The largest multiple of a flat bet that a table may allow as odds.
pub(crate) const ODDS: i64 = 1000;
/// The most that a table may pay to 1. A win on `DOLLARS` must not overflow.
pub(crate) const PAYOUT: u16 = 5000;
/// The fastest pace of a table.
pub(crate) const ROLLS_PER_HOUR: u64 = 1000;
/// Rolls that one session may last.
pub(crate) const SESSION_ROLLS: u64 = 100_000_000;
/// Loaded dice must roll a 7, and a point, at least once in so many rolls.
pub(crate) const RAREST_ROLL: u32 = 100;
/// The longest hand whose chance may be asked for.
pub(crate) const HAND_ROLLS: u64 = 1000;
/// Amounts of cash for which a goal's plan has a bet.
pub(crate) const GOAL_LEVELS: usize = 50_000;
/// Steps in one round of the search for that plan.
pub(crate) const GOAL_STEPS: f64 = 250_000_000.0;
/// The shares of sessions for which a bankroll is found.
pub(crate) const SURVIVAL: std::ops::RangeInclusive<f64> = 1e-6..=0.999_999;
