//! The limits on the size of a run, which docs/limits.md lists.

/// Rounds, games, laps, trials, sessions or rolls in one run.
pub(crate) const COUNT: u64 = 1_000_000_000_000_000;
/// The largest `--threads`.
pub(crate) const THREADS: u64 = 1024;
/// Expressions or strategies side by side.
pub(crate) const SIDE_BY_SIDE: usize = 20;
/// Whole runs in `--repeat`.
pub(crate) const REPEATS: u64 = 10_000;
/// Values in `--for`.
pub(crate) const SWEEP_VALUES: usize = 200;
/// Values in the table that `--for` makes when given twice.
pub(crate) const SWEEP_CELLS: usize = 400;
/// Distinct totals of `roll --for`, over all its expressions and values.
pub(crate) const SWEEP_TOTALS: u64 = 5_000_000;
/// Faces of dice such as `d{1..9}` in `roll --for`, over all its values.
pub(crate) const SWEEP_FACES: u64 = 10_000_000;
/// Ranges in `--bands`.
pub(crate) const BANDS: usize = 20;
/// Bytes in the file of a dice program.
pub(super) const PROGRAM_BYTES: u64 = 1 << 16;
/// States of best play that a sweep keeps in memory.
pub(super) const SWEEP_STATES: u64 = 20_000_000;
