//! The choices that settle how a table of rolls is read.

/// What would let a refused file be read. The caller words it for its users.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Remedy {
    /// Choose the columns that hold the roll.
    Column,
    /// Choose them, or say that the rows are values with their counts.
    ColumnOrTally,
    /// Keep only some rows.
    Filter,
    /// Pass over the rows that hold no roll.
    SkipBad,
    /// Pass over a slip; but the columns may not be dice at all.
    SkipOrChoose,
}
