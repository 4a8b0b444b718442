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
//! [`play_game`] plays one whole game, with money, for players who each have a
//! [`Style`]. Each command of the program is a question with an `answer`:
//!
//! | Question | It asks |
//! |---|---|
//! | [`WalkQuestion`] | Where does a token land, simulated and exactly? |
//! | [`ReturnsQuestion`] | What pays for itself soonest? |
//! | [`NextQuestion`] | Where may opponents land in their next turns? |
//! | [`PlayQuestion`] | Who wins whole games? |
//! | [`AdviceQuestion`] | What should a player do in this [`Position`]? |

pub(crate) mod advise;
pub(crate) mod game;
pub(crate) mod ids;
pub(crate) mod limits;
mod load;
pub(crate) mod next;
pub(crate) mod play;
pub(crate) mod players;
pub(crate) mod returns;
pub(crate) mod rules;
pub(crate) mod walk;

pub use advise::{
    Advice, AdviceError, AdviceQuestion, Bid, BreakEven, Choice, ChoiceKind,
    Position, TradeOffer, TradeVerdict, TurnRisk, Verdict,
};
pub use game::JailChoice;
// Only examples/train_expert.rs needs these.
#[doc(hidden)]
pub use game::{TRAINING_ROUNDS, train_expert};
pub(crate) use ids::{ByGroup, BySeat, BySquare, Group, Seat, Square};
pub use load::RulesError;
pub use next::{LandingChance, NextAnswer, NextQuestion};
pub use play::{
    GroupWins, PlayAnswer, PlayQuestion, SeatWins, Story, WinChance, play_game,
};
pub use players::Style;
pub use returns::{
    BuildStep, Development, GroupReturns, Outlay, PropertyReturns,
    ReturnsAnswer, ReturnsQuestion,
};
pub use rules::{HouseRules, RuleSet, Token};
pub use walk::{Landings, SquareLabel, Visits, WalkAnswer, WalkQuestion, walk};
