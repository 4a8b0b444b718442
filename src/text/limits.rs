//! The limits on a formula, which docs/limits.md lists.

/// Characters in a dice expression or statement, or a strategy's formula.
pub(crate) const CHARACTERS: usize = 1000;
/// Characters in a dice program, without its comments and indents.
pub(crate) const PROGRAM_CHARACTERS: usize = 20_000;
/// Names in a dice program. The solver nests their `let`s.
pub(crate) const NAMES: usize = 200;
/// Levels of nesting in a formula or a program.
pub(crate) const NESTING: usize = 64;
/// Characters in the label of an expression, or the name of a band.
pub(crate) const LABEL: usize = 200;
