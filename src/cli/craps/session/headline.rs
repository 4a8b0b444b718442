//! The sentences that lead a report of sessions. They quote a mean only if it
//! is exact or has an interval.

use super::source::FigureSource;
use crate::cli::output::FigureUnit::Dollars;
use crate::craps::{Ending, SessionSummary};
use crate::sim::Estimate;
use crate::text::{listed, money, percent, rounded_outward};

/// Amounts nearer than this are the same.
const CENT: f64 = 0.005;
/// A smaller chance would read as <0.1%.
const VISIBLE: f64 = 0.0005;

/// A mean in dollars: exact, rough or as a range. There is none without an
/// interval.
pub(super) fn amount(mean: &Estimate) -> Option<String> {
    if let Some(exact) = mean.exact {
        return Some(money(exact, 2));
    }
    let (low, high) = mean.interval()?;
    let simulated = mean.simulated?;
    // One figure cannot stand for an interval that is over half as wide.
    Some(if 2.0 * (high - low) > simulated.abs() {
        Dollars.range((low, high), 2)
    } else {
        format!("about {}", money(simulated, 2))
    })
}

/// The chance to run short, if it is visibly more than that of ruin.
pub(super) fn runs_short(
    summary: &SessionSummary,
    source: FigureSource,
) -> Option<f64> {
    let short = source.figure(&summary.short)?;
    let ruined = source.figure(&summary.ruined)?;
    let differs = percent(short, 1) != percent(ruined, 1) && short > ruined;
    (differs && short >= VISIBLE).then_some(short)
}

/// A mean loss as a mean profit.
pub(super) fn negated(loss: &Estimate) -> Estimate {
    // Subtracting from zero never gives -0.0.
    let [simulated, low, high, exact] =
        [loss.simulated, loss.high, loss.low, loss.exact]
            .map(|x| Some(0.0 - x?));
    Estimate { simulated, low, high, exact, fraction: None }
}

/// A mean `loss` as a clause, such as "loses $3.20".
pub(super) fn wins_or_loses(loss: &Estimate) -> Option<String> {
    if loss.exact.or(loss.high)? < -CENT {
        return Some(format!("wins {}", amount(&negated(loss))?));
    } else if loss.exact.or(loss.low)? < -CENT {
        let (low, high) = rounded_outward(loss.interval()?, 2);
        let [win, loss] = [-low, high].map(|amount| money(amount, 2));
        return Some(format!("wins up to {win} or loses up to {loss}"));
    }
    Some(format!("loses {}", amount(loss)?))
}

fn why_no_play(summary: &SessionSummary) -> Option<&'static str> {
    if !summary.profit.is_known() {
        Some("has no figures without a simulation")
    } else if summary.rolls != Some(0) {
        None
    } else if summary.ruined.exact_or_simulated() > Some(0.0) {
        Some("is ruined at once: it cannot cover its first bet")
    } else if summary.ending(Ending::Left).exact_or_simulated() > Some(0.0) {
        Some("never bets: its `leave_when` holds before the first roll")
    } else {
        Some("never bets: its first bet is past the stop loss")
    }
}

/// What a strategy's session costs and how it ends, in one or two sentences, to
/// follow an opening. A strategy that is `alone` also gets its cost an hour.
pub(super) fn verdict(
    summary: &SessionSummary,
    source: FigureSource,
    alone: bool,
) -> String {
    let name = &summary.name;
    if let Some(reason) = why_no_play(summary) {
        return format!("{name} {reason}.");
    }
    let chances = chances(summary, source);
    let Some(cost) = wins_or_loses(&source.only(&summary.expected_loss)) else {
        return format!("{name} {chances}.");
    };
    let hourly = wins_or_loses(&source.only(&summary.hourly_loss()));
    let hourly = hourly.filter(|hourly| alone && !hourly.contains(" or "));
    let hourly = hourly.and_then(|text| {
        Some(format!(" ({} an hour)", text.split_once(' ')?.1))
    });
    format!(
        "{name} {cost} on average{}. It {chances}.",
        hourly.unwrap_or_default()
    )
}

/// How a strategy's sessions end, as clauses. The endings that the player
/// planned for are always among them.
pub(super) fn chances(
    summary: &SessionSummary,
    source: FigureSource,
) -> String {
    let share = |estimate: Option<&Estimate>| source.figure(estimate?);
    let ahead = Some(&summary.ahead).filter(|_| summary.goal().is_none());
    let chances = [
        ("leaves with the target", share(summary.target.as_ref())),
        ("leaves with the win goal", share(summary.goal_kept.as_ref())),
        ("ends at the stop loss", share(summary.stopped.as_ref())),
        ("meets its `leave_when`", share(summary.left.as_ref())),
        ("leaves ahead", share(ahead)),
        ("runs short", runs_short(summary, source)),
    ];
    let known =
        chances.iter().filter_map(|&(what, share)| Some((what, share?)));
    let mut clauses = Vec::from_iter(
        known.map(|(what, p)| format!("{what} in {}", percent(p, 1))),
    );
    if let Some(first) = clauses.first_mut() {
        *first += " of sessions";
    }
    let ruined = source.figure(&summary.ruined).filter(|&p| p >= VISIBLE);
    let cash = source.cash_left(summary);
    clauses.extend(
        ruined.map(|p| format!("is ruined in {}{cash}", percent(p, 1))),
    );
    listed(clauses, "and")
}

/// Whether a strategy really differs from the `first`, if that can be told.
/// Without exact figures, it does if their expected losses cannot be the same.
pub(super) fn difference(
    summary: &SessionSummary,
    first: &SessionSummary,
) -> Option<String> {
    let versus = summary.versus_first.as_ref()?;
    let ends = |loss: &Estimate| loss.exact.map(|n| (n, n)).or(loss.interval());
    let own = ends(&summary.expected_loss)?;
    let firsts = ends(&first.expected_loss)?;
    let gain = first.expected_loss.exact_or_simulated()?
        - summary.expected_loss.exact_or_simulated()?;
    let [name, first] = [&summary.name, &first.name];
    let way = if gain > 0.0 { "better" } else { "worse" };
    let least = (firsts.0 - own.1).max(own.0 - firsts.1);
    let gap =
        |amount: String| format!("{name} does {amount} {way} than {first}");
    Some(match versus.exact {
        Some(_) if least < CENT => {
            format!("{name} and {first} have the same expected profit.")
        }
        Some(_) if versus.covers(0.0) == Some(true) => format!(
            "{}: a real difference, though too small for this run to show.",
            gap(money(least, 2))
        ),
        Some(_) => format!("{}: a real difference.", gap(money(least, 2))),
        // An interval misses one time in twenty, so a gap counts only if it
        // is twice what the margins could explain.
        None if least < CENT || 2.0 * least < gain.abs() => {
            format!(
                "This run cannot tell the mean of {name} from that of {first}."
            )
        }
        None => {
            let (least, _) = rounded_outward((least, least), 2);
            let gap = gap(format!("at least {}", money(least, 2)));
            format!("{gap}: a real difference.")
        }
    })
}
