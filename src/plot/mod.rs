//! Charts, as PNG or SVG. They need no font on the machine.
//!
//! ```
//! use dicesim::dice::{SeededDice, roll_dice};
//! use dicesim::plot::round_hist;
//!
//! let rolls = roll_dice(1000, &mut SeededDice::new(1))?;
//! let path = std::env::temp_dir().join("rolls.png");
//! round_hist(&rolls).save(path)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod axis;
mod backend;
pub(crate) mod bars;
pub(crate) mod board;
mod canvas;
mod chart;
mod font;
pub(crate) mod heat_table;
pub(crate) mod histogram;
mod legend;
mod library;
pub(crate) mod normal;
mod panels;
pub(crate) mod profit;
mod series;
pub(crate) mod style;

use axis::Scale;
pub(crate) use axis::{Axis, Unit};
use backend::Backend;
use canvas::{Area, Caption, Drawn, Pixel, TITLE_HEIGHT, fill, write_title};
pub use chart::Chart;
pub(crate) use chart::Picture;
pub use library::{board_plot, profit_plot, round_bars, round_hist};
pub(crate) use panels::{Panel, Panels};
pub(crate) use series::Series;
