//! The limits on dice expressions and recorded dice.
//! docs/limits.md lists them.

/// Divides the limits on size and work. It is large only for the fuzzer, which
/// can then try many expressions and meet each limit.
pub(crate) const SHRINK: u64 = if cfg!(fuzzing) { 500 } else { 1 };

/// Dice in one roll of an expression, before rerolls and explosions.
pub(crate) const DICE: i64 = 10_000;
/// Dice thrown in an average roll, with rerolls and explosions.
pub(crate) const THROWS: f64 = 100_000.0 / SHRINK as f64;
/// Rolls in one `repeat`.
pub(crate) const REPEATS: i64 = 10_000;
/// Parts evaluated and members read in an average roll.
pub(crate) const STEPS: f64 = 1_000_000.0 / SHRINK as f64;
/// Sides of a die.
pub(crate) const SIDES: i64 = 1_000_000 / SHRINK as i64;
/// Distinct totals of an expression, or of any part of it.
pub(crate) const TOTALS: u64 = 1_000_000 / SHRINK;
/// Totals with exact chances, over all the expressions side by side.
pub(crate) const EXACT_TOTALS: u64 = 10_000_000;
/// Totals with exact fractions, over all the expressions side by side.
pub(crate) const FRACTION_TOTALS: u64 = 4_000_000;
/// Statements run and dice thrown in one round of a program.
pub(crate) const PROGRAM_STEPS: u64 = 20_000_000 / SHRINK;
/// States in the solution of a program.
pub(crate) const STATES: usize = 500_000 / SHRINK as usize;
/// States in the best play of a program with choices.
pub(crate) const PLAYED_STATES: usize =
    20_000_000 / (SHRINK * SHRINK.isqrt()) as usize;
/// Cases of a best play that are listed.
pub(crate) const PLAN_CASES: usize = 500_000;
/// Members of a pool that is joined from others.
pub(crate) const MEMBERS: usize = 100_000 / SHRINK as usize;
/// Options in one choice of a program.
pub(crate) const OPTIONS: u64 = 10_000;
/// Bytes in a line of recorded dice, or in a list in brackets.
pub(crate) const LIST_BYTES: usize = 32 << 20;
/// Rolls in a matrix or a list, which cannot be streamed.
pub(crate) const LIST_ROLLS: usize = 1_000_000;
/// The first rows of a file, which settle how it is read.
pub(crate) const SAMPLE_ROWS: usize = 1000;
/// Lines of text above a list in brackets.
pub(crate) const TITLE_LINES: usize = 100;
/// Columns in a table of recorded rolls.
pub(crate) const COLUMNS: usize = 100_000;
/// Rolls in a tally.
pub(crate) const TALLY_ROLLS: u64 = 1_000_000_000_000_000;
/// Groups of recorded rolls that each get a verdict.
pub(crate) const GROUPS: usize = 1000;
/// Dice times their sides, up to which each recorded die is tested.
pub(crate) const TESTED_FACES: usize = 10_000;
/// Up to one in this many recorded rolls may be a copying mistake.
pub(crate) const ROLLS_PER_SLIP: u64 = 50;

/// How many of the recorded `rolls` may be mistakes: 2%, but at least one.
pub(crate) fn slips(rolls: u64) -> u64 {
    (rolls / ROLLS_PER_SLIP).max(1)
}
