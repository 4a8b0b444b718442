//! The plot of advice: the chances to win, or for a deal, chance against price.

use crate::cli::output::FigureUnit;
use dicesim::monopoly::advise::buy::Bid;
use dicesim::monopoly::advise::trade::TradeVerdict;
use dicesim::monopoly::advise::{Advice, Position};
use dicesim::plot::bars::{self, NamedBar};
use dicesim::plot::style::{
    Colour, DOT, EXACT, NEUTRAL, SIMULATED, THICK, THIN,
};
use dicesim::plot::{Axis, Chart, Panel, Panels, Series, Unit};
use dicesim::sim::Estimate;

/// What the plots measure.
const MEASURE: &str = "Chance to win";

/// The plot that suits some advice.
pub(super) fn of(position: &Position, advice: &Advice) -> Chart {
    let player = &advice.player;
    let (title, panel) = if let Some(trade) = &advice.trade {
        let with = &trade.with;
        let title =
            format!("{player} and {with} trade, or refuse (level lines)");
        (title, trading(position, advice, trade))
    } else if let Some(bid) = &advice.buy {
        let title = format!("The chance of {player}, by who has {}", bid.name);
        (title, bidding(player, bid))
    } else {
        return chances(advice);
    };
    let panels = vec![panel];
    Chart::of_panels(Panels { title, panels, columns: 1, row_height: None })
}

/// Each player's chance to win, and then that after each choice. With no
/// games, it is the chance of owing rent.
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
    for chance in &advice.players {
        rows.push(bar(chance.name.clone(), NEUTRAL, &chance.wins));
    }
    if advice.choices.len() > 1 {
        for (number, choice) in (1..).zip(&advice.choices) {
            let name = format!("{number}. {player}: {}", choice.choice);
            rows.push(bar(name, SIMULATED, &choice.wins));
        }
    }
    let title = format!("Who wins from here, with {} to play", advice.turn);
    bars::chart(title, MEASURE, &rows)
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
    position: &Position,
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
        for refused in trade.refused.iter().filter(|it| it.name == *name) {
            let level =
                prices().map(|at| (at.added as f64, refused.wins.seen()));
            panel.add(Series::line(level, THIN, colour));
        }
    }
    panel
}

/// An empty panel of chances against some prices.
fn by_price(label: &str, prices: impl Iterator<Item = i64>) -> Panel {
    let prices = prices.map(|price| price as f64);
    let across = Axis::new(label, Unit::Whole).holding(prices).padded();
    let up = Axis::new(MEASURE, FigureUnit::Percent.on_axis()).padded();
    Panel::new(across, up)
}

/// Adds a line through some chances, with their intervals.
fn add_line<'a>(
    panel: &mut Panel,
    label: &str,
    chances: impl Iterator<Item = (i64, &'a Estimate)> + Clone,
    colour: Colour,
) {
    let points = chances.clone().map(|(x, wins)| (x as f64, wins.seen()));
    let intervals = chances.filter_map(|(x, wins)| {
        let (low, high) = wins.interval()?;
        Some([(x as f64, low), (x as f64, high)])
    });
    panel.add(Series::line(points.clone(), THICK, colour).labelled(label));
    panel.add(Series::intervals(intervals).restyled(DOT, colour));
    panel.add(Series::dots(points, DOT, colour));
}
