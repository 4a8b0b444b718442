//! What a trade does to everyone's chances, and the cash that suits both sides.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::prices::{grid, payable, rounded};
use super::{
    BreakEven, Goods, Outcomes, Scenario, Situation, is_clear_gain,
    is_clear_loss,
};
use crate::monopoly::Seat;
use crate::monopoly::game::Trade;
use crate::monopoly::game::expert::Appraiser;
use crate::monopoly::play::WinChance;
use crate::sim::Estimate;
use crate::text::{Diagnostic, Result};

/// A trade that the advised player could make.
pub(crate) struct Proposal {
    pub with: Seat,
    pub give: Goods,
    pub get: Goods,
}

/// What to answer to a trade.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The trade beats a lasting refusal, and is not clearly worse than playing
    /// on.
    Accept,
    /// With another sum the trade would be accepted, and would suit the
    /// partner.
    Counter,
    /// No sum that was tried would do.
    Refuse,
}

/// What a trade does, beside a refusal that lasts. Sums are cash that the
/// player adds to the trade as proposed, and are below 0 for cash received.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TradeVerdict {
    /// The partner's name.
    pub with: String,
    /// What to answer.
    pub verdict: Verdict,
    /// For a counter-offer, all the cash that the player is then to hand over;
    /// below 0 for cash received.
    pub counter_cash: Option<i64>,
    /// The player's chance after the trade, less that of playing on.
    pub versus_playing_on: Estimate,
    /// Each player's chance if those two never trade within its groups.
    pub refused: Vec<WinChance>,
    /// Each player's chance after the trade.
    pub after: Vec<WinChance>,
    /// What the trade adds to the player's chance.
    pub gain: Estimate,
    /// What the trade adds to the partner's chance.
    pub their_gain: Estimate,
    /// The most that the player can add and still gain.
    #[serde(serialize_with = "write_amount")]
    pub most_to_add: BreakEven,
    /// The least that the player must add for the partner to gain.
    #[serde(serialize_with = "write_amount")]
    pub least_to_add: BreakEven,
    /// The sum with which both gain most alike; `None` if none helps both.
    #[serde(flatten, serialize_with = "write_fair_cash")]
    pub fair_cash: Option<BreakEven>,
    /// A player who is bankrupt at once by the interest on the trade's
    /// mortgaged land.
    pub bankrupts: Option<String>,
    /// The sums that were played out, ascending.
    pub(crate) prices: Vec<TradePrice>,
}

/// What a trade does with one sum added.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct TradePrice {
    /// What the player adds.
    pub added: i64,
    pub wins: Estimate,
    pub their_wins: Estimate,
    pub gain: Estimate,
    pub their_gain: Estimate,
    /// The player's chance, less that of playing on as the game stands.
    pub versus_playing_on: Estimate,
    /// The player's gain less the partner's.
    #[serde(skip)]
    lead: Estimate,
}

impl TradePrice {
    /// Whether the player should accept the trade with this sum.
    fn is_acceptable(&self) -> bool {
        is_clear_gain(&self.gain) && !is_clear_loss(&self.versus_playing_on)
    }
}

fn write_amount<S: Serializer>(
    sum: &BreakEven,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.serialize_i64(sum.amount)
}

/// Writes the fair cash and its interval as sibling keys, which are `null` if
/// there is none.
fn write_fair_cash<S: Serializer>(
    sum: &Option<BreakEven>,
    out: S,
) -> Result<S::Ok, S::Error> {
    let mut keys = out.serialize_map(None)?;
    keys.serialize_entry("fair_cash", &sum.map(|sum| sum.amount))?;
    keys.serialize_entry("low", &sum.map(|sum| sum.low))?;
    keys.serialize_entry("high", &sum.map(|sum| sum.high))?;
    let is_end = sum.is_some_and(|sum| sum.out_of_range);
    keys.serialize_entry("out_of_range", &is_end)?;
    keys.end()
}

impl Proposal {
    /// Refuses a trade that the rules forbid. Without `with`, the partner is
    /// the owner of the land received, or else the only rival.
    pub fn new(
        position: &Situation,
        give: Goods,
        get: Goods,
        with: Option<Seat>,
    ) -> Result<Self> {
        let Situation { table, seat: own, .. } = position;
        if position.rules().house.no_trades {
            let cause = "the house rule `no-trades` forbids any trade.";
            return Err(Diagnostic::new(cause));
        }
        give.check(position, *own)?;
        let owners = get.land.iter().filter_map(|s| table.deeds[s].owner());
        let only = table.rivals(*own).filter(|_| table.seats.len() == 2);
        let mut candidates = with.into_iter().chain(owners).chain(only);
        let Some(with) = candidates.find(|seat| seat != own) else {
            let cause = match get.land.iter().next() {
                Some(square) => {
                    let name = position.rules().name_of(square);
                    Diagnostic::new(format!("no other player owns {name}."))
                }
                None => Diagnostic::new("who is this trade with?")
                    .about_setting("with"),
            };
            return Err(cause);
        };
        get.check(position, with)?;
        Ok(Self { with, give, get })
    }

    pub fn notes(&self, position: &Situation) -> Vec<String> {
        let given = self.give.notes(position, position.seat);
        [given, self.get.notes(position, self.with)].concat()
    }
}

/// A trade, and the sums of cash with which to play it out.
pub(super) struct PricedTrade {
    trade: Trade,
    refusal: Scenario,
    /// All the cash that the player hands over, ascending. One of these is as
    /// proposed.
    prices: Vec<i64>,
    /// The one with which the network expects both sides to gain alike.
    likeliest: i64,
}

