//! The table of how sessions end, whose columns each add up to 100%.

use super::source::Source;
use crate::cli::output::Page;
use crate::cli::output::table::Heading::{Figures, Words};
use crate::cli::output::table::TextTable;
use crate::craps::session::Ending;
use crate::craps::session::summary::SessionSummary;
use crate::text::user_text::clipped;
use crate::text::words::{money, percent, percent_range};

/// The room for a strategy's name above its column.
const NAME: usize = 17;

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
    is_planned || share.seen() > 0.0 || share.best() > f64::EPSILON / 4.0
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

/// The share of each ending in percent, if the `source` has them. What
/// rounding leaves over goes to the limit, which no headline quotes, or else
/// to the share that rounding moved most.
fn percentages(
    summary: &SessionSummary,
    source: Source,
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

/// Adds how a lone strategy's sessions end, in this run and exactly.
pub(super) fn add_alone(page: &mut Page, summary: &SessionSummary) {
    let headings = ["simulated", "95% interval", "exact"].map(Figures);
    let mut table =
        TextTable::new([Words("How sessions end")].into_iter().chain(headings));
    let [simulated, exact] =
        [Source::ThisRun, Source::Exact].map(|it| percentages(summary, it));
    for ending in Ending::ALL.into_iter().filter(|&it| can_happen(summary, it))
    {
        let cell = |all: &Option<Vec<String>>| {
            Some(all.as_ref()?[ending as usize].clone())
        };
        let interval = summary.ending(ending).interval();
        let cells = [
            cell(&simulated),
            interval.map(|it| percent_range(it, 1)),
            cell(&exact),
        ];
        let mut label = label(ending).to_owned();
        if ending == Ending::Ruined
            && let Some(cash) = Source::of([summary]).cash_at_ruin(summary)
        {
            label += &format!(", with a mean of {} left", money(cash, 0));
        }
        table.row(
            [label].into_iter().chain(cells.map(Option::unwrap_or_default)),
        );
    }
    page.table(table);
}

/// Adds how the sessions of a few strategies end, side by side.
pub(super) fn add_side_by_side(page: &mut Page, summaries: &[SessionSummary]) {
    let source = Source::of(summaries);
    let heading = format!("How sessions end ({})", source.name());
    let names =
        Vec::from_iter(summaries.iter().map(|it| clipped(&it.name, NAME)));
    let columns = names.iter().map(|name| Figures(name));
    let mut table =
        TextTable::new([Words(&heading)].into_iter().chain(columns));
    let shares =
        Vec::from_iter(summaries.iter().map(|it| percentages(it, source)));
    let or_dash = |cell: Option<String>| cell.unwrap_or("-".into());
    for ending in Ending::ALL {
        if summaries.iter().any(|summary| can_happen(summary, ending)) {
            let cell = |all: &Option<Vec<String>>| {
                Some(all.as_ref()?[ending as usize].clone())
            };
            let cells = shares.iter().map(cell).map(or_dash);
            table.row([label(ending).into()].into_iter().chain(cells));
        }
    }
    let cash =
        summaries.iter().map(|it| Some(money(source.cash_at_ruin(it)?, 0)));
    if cash.clone().any(|cash| cash.is_some()) {
        table.row(
            ["Mean cash left in ruin".into()]
                .into_iter()
                .chain(cash.map(or_dash)),
        );
    }
    page.table(table);
}
