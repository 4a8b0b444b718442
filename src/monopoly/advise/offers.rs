//! Trades that are worth proposing.

use serde::Serialize;

use super::prices::{payable, rounded};
use super::{Outcomes, Scenario, Situation, is_clear_gain, is_clear_loss};
use crate::monopoly::game::expert::{Appraiser, deals, price_range};
use crate::monopoly::game::{Squares, Trade};
use crate::sim::run::Run;
use crate::sim::{Estimate, Simulation, sort_by_figure};

/// The most trades that are played out.
const MOST_OFFERS: usize = 3;
/// A trade is played out if the network expects it to add at least this much
/// chance.
const LEAST_GAIN: f32 = 0.01;
/// The pilot run that sets the prices has the main run's games divided by this.
const PILOT_SHARE: u64 = 4;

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
    let mut appraiser = Appraiser::new(&mut evaluator, table);
    let mut judged = Vec::new();
    for deal in deals(table, *seat, true) {
        let cash = appraiser.even_price(&deal, price_range(table, &deal));
        let trade = Trade { cash: rounded(cash), ..deal };
        let [gain, theirs] = appraiser.gains(&trade);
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
    let both = |trade| position.made_and_refused(trade);
    let scenarios = Vec::from_iter(trades.iter().flat_map(both));
    let unwatched =
        Simulation::new(!run.seed).run(run.count.div_ceil(PILOT_SHARE));
    let pilot = Run { threads: run.threads, ..unwatched };
    let outcomes = Outcomes::of(position, &scenarios, &pilot, None);
    let evened = |trade: &Trade| {
        let [made, refused] = position.made_and_refused(trade);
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
    let mut appraiser = Appraiser::new(&mut evaluator, table);
    let [own, theirs] = appraiser.gains(trade);
    let kept = own - theirs - lead;
    let excess = |own, theirs| theirs + kept - own;
    let cash = appraiser.price_where(trade, payable(table, trade), excess);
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
        let [made, refused] = position.made_and_refused(trade);
        let [gain, their_gain] = [trade.proposer, trade.partner]
            .map(|seat| outcomes.gain(&made, &refused, seat));
        let versus_free = outcomes.gain(&made, &Scenario::Free, trade.proposer);
        let helps_both = is_clear_gain(&gain) && is_clear_gain(&their_gain);
        (helps_both && !is_clear_loss(&versus_free)).then(|| TradeOffer {
            with: position.names[trade.partner].clone(),
            give: names(trade.gives),
            get: names(trade.gets),
            cash: trade.cash,
            gain,
            their_gain,
        })
    };
    let mut offers = Vec::from_iter(trades.iter().filter_map(offer));
    sort_by_figure(&mut offers, |offer| {
        offer.gain.simulated.map_or(f64::INFINITY, |gain| -gain)
    });
    offers
}
