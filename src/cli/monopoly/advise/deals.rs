//! The short reports on a bid and on a trade.

use super::text::{AdviceText, chance, points};
use crate::cli::output::Page;
use crate::cli::output::table::Heading::{Figures, Words};
use crate::cli::output::table::TextTable;
use crate::monopoly::advise::{
    Goods, Proposal, TradePrice, is_clear_gain, is_clear_loss,
};
use crate::monopoly::{Bid, TradeVerdict, Verdict};

/// Writes what to bid, and whether to make the `trade`, as far as was asked.
pub(super) fn write(
    page: &mut Page,
    text: &AdviceText,
    trade: Option<&Proposal>,
) {
    let advice = text.advice;
    if let Some(bid) = &advice.buy {
        page.heading(&on_bidding(text, bid));
        page.paragraph(&on_worth(text, bid));
        page.table(bid_prices(text, bid));
    }
    if let Some((trade, verdict)) = trade.zip(advice.trade.as_ref()) {
        page.heading(&on_trading(text, trade, verdict));
        page.paragraph(&on_reasons(text, verdict));
        page.table(trade_chances(text, trade, verdict));
        page.paragraph(
            "\"Refused\" is for good: those two never trade in those groups.",
        );
    }
    page.paragraph(&format!(
        "As the game stands, {} wins {}. {}",
        advice.player,
        chance(&advice.players[text.position.seat.0].wins),
        text.on_method()
    ));
}

fn on_bidding(text: &AdviceText, bid: &Bid) -> String {
    let Bid { name, found, .. } = bid;
    let player = &text.advice.player;
    let mut gains = bid.prices.iter().map(|at| &at.gain);
    if !gains.any(|gain| is_clear_gain(gain) || is_clear_loss(gain)) {
        return format!(
            "These games show no clear difference between {player} having \
             {name} and {} having it, at any price.",
            bid.rival
        );
    }
    format!(
        "{player} should bid up to {} for {name}.",
        text.money(found.amount)
    )
}

/// What the highest bid means.
fn on_worth(text: &AdviceText, bid: &Bid) -> String {
    let Bid { rival, found, .. } = bid;
    let player = &text.advice.player;
    let worth = text.money(bid.worth);
    let mut words = if found.out_of_range && bid.worth == bid.means {
        format!("{worth} is all that {player} can raise.")
    } else if found.out_of_range {
        format!("Up to {worth}, a mortgage gives the price back.")
    } else {
        let [low, high] =
            [found.low, found.high].map(|amount| text.money(amount));
        format!(
            "Somewhere from {low} to {high}, it is as well to let {rival} \
             have it."
        )
    };
    if bid.worth > bid.cash {
        let cash = text.money(bid.cash);
        words += &format!(" That is more than the {cash} in hand.");
    }
    words
}

fn bid_prices(text: &AdviceText, bid: &Bid) -> TextTable<'static> {
    let headings = ["Price", "wins with it", "if the rival has it", "gain"];
    let mut table = TextTable::new(headings.map(Figures));
    for at in &bid.prices {
        table.row([
            text.money(at.price),
            chance(&at.wins),
            chance(&at.wins_without),
            points(&at.gain),
        ]);
    }
    table
}

fn on_trading(
    text: &AdviceText,
    trade: &Proposal,
    verdict: &TradeVerdict,
) -> String {
    let (player, rules) = (&text.advice.player, text.position.rules());
    let deal = |give: &Goods, get: &Goods| {
        format!("{} for {}", give.in_words(rules), get.in_words(rules))
    };
    let Some(cash) = verdict.counter_cash else {
        let is_worse = is_clear_loss(&verdict.gain)
            || is_clear_loss(&verdict.versus_playing_on);
        let verb = match verdict.verdict {
            Verdict::Accept => "should",
            _ if is_worse => "should not",
            _ => "has no clear reason to",
        };
        let deal = deal(&trade.give, &trade.get);
        return format!("{player} {verb} give {deal}.");
    };
    let [mut give, mut get] = [trade.give.clone(), trade.get.clone()];
    (give.cash, get.cash) = (cash.max(0), (-cash).max(0));
    format!("{player} should refuse, and offer {} instead.", deal(&give, &get))
}

/// Why to answer so, and how much room there is in the price.
fn on_reasons(text: &AdviceText, verdict: &TradeVerdict) -> String {
    let (player, with) = (&text.advice.player, &verdict.with);
    let reason = if is_clear_loss(&verdict.gain) {
        format!("As proposed, it hurts {player}.")
    } else if !is_clear_gain(&verdict.gain) {
        format!("As proposed, it makes no clear difference to {player}.")
    } else if is_clear_loss(&verdict.versus_playing_on) {
        format!(
            "As proposed it beats never trading, but {player} can expect a \
             better deal by playing on."
        )
    } else if is_clear_loss(&verdict.their_gain) {
        format!("It hurts {with}, who should refuse.")
    } else if is_clear_gain(&verdict.their_gain) {
        "It helps both sides.".to_owned()
    } else {
        format!("It makes no clear difference to {with}.")
    };
    let helps_both = |at: &TradePrice| {
        is_clear_gain(&at.gain) && is_clear_gain(&at.their_gain)
    };
    let fair =
        verdict.fair_cash.filter(|_| verdict.prices.iter().any(helps_both));
    match (verdict.verdict, fair) {
        (Verdict::Accept, Some(fair)) => {
            let payer = if fair.amount < 0 { with } else { player };
            let amount = text.money(fair.amount.abs());
            format!(
                "{reason} They would gain most alike if {payer} added \
                 about {amount}."
            )
        }
        (Verdict::Refuse, _) => {
            format!("{reason} No sum that was tried suits both.")
        }
        _ => reason,
    }
}

fn trade_chances(
    text: &AdviceText,
    trade: &Proposal,
    verdict: &TradeVerdict,
) -> TextTable<'static> {
    let figures = ["wins if refused", "wins if made", "gain"].map(Figures);
    let mut table =
        TextTable::new([Words("Player")].into_iter().chain(figures));
    for (seat, after) in verdict.after.iter().enumerate() {
        let mut gain = String::new();
        if seat == text.position.seat.0 {
            gain = points(&verdict.gain);
        } else if seat == trade.with.0 {
            gain = points(&verdict.their_gain);
        }
        let refused = chance(&verdict.refused[seat].wins);
        table.row([after.name.clone(), refused, chance(&after.wins), gain]);
    }
    table
}
