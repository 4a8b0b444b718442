//! Trades that are worth proposing.

use std::convert::Infallible;

use serde::Serialize;

use super::Situation;
use super::outcomes::{Outcomes, is_clear_gain, is_clear_loss};
use super::playout::Scenario;
use super::prices::rounded;
use crate::monopoly::game::expert::{TurnStage, deals, price_range};
use crate::monopoly::game::{Squares, Trade};
use crate::sim::run::Run;
use crate::sim::sort_by_figure;
use crate::sim::{Estimate, Simulation};

/// The most trades that are played out.
const MOST_OFFERS: usize = 3;
/// A trade is played out if the network expects it to add at least this much
/// chance.
const LEAST_GAIN: f32 = 0.01;
/// The pilot run that sets the prices has the main run's games divided by this.
const TRIAL_SHARE: u64 = 4;

/// A trade from which both sides clearly gain, over a refusal that lasts.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TradeOffer {
    /// The partner's name.
    pub with: String,
    /// The names of the squares that the player hands over.
    pub give: Vec<String>,
    /// The names of those that the player receives.
    pub get: Vec<String>,
    /// What the player adds; below 0 for cash received.
    pub cash: i64,
    /// What the trade adds to the player's chance.
    pub gain: Estimate,
    /// What the trade adds to the partner's chance.
    pub their_gain: Estimate,
}

/// The trades that the network likes best, each at the price that it finds
/// fair. No two are with one partner over the same groups.
pub(super) fn shortlist(position: &Situation) -> Vec<Trade> {
    let Situation { table, seat, .. } = position;
    let mut evaluator = position.evaluator();
    let before = evaluator.chances(table, TurnStage::Building);
    let mut judged = Vec::new();
    for deal in deals(table, *seat, true) {
        let cash = evaluator.price_for_lead(
            table,
            &deal,
            price_range(table, &deal),
            0.0,
        );
        let trade = Trade { cash: rounded(cash), ..deal };
        let [gain, theirs] = evaluator.gains(table, &trade, &before);
        if gain >= LEAST_GAIN && theirs > 0.0 && table.allows_trade(&trade) {
            judged.push((gain, trade));
        }
    }
    sort_by_figure(&mut judged, |&(gain, _)| -f64::from(gain));
    let mut refusals = Vec::new();
    let mut trades = Vec::new();
    for (_, trade) in judged {
        let refusal = position.refusal_of(&trade);
        if trades.len() < MOST_OFFERS && !refusals.contains(&refusal) {
            refusals.push(refusal);
            trades.push(trade);
        }
    }
    trades
}

/// The `trades`, each with the cash that would even out the gains seen in a
/// short pilot run. That run has its own dice, so that the final figures are
/// not biased by the choice of price.
pub(super) fn repriced(
    position: &Situation,
    trades: &[Trade],
    run: &Run,
) -> Vec<Trade> {
    let both =
        |trade: &Trade| [Scenario::Trade(*trade), position.refusal_of(trade)];
    let scenarios = Vec::from_iter(trades.iter().flat_map(both));
    let unwatched =
        Simulation::new(!run.seed).run(run.count.div_ceil(TRIAL_SHARE));
    let trial = Run { threads: run.threads, ..unwatched };
    let unobserved = |_| Ok::<_, Infallible>(());
    let Ok(outcomes) = Outcomes::of(position, &scenarios, &trial, unobserved);
    let evened = |trade: &Trade| {
        let [made, refused] = both(trade);
        let lead =
            outcomes.lead(&made, &refused, [trade.proposer, trade.partner]);
        lead.simulated
            .map_or(*trade, |lead| evened(position, trade, lead as f32))
    };
    trades.iter().map(evened).collect()
}

/// Changes the cash in a `trade` so that, by the network, the proposer gives up
/// a `lead` over the partner, as far as the payer can raise it.
fn evened(position: &Situation, trade: &Trade, lead: f32) -> Trade {
    let table = &position.table;
    let mut evaluator = position.evaluator();
    let before = evaluator.chances(table, TurnStage::Building);
    let [own, theirs] = evaluator.gains(table, trade, &before);
    let range =
        (-table.most_to_pay(&trade.reversed()), table.most_to_pay(trade));
    let cash =
        evaluator.price_for_lead(table, trade, range, own - theirs - lead);
    Trade { cash: rounded(cash), ..*trade }
}

/// Those of the `trades` that clearly helped both sides, and were not clearly
/// worse for the player than playing on, the best first.
pub(super) fn proven(
    position: &Situation,
    trades: &[Trade],
    outcomes: &Outcomes,
) -> Vec<TradeOffer> {
    let rules = position.rules();
    let names = |land: Squares| {
        land.iter().map(|square| rules.name_of(square).to_owned()).collect()
    };
    let offer = |trade: &Trade| {
        let refusal = position.refusal_of(trade);
        let gain =
            |seat| outcomes.gain(&Scenario::Trade(*trade), &refusal, seat);
        TradeOffer {
            with: position.names[trade.partner].clone(),
            give: names(trade.gives),
            get: names(trade.gets),
            cash: trade.cash,
            gain: gain(trade.proposer),
            their_gain: gain(trade.partner),
        }
    };
    let is_sound = |trade: &&Trade| {
        !is_clear_loss(&outcomes.gain(
            &Scenario::Trade(**trade),
            &Scenario::Free,
            trade.proposer,
        ))
    };
    let mut offers = Vec::from_iter(trades.iter().filter(is_sound).map(offer));
    offers.retain(|offer| {
        is_clear_gain(&offer.gain) && is_clear_gain(&offer.their_gain)
    });
    sort_by_figure(&mut offers, |offer| {
        offer.gain.simulated.map_or(f64::INFINITY, |gain| -gain)
    });
    offers
}
