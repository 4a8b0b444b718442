//! The limits on a TOML file.
//! docs/limits.md lists them.

/// Characters in the name of a strategy, rule set, square or group.
pub(crate) const NAME: usize = 200;
/// Bytes in a strategy or a rule set.
pub(crate) const TOML_BYTES: usize = 1 << 20;
