//! Craps: the plain game at $1 a time.
//!
//! The first roll wins on 7 or 11 and loses on 2, 3 or 12. Any other total
//! is the point, and the shooter rolls on until the point wins or a 7 loses.
//! The functions here take those totals as arguments, so you can vary them.
//!
//! ```
//! use dicesim::craps::{Outcome, play_game};
//! use dicesim::dice::ScriptedDice;
//!
//! let mut dice = ScriptedDice::from_totals([10, 9, 9, 9, 6, 7])?;
//! let game = play_game(&[7, 11], &[2, 3, 12], 7, &mut dice)?;
//! assert_eq!((game.outcome, game.rounds), (Outcome::Lose, 6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For the whole casino table, [`play_session`] plays a [`Strategy`] under the
//! rules of a [`House`].

mod game;
pub(crate) mod goal;
pub(crate) mod hands;
pub(crate) mod limits;
pub(crate) mod pass_line;
pub(crate) mod profit_path;
pub(crate) mod session;
pub(crate) mod strategy;
pub(crate) mod table;

pub use game::{
    CrapsError, Game, LaterRound, Outcome, RoundOne, game_session, later_round,
    play_game, round_one,
};
pub use pass_line::question::{Simulated, simulate};
pub use session::{Ending, Plan, Session, play_session};
pub use strategy::{SessionError, Strategy};
pub use table::house::House;