impl PricedTrade {
    /// Spreads the prices over all that either side could pay.
    pub fn of(position: &Situation, proposal: &Proposal) -> Self {
        let Proposal { with, give, get } = proposal;
        let table = &position.table;
        let trade = Trade {
            proposer: position.seat,
            partner: *with,
            gives: give.land,
            gets: get.land,
            cash: give.cash - get.cash,
            jail_cards: give.jail_cards - get.jail_cards,
        };
        let range = payable(table, &trade);
        let land = give.land.or(get.land).iter();
        let dearest = land.map(|square| table.board.land[square].price).max();
        let value = dearest.unwrap_or(position.rules().amounts.jail_fine);
        let mut evaluator = position.evaluator();
        let even =
            Appraiser::new(&mut evaluator, table).even_price(&trade, range);
        let likeliest = rounded(even);
        let mut prices = grid(range, likeliest, value);
        if let Err(index) = prices.binary_search(&trade.cash) {
            prices.insert(index, trade.cash);
        }
        Self { trade, refusal: position.refusal_of(&trade), prices, likeliest }
    }

    /// The scenario in which the trade is made with so much `cash` in all.
    fn made(&self, cash: i64) -> Scenario {
        Scenario::Trade(Trade { cash, ..self.trade })
    }

    pub fn scenarios(&self) -> impl Iterator<Item = Scenario> {
        let made = self.prices.iter().map(|&cash| self.made(cash));
        made.chain([self.refusal.clone()])
    }

    /// The outcome with so much `cash` in all.
    fn at(&self, cash: i64, outcomes: &Outcomes) -> TradePrice {
        let Trade { proposer, partner, .. } = self.trade;
        let made = self.made(cash);
        TradePrice {
            added: cash - self.trade.cash,
            wins: outcomes.wins(&made, proposer),
            their_wins: outcomes.wins(&made, partner),
            gain: outcomes.gain(&made, &self.refusal, proposer),
            their_gain: outcomes.gain(&made, &self.refusal, partner),
            versus_playing_on: outcomes.gain(&made, &Scenario::Free, proposer),
            lead: outcomes.lead(&made, &self.refusal, [proposer, partner]),
        }
    }

    /// Weighs the trade as proposed, and at the other prices.
    pub fn verdict(
        &self,
        position: &Situation,
        outcomes: &Outcomes,
    ) -> TradeVerdict {
        let names = &position.names;
        let made = Scenario::Trade(self.trade);
        let playout = position.begin(&made, (0, 0), ());
        let bankrupt = playout.game.table().seats.position(|seat| seat.is_out);
        let at = |&cash: &i64| self.at(cash, outcomes);
        let prices = Vec::from_iter(self.prices.iter().map(at));
        let proposed = at(&self.trade.cash);
        let (verdict, counter) =
            answer(&proposed, &prices, self.likeliest - self.trade.cash);
        let TradePrice { gain, their_gain, versus_playing_on, .. } = proposed;
        let own = prices.iter().map(|at| (at.added, &at.gain));
        let theirs = prices.iter().rev().map(|at| (-at.added, &at.their_gain));
        let most = BreakEven::of(&Vec::from_iter(own), 0);
        let least = BreakEven::of(&Vec::from_iter(theirs), 0).reversed();
        TradeVerdict {
            with: names[self.trade.partner].clone(),
            verdict,
            counter_cash: counter.map(|added| self.trade.cash + added),
            versus_playing_on,
            refused: outcomes.chances(&self.refusal, names),
            after: outcomes.chances(&made, names),
            gain,
            their_gain,
            most_to_add: most,
            least_to_add: least,
            fair_cash: fair_cash(&prices, least.amount, most.amount),
            bankrupts: bankrupt.map(|seat| names[seat].clone()),
            prices,
        }
    }
}

/// What to answer to a trade as `proposed`, and for a counter-offer the sum to
/// add. Of the `prices` that suit both sides it prefers those that did no worse
/// than playing on, and then the nearest to the `likeliest`. That depends less
/// on the seed than the one that gained most.
fn answer(
    proposed: &TradePrice,
    prices: &[TradePrice],
    likeliest: i64,
) -> (Verdict, Option<i64>) {
    if proposed.is_acceptable() {
        return (Verdict::Accept, None);
    }
    let suitable = prices
        .iter()
        .filter(|at| at.is_acceptable() && at.their_gain.simulated > Some(0.0));
    let rank = |at: &&TradePrice| {
        let is_worse = at.versus_playing_on.simulated < Some(0.0);
        (is_worse, at.added.abs_diff(likeliest))
    };
    match suitable.min_by_key(rank) {
        Some(best) => (Verdict::Counter, Some(best.added)),
        None => (Verdict::Refuse, None),
    }
}

/// The sum from `least` to `most` with which both gain most alike, if there
/// is any room between those.
fn fair_cash(
    prices: &[TradePrice],
    least: i64,
    most: i64,
) -> Option<BreakEven> {
    let leads = Vec::from_iter(prices.iter().map(|at| (at.added, &at.lead)));
    let even = BreakEven::of(&leads, 0);
    (least < most).then(|| {
        let amount = even.amount.clamp(least, most);
        let low = even.low.min(amount);
        BreakEven { amount, low, high: even.high.max(amount), ..even }
    })
}
