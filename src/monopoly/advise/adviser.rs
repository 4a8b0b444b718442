//! Gathers the scenarios that some advice needs, and plays them out.

use serde::Serialize;

use super::buy::Auction;
use super::trade::PricedTrade;
use super::{
    Bid, Choice, Outcomes, Proposal, Scenario, Situation, TradeOffer,
    TradeVerdict, TurnPlan, TurnRisk, choices, next_turn, offers, plans,
};
use crate::monopoly::game::{Listener, Trade};
use crate::monopoly::play::WinChance;
use crate::monopoly::{Square, limits};
use crate::sim::Estimate;
use crate::sim::run::Run;
use crate::text::Result;

/// The default number of playouts, over all scenarios.
const USUAL_PLAYOUTS: u64 = 6500;
/// The default number of games for each scenario is a multiple of this.
const ROUND_GAMES: u64 = 50;

/// A position, with everything that is to be played out from it.
pub(crate) struct Adviser<'a> {
    pub position: Situation<'a>,
    pub proposal: Option<Proposal>,
    plans: Vec<TurnPlan>,
    offers: Vec<Trade>,
    auction: Option<Auction>,
    trade: Option<PricedTrade>,
}

/// The answer to an [`AdviceQuestion`](super::AdviceQuestion).
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The name of the player on turn.
    pub turn: String,
    /// The name of the player who is advised.
    pub player: String,
    /// The times that each choice, offer or price was played out.
    pub games: Option<u64>,
    /// The share of playouts that had a winner.
    pub finished: Estimate,
    /// Each player's chance to win, with everyone free to do as they like.
    pub players: Vec<WinChance>,
    /// What the player's next turn may cost.
    pub next_turn: Vec<TurnRisk>,
    /// Best first. Of the choices that the games cannot tell apart, the
    /// cheapest leads.
    pub choices: Vec<Choice>,
    /// The player's chance in `players`, less that of the best choice.
    #[serde(skip)]
    pub free_versus_best: Estimate,
    /// Trades worth proposing, the best first.
    pub offers: Vec<TradeOffer>,
    /// The most to bid, if a property is at auction.
    pub buy: Option<Bid>,
    /// What the trade does, if one is on offer.
    pub trade: Option<TradeVerdict>,
}

impl<'a> Adviser<'a> {
    /// Prepares to find the most to bid for a square to `buy`, and whether to
    /// make a `proposal`. With neither, it prepares to find what to do now.
    pub fn new(
        position: Situation<'a>,
        buy: Option<Square>,
        proposal: Option<Proposal>,
    ) -> Self {
        let has_deal = buy.is_some() || proposal.is_some();
        let dealings = if has_deal { 1 } else { limits::CHOICES };
        let mut offers = Vec::new();
        if !has_deal && position.debt.is_none() {
            offers = offers::shortlist(&position);
        }
        let trade = proposal.as_ref().map(|p| PricedTrade::of(&position, p));
        Self {
            plans: plans::shortlist(&position, dealings),
            offers,
            auction: buy.map(|square| Auction::of(&position, square)),
            trade,
            proposal,
            position,
        }
    }

    /// Every scenario that the answer needs, without repeats.
    fn scenarios(&self, offers: &[Trade]) -> Vec<Scenario> {
        let mut all = vec![Scenario::Free];
        all.extend(self.plans.iter().cloned().map(Scenario::Plan));
        all.extend(
            offers.iter().flat_map(|o| self.position.made_and_refused(o)),
        );
        all.extend(self.auction.iter().flat_map(Auction::scenarios));
        all.extend(self.trade.iter().flat_map(PricedTrade::scenarios));
        let mut scenarios = Vec::new();
        for scenario in all {
            if !scenarios.contains(&scenario) {
                scenarios.push(scenario);
            }
        }
        scenarios
    }

    /// The games for each scenario that take a few seconds in all.
    pub fn usual_games(&self) -> u64 {
        let games = USUAL_PLAYOUTS / self.scenarios(&self.offers).len() as u64;
        games.next_multiple_of(ROUND_GAMES)
    }

    /// With no `run`, the advice has only its exact figures. A `listener` is
    /// shown the games of free play, which stop if it fails.
    pub fn answer(
        &self,
        run: Option<&Run>,
        listener: Option<&mut (dyn Listener + Send)>,
    ) -> Result<Advice> {
        let Situation { names, table, seat, .. } = &self.position;
        let unknown = |name| WinChance { name, wins: Estimate::default() };
        let advice = Advice {
            turn: names[table.turn].clone(),
            player: names[*seat].clone(),
            players: names.iter().cloned().map(unknown).collect(),
            next_turn: next_turn::risks(&self.position, run)?,
            ..Advice::default()
        };
        let Some(run) = run else { return Ok(advice) };
        let offers = offers::repriced(&self.position, &self.offers, run);
        let scenarios = self.scenarios(&offers);
        let outcomes = Outcomes::of(&self.position, &scenarios, run, listener);
        Ok(self.with_games(advice, &offers, &outcomes))
    }

    fn with_games(
        &self,
        advice: Advice,
        offers: &[Trade],
        outcomes: &Outcomes,
    ) -> Advice {
        let position = &self.position;
        let seat = position.seat;
        let (best, choices) = choices::ranked(position, &self.plans, outcomes);
        Advice {
            games: Some(outcomes.games),
            finished: outcomes.finished(&Scenario::Free),
            players: outcomes.chances(&Scenario::Free, &position.names),
            choices,
            free_versus_best: outcomes.gain(&Scenario::Free, &best, seat),
            offers: offers::proven(position, offers, outcomes),
            buy: self.auction.as_ref().map(|deal| deal.bid(position, outcomes)),
            trade: self.trade.as_ref().map(|t| t.verdict(position, outcomes)),
            ..advice
        }
    }
}
