//! Reading users' files as they really save them, and writing files whole.

mod form;
pub(crate) mod limits;
pub(crate) mod output;
mod row;
pub(crate) mod sheets;
pub(crate) mod text;
pub(crate) mod toml;

pub(crate) use row::{Row, cleaned};
