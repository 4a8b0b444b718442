//! Craps: the plain game at $1 a time, and the whole casino table.
//!
//! # The plain game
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
//! [`simulate`] plays millions of such games.
//!
//! # The casino table
//!
//! [`play_session`] plays a [`Strategy`] under the rules of a [`House`], until
//! a [`Plan`] ends it.
//!
//! # Questions
//!
//! Each craps command of the program is a question here. Its `answer` takes a
//! [`Simulation`](crate::Simulation), or `None` for exact figures alone.
//!
//! | Question | Asks | Answer |
//! |---|---|---|
//! | [`PassLineQuestion`] | How do plain games go? | [`PassLineAnswer`] |
//! | [`EdgesQuestion`] | What does each bet cost? | [`EdgesAnswer`] |
//! | [`HandsQuestion`] | How long does a shooter roll? | [`HandsAnswer`] |
//! | [`SessionQuestion`] | What does a strategy win? | [`SessionAnswer`] |
//! | [`BankrollQuestion`] | How much must I bring? | [`BankrollAnswer`] |
//! | [`GoalQuestion`] | How do I best reach a target? | [`GoalAnswer`] |

mod check;
mod game;
pub(crate) mod goal;
mod hands;
pub(crate) mod limits;
pub(crate) mod pass_line;
mod plan;
pub(crate) mod profit_path;
pub(crate) mod session;
pub(crate) mod strategy;
pub(crate) mod table;

pub use check::TableError;
pub use game::{
    CrapsError, Game, LaterRound, Outcome, RoundOne, game_session, later_round,
    play_game, round_one,
};
pub use goal::plan::GoalAdvice;
pub use goal::question::{GoalAnswer, GoalError, GoalQuestion};
pub use hands::{HandLength, HandsAnswer, HandsQuestion};
pub use pass_line::question::{
    PassLineAnswer, PassLineQuestion, Simulated, simulate,
};
pub use plan::{Ending, Plan};
pub use session::Session;
pub use session::bankroll::{BankrollAnswer, BankrollLevel, BankrollQuestion};
pub use session::question::{SessionAnswer, SessionQuestion, play_session};
pub use session::summary::SessionSummary;
pub(crate) use strategy::{Bettor, StakeNotes};
pub use strategy::{SessionError, Strategy};
pub use table::edges::{BetEdge, EdgesAnswer, EdgesQuestion};
pub use table::pays::Pays;
pub use table::{House, LoadError, TableDice};
