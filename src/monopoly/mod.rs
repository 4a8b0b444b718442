//! Monopoly: where a token lands as it goes round the board.
//!
//! A token starts on Go and rolls two dice. One roll is one landing, counted
//! where the token rests after any cards. The board, the decks and the rules
//! are data: a [`RuleSet`].
//!
//! ```
//! use dicesim::dice::SeededDice;
//! use dicesim::monopoly::{RuleSet, walk};
//!
//! let rules = RuleSet::built_in("basic")?;
//! let landings = walk(1000, &rules, &mut SeededDice::new(1))?;
//! assert_eq!(landings.counts().len(), 40);
//! assert_eq!(landings.counts()[30], 0); // Nobody rests on Go To Jail.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`play_game`] plays the whole game, with money, for players who each have a
//! [`Style`].

pub(crate) mod advise;
pub(crate) mod game;
pub(crate) mod limits;
mod load;
pub(crate) mod next;
pub(crate) mod play;
pub(crate) mod players;
pub(crate) mod returns;
pub(crate) mod rules;
pub(crate) mod walk;

#[doc(hidden)]
pub use game::{TRAINING_ROUNDS, Trained, train_expert};
pub use load::RulesError;
pub use play::single::play_game;
pub use play::story::Story;
pub use players::Style;
pub use rules::{HouseRules, RuleSet};
pub use walk::walker::{Landings, walk};
