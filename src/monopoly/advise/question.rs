//! The question that `monopoly advise` asks, as plain data.

use super::names::seat_called;
use super::{Advice, Adviser, Goods, Position, Proposal, Situation, buy};
use crate::monopoly::game::Board;
use crate::monopoly::limits::{self, check_range};
use crate::sim::Simulation;
use crate::text::{Diagnostic, Result};

/// Who will win a game in progress, and what should one player do now?
///
/// ```no_run
/// use dicesim::Simulation;
/// use dicesim::monopoly::{AdviceQuestion, Position};
///
/// let mut question = AdviceQuestion::new(Position::load("game.toml")?);
/// question.buy = Some("Boardwalk".into());
/// let advice = question.answer(Some(&Simulation::new(1)))?;
/// println!("Bid up to {}.", advice.buy.unwrap().worth);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AdviceQuestion {
    /// The game as it stands.
    pub position: Position,
    /// The name of the player to advise, if not the one on turn.
    pub player: Option<String>,
    /// A debt that this player must raise now.
    pub owe: Option<u64>,
    /// The name of the player who is owed that, if it is not the bank.
    pub to: Option<String>,
    /// A property of the bank's, for which to find the most to bid.
    pub buy: Option<String>,
    /// What a trade would give: properties, groups, amounts or `jail card`.
    pub give: Vec<String>,
    /// What that trade would get in return.
    pub get: Vec<String>,
    /// The name of the partner, if not the owner of what is got.
    pub with: Option<String>,
    /// How often to play out each choice, if not about 6,500 games in all.
    pub games: Option<u64>,
}

/// Why an [`AdviceQuestion`] has no answer.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct AdviceError {
    /// The name of the question's field that is wrong, if it is just one.
    pub field: Option<&'static str>,
    /// What is wrong.
    pub cause: Diagnostic,
}

impl From<Diagnostic> for AdviceError {
    fn from(cause: Diagnostic) -> Self {
        Self { field: None, cause }
    }
}

fn about(field: &'static str) -> impl Fn(Diagnostic) -> AdviceError {
    move |cause| AdviceError { field: Some(field), cause }
}

impl AdviceQuestion {
    /// Asks what the player on turn should do now.
    pub fn new(position: Position) -> Self {
        Self {
            position,
            player: None,
            owe: None,
            to: None,
            buy: None,
            give: Vec::new(),
            get: Vec::new(),
            with: None,
            games: None,
        }
    }

    /// Plays the game out many times. With no `simulation`, the advice has only
    /// the exact risk of the coming turn.
    ///
    /// # Errors
    ///
    /// If a name is unknown, or the rules forbid what is asked about.
    pub fn answer(
        &self,
        simulation: Option<&Simulation>,
    ) -> Result<Advice, AdviceError> {
        let board = Board::new(&self.position.rules)?;
        let adviser = self.adviser(&board)?;
        let games = self.games.unwrap_or_else(|| adviser.usual_games());
        check_range("games", games, 1..=limits::COUNT)?;
        let run = simulation.map(|simulation| simulation.run(games));
        Ok(adviser.answer(run.as_ref(), None)?)
    }

    /// Checks the question on the `board` of its rules, and finds what to try.
    pub(crate) fn adviser<'a>(
        &'a self,
        board: &'a Board<'a>,
    ) -> Result<Adviser<'a>, AdviceError> {
        let mut position = self.position.on_board(board)?;
        if let Some(name) = &self.player {
            let seat = seat_called(&position.names, name);
            position.seat = seat.map_err(about("player"))?;
        }
        if let Some(amount) = self.owe {
            position.owe(amount).map_err(about("owe"))?;
        }
        let to = self.to.as_ref().map(|name| position.rival_called(name));
        position.creditor = to.transpose().map_err(about("to"))?;
        let buy = self.buy.as_ref().map(|name| buy::for_sale(&position, name));
        let buy = buy.transpose().map_err(about("buy"))?;
        let proposal = self.proposal(&position)?;
        if self.owe.is_some() && (buy.is_some() || proposal.is_some()) {
            let cause = "a debt comes before any bid or trade. Ask about one.";
            return Err(about("owe")(Diagnostic::new(cause)));
        }
        Ok(Adviser::new(position, buy, proposal))
    }

    fn proposal(
        &self,
        position: &Situation,
    ) -> Result<Option<Proposal>, AdviceError> {
        if self.give.is_empty() && self.get.is_empty() {
            return Ok(None);
        }
        let rules = position.rules();
        let give = Goods::read(rules, &self.give).map_err(about("give"))?;
        let get = Goods::read(rules, &self.get).map_err(about("get"))?;
        let with = self.with.as_ref().map(|name| position.rival_called(name));
        let with = with.transpose().map_err(about("with"))?;
        Ok(Some(Proposal::new(position, give, get, with)?))
    }
}
