//! The table of how sessions end, whose columns each add up to 100%.

use super::details;
use super::source::FigureSource;
use crate::cli::output::Page;
use crate::craps::{Ending, SessionSummary};
use crate::text::{money, percent, percent_range};

/// Whether an ending has a row: it came about, or the player planned for it.
fn can_happen(summary: &SessionSummary, ending: Ending) -> bool {
    let share = summary.ending(ending);
    let is_planned = match ending {
        Ending::Target => summary.target.is_some(),
        Ending::WinGoal => {
            summary.target.is_none() && summary.goal_kept.is_some()
        }
        Ending::StopLoss => summary.stopped.is_some(),
        Ending::Left => summary.left.is_some(),
        _ => false,
    };
    // A smaller chance is lost in the rounding of the others.
    is_planned
        || share.simulated_or_exact() > Some(0.0)
        || share.exact > Some(f64::EPSILON / 4.0)
}

fn label(ending: Ending) -> &'static str {
    match ending {
        Ending::Limit => "Played to the limit",
        Ending::WinGoal => "Left with the win goal",
        Ending::StopLoss => "Stopped by the stop loss",
        Ending::Idle => "Stopped betting",
        Ending::Ruined => "Ruined",
        Ending::Target => "Left with the target",
        Ending::Left => "Left by `leave_when`",
    }
}

/// The share of each ending in percent, if the `source` has them, rounded to
/// add up to 100%. The remainder goes to the limit, which no headline quotes,
/// or else by the largest remainder method.
fn percentages(
    summary: &SessionSummary,
    source: FigureSource,
) -> Option<Vec<String>> {
    const TENTHS: f64 = 1000.0;
    let shares = summary.endings.iter().map(|share| source.figure(share));
    let shares: Vec<f64> = shares.collect::<Option<_>>()?;
    let printed = |share: &f64| {
        let shown = format!("{:.1}", 100.0 * share).parse().unwrap_or(0.0_f64);
        // A share that is not quite 100% reads as >99.9%, and counts as all.
        (10.0 * shown).round()
    };
    let mut tenths = Vec::from_iter(shares.iter().map(printed));
    let mut over = TENTHS - tenths.iter().sum::<f64>();
    while over != 0.0 {
        let step = over.signum();
        let need = |&index: &usize| match Ending::ALL[index] {
            _ if tenths[index] == 0.0
                && (step < 0.0 || shares[index] == 0.0) =>
            {
                f64::MIN
            }
            Ending::Limit => f64::MAX,
            _ => step * (TENTHS * shares[index] - tenths[index]),
        };
        let most = (0..shares.len()).max_by(|a, b| need(a).total_cmp(&need(b)));
        tenths[most?] += step;
        over -= step;
    }
    let shown = |(&share, tenths): (&f64, f64)| {
        let is_moved = tenths != printed(&share);
        percent(if is_moved { tenths / TENTHS } else { share }, 1)
    };
    Some(shares.iter().zip(tenths).map(shown).collect())
}

fn cell(percentages: &Option<Vec<String>>, ending: Ending) -> Option<String> {
    Some(percentages.as_ref()?[ending as usize].clone())
}

pub(super) fn add_alone(page: &mut Page, summary: &SessionSummary) {
    let headings = ["simulated", "95% interval", "exact"].map(String::from);
    let mut table = details::labelled_table("How sessions end", &headings);
    let [simulated, exact] = [FigureSource::ThisRun, FigureSource::Exact]
        .map(|source| percentages(summary, source));
    let endings = Ending::ALL.into_iter();
    for ending in endings.filter(|&ending| can_happen(summary, ending)) {
        let interval = summary.ending(ending).interval();
        let interval = interval.map(|ends| percent_range(ends, 1));
        let cells = [cell(&simulated, ending), interval, cell(&exact, ending)];
        let mut label = label(ending).to_owned();
        if ending == Ending::Ruined {
            label += &FigureSource::of([summary]).cash_left(summary);
        }
        let cells = cells.map(Option::unwrap_or_default);
        table.row([label].into_iter().chain(cells));
    }
    page.table(table);
}

pub(super) fn add_side_by_side(page: &mut Page, summaries: &[SessionSummary]) {
    let source = FigureSource::of(summaries);
    let heading = match source {
        FigureSource::Exact => "How sessions end (exact)",
        FigureSource::ThisRun => "How sessions end (this run)",
    };
    let has_row = |&ending: &Ending| {
        summaries.iter().any(|summary| can_happen(summary, ending))
    };
    details::add_side_by_side(page, heading, summaries, &|summary| {
        let shares = percentages(summary, source);
        let endings = Ending::ALL.into_iter().filter(has_row);
        let rows = endings.map(|end| (label(end).into(), cell(&shares, end)));
        let cash = source.cash_at_ruin(summary).map(|cash| money(cash, 0));
        rows.chain([("Mean cash left in ruin".into(), cash)]).collect()
    });
}
