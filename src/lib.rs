//! Simulate dice, craps and Monopoly.
//!
//! - [`dice`]: sources of dice, [`dice::roll_dice`], and dice notation.
//! - [`craps`]: a round, a game, a session, and [`craps::simulate`].
//! - [`monopoly`]: a token's walk round any board, and the whole game.
//! - [`plot`]: rolls, profit and the board, as PNG or SVG.
//!
//! Every function that rolls takes its dice, or a seed, as an argument. Seeded
//! dice make a simulation that can be repeated, and scripted dice make a test.
//!
//! ```
//! use dicesim::craps::game_session;
//! use dicesim::dice::{SeededDice, roll_dice};
//!
//! let mut dice = SeededDice::new(2024);
//!
//! // About one roll in six is a 7.
//! let totals = roll_dice(6000, &mut dice)?.totals();
//! let sevens = totals.iter().filter(|&&total| total == 7).count();
//! assert!((900..1100).contains(&sevens));
//!
//! // In the long run the house wins.
//! let profit = game_session(100_000, &[7, 11], &[2, 3, 12], 7, &mut dice);
//! assert!(profit[99_999] < 0);
//! # Ok::<(), dicesim::dice::DiceError>(())
//! ```
//!
//! # A dice expression
//!
//! [`dice::RngDice`] rolls with any generator of the `rand` crate.
//!
//! ```
//! use dicesim::dice::{Expression, RngDice};
//! use rand::SeedableRng;
//!
//! let mut dice = RngDice(rand::rngs::StdRng::seed_from_u64(1));
//! let ability: Expression = "4d6kh3".parse()?;
//! assert!((3..=18).contains(&ability.roll(&mut dice)?));
//! assert_eq!(ability.distribution()?.probability(3), 1.0 / 1296.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A session of craps
//!
//! ```
//! use dicesim::craps::{House, Plan, Strategy, play_session};
//!
//! let strategy = Strategy::built_in("iron-cross")?;
//! let plan = Plan::of_rolls(200);
//! // A bankroll of $1,000, and the seed 1.
//! let session = play_session(&strategy, &House::default(), 1000, plan, 1)?;
//! println!("{:+} dollars in {} rolls", session.profit, session.rolls);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A game of Monopoly
//!
//! ```
//! use dicesim::monopoly::{RuleSet, Style, play_game};
//!
//! let rules = RuleSet::built_in("official")?;
//! let players = vec![Style::built_in("trader")?; 4];
//! let game = play_game(&rules, &players, 1)?;
//! if let Some(seat) = game.winner {
//!     println!("Player {} won in round {}.", seat + 1, game.rounds);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Many rounds, beside the exact answer
//!
//! Each command of the program is a question, with an `answer`. Its figures are
//! [`Estimate`]s: simulated, with a 95% interval, and exact where that can be
//! had. A [`Simulation`] holds the seed.
//!
//! ```
//! use dicesim::Simulation;
//! use dicesim::craps::{HandsQuestion, House};
//!
//! let house = House::default();
//! let question = HandsQuestion { house, hands: 10_000, at_least: None };
//! let mean = question.answer(Some(&Simulation::new(1)))?.mean;
//! println!("A shooter's hand lasts {mean:.2} rolls.");
//! assert_eq!(mean.fraction.as_deref(), Some("1671/196"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For the library alone, turn off the default feature `cli`.

// Without the command line, the machinery that only it uses looks unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
pub mod cli;
pub mod craps;
pub mod dice;
pub mod monopoly;
pub mod plot;

#[cfg(test)]
mod coverage_tests;
mod files;
mod sim;
mod text;

pub use sim::{Estimate, Simulation};
pub use text::Diagnostic;
