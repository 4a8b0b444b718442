//! The plot of advice: the chances to win, or for a deal, chance against price.

use crate::cli::output::FigureUnit;
use crate::monopoly::advise::{Proposal, Situation};
use crate::monopoly::{Advice, Bid, TradeVerdict, Verdict};
use crate::plot::bars::NamedBar;
use crate::plot::style::{Colour, DOT, EXACT, NEUTRAL, SIMULATED, THICK, THIN};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit, bars};
use crate::sim::Estimate;
use crate::text::commas;

const MEASURE: &str = "Chance to win";

pub(super) fn of(
    position: &Situation,
    advice: &Advice,
    proposal: Option<&Proposal>,
) -> Chart {
    let player = &advice.player;
    let (title, panel) = if let Some((trade, proposal)) =
        advice.trade.as_ref().zip(proposal)
    {
        let with = &trade.with;
        let title =
            format!("{player} and {with} trade, or refuse (level lines)");
        let mut panel = trading(position, advice, trade);
        let proposed = proposal.give.cash - proposal.get.cash;
        let (added, words) = match trade.counter_cash {
            Some(cash) => (cash - proposed, "Offer this instead"),
            None if trade.verdict == Verdict::Accept => (0, "Accept"),
            None => (0, "Refuse"),
        };
        let chances =
            trade.prices.iter().flat_map(|row| [&row.wins, &row.their_wins]);
        mark(&mut panel, added, words, chances);
        (title, panel)
    } else if let Some(bid) = &advice.buy {
        let title = format!("The chance of {player}, by who has {}", bid.name);
        let mut panel = bidding(player, bid);
        let words =
            format!("Bid up to {}", position.rules().money(commas(bid.worth)));
        let chances =
            bid.prices.iter().flat_map(|row| [&row.wins, &row.wins_without]);
        mark(&mut panel, bid.worth, &words, chances);
        (title, panel)
    } else {
        return chances(advice);
    };
    let panels = vec![panel];
    Chart::of_panels(Panels { title, panels, columns: 1, row_height: None })
}

/// The chance to win after each choice, with the advised one marked, or each
/// player's if there is nothing to choose. With no games, it is the chance of
/// owing rent.
fn chances(advice: &Advice) -> Chart {
    let bar = |name, colour, length| NamedBar { name, colour, length };
    let player = &advice.player;
    let mut rows = Vec::new();
    if advice.games.is_none() {
        for risk in &advice.next_turn {
            rows.push(bar(risk.choice.to_owned(), SIMULATED, &risk.pays_rent));
        }
        let title = format!("The coming turn of {player}");
        return bars::chart(title, "Chance of owing rent", &rows);
    }
    if advice.choices.len() > 1 {
        let (first, others) = (&advice.choices[0], &advice.choices[1..]);
        rows.push(bar(
            format!("Advised: {}", first.choice),
            SIMULATED,
            &first.wins,
        ));
        rows.extend(
            others
                .iter()
                .map(|row| bar(row.choice.clone(), NEUTRAL, &row.wins)),
        );
        return bars::chart(format!("What {player} should do"), MEASURE, &rows);
    }
    for chance in &advice.players {
        let colour = if chance.name == *player { SIMULATED } else { NEUTRAL };
        rows.push(bar(chance.name.clone(), colour, &chance.wins));
    }
    let title = format!("Who wins from here, with {} to play", advice.turn);
    bars::chart(title, MEASURE, &rows)
}

/// Adds an upright line at the `price` that is the answer, as tall as some
/// `chances` reach, and puts its `words` in the legend.
fn mark<'a>(
    panel: &mut Panel,
    price: i64,
    words: &str,
    chances: impl Iterator<Item = &'a Estimate>,
) {
    let ends = chances.filter_map(Estimate::interval);
    let (low, high) =
        ends.fold((1.0, 0.0), |(a, b), row| (row.0.min(a), row.1.max(b)));
    let line = [low, high].map(|chance| (price as f64, chance));
    panel.add(Series::line(line, THICK, NEUTRAL).labelled(words));
}

/// The bidder's chance with the property and without, at each price.
fn bidding(player: &str, bid: &Bid) -> Panel {
    let prices = || bid.prices.iter();
    let mut panel = by_price("Price", prices().map(|at| at.price));
    let having = prices().map(|at| (at.price, &at.wins));
    add_line(&mut panel, &format!("{player} has it"), having, SIMULATED);
    let leaving = prices().map(|at| (at.price, &at.wins_without));
    add_line(&mut panel, &format!("{} has it", bid.rival), leaving, EXACT);
    panel
}

/// Both sides' chances at each sum, with those after a refusal as levels.
fn trading(
    position: &Situation,
    advice: &Advice,
    trade: &TradeVerdict,
) -> Panel {
    let prices = || trade.prices.iter();
    let label = format!("Cash that {} adds", advice.player);
    let mut panel = by_price(&label, prices().map(|at| at.added));
    let own = prices().map(|at| (at.added, &at.wins));
    add_line(&mut panel, &position.names[position.seat], own, SIMULATED);
    let theirs = prices().map(|at| (at.added, &at.their_wins));
    add_line(&mut panel, &trade.with, theirs, EXACT);
    for (name, colour) in [(&advice.player, SIMULATED), (&trade.with, EXACT)] {
        for refused in trade.refused.iter().filter(|row| row.name == *name) {
            let level = prices().filter_map(|at| {
                Some((at.added as f64, refused.wins.simulated?))
            });
            panel.add(Series::line(level, THIN, colour));
        }
    }
    panel
}

fn by_price(label: &str, prices: impl Iterator<Item = i64>) -> Panel {
    let prices = prices.map(|price| price as f64);
    let across = Axis::new(label, Unit::Whole).holding(prices).padded();
    let up = Axis::new(MEASURE, FigureUnit::Percent.on_axis()).padded();
    Panel::new(across, up)
}

fn add_line<'a>(
    panel: &mut Panel,
    label: &str,
    chances: impl Iterator<Item = (i64, &'a Estimate)> + Clone,
    colour: Colour,
) {
    let points = chances
        .clone()
        .filter_map(|(x, wins)| Some((x as f64, wins.simulated?)));
    let intervals = chances.filter_map(|(x, wins)| {
        let (low, high) = wins.interval()?;
        Some([(x as f64, low), (x as f64, high)])
    });
    panel.add(Series::line(points.clone(), THICK, colour).labelled(label));
    panel.add(Series::intervals(intervals).restyled(DOT, colour));
    panel.add(Series::dots(points, DOT, colour));
}
