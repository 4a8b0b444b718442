//! Reading users' files as they really save them, and writing files whole.

pub(crate) mod limits;
pub(crate) mod output;
pub(crate) mod text;
pub(crate) mod toml;
