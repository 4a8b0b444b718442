//! How long sessions last: in words, and as the share still playing.

use super::details::MEDIAN;
use crate::craps::{Ending, SessionAnswer, SessionQuestion, SessionSummary};
use crate::plot::style::{THICK, palette};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::text::{commas, counted, short_decimal};

/// The percentiles that stand for a short and a long session.
const SHORT: u64 = 5;
const LONG: u64 = 95;

fn duration(rolls: u64, summary: &SessionSummary) -> String {
    let hours = summary.in_hours(rolls as f64);
    let hours = short_decimal(hours, if hours < 1.0 { 2 } else { 1 });
    let noun = if hours == "1" { "hour" } else { "hours" };
    format!("{} ({hours} {noun})", counted(rolls, "roll"))
}

/// How long the money lasts, or else the session where the player may leave
/// with some. No length that the limit cut short is quoted.
pub(super) fn sentences(summary: &SessionSummary) -> Option<String> {
    summary.rolls.filter(|&rolls| rolls > 0)?;
    let leaves_early = Ending::ALL.iter().any(|&ending| {
        !matches!(ending, Ending::Limit | Ending::Ruined)
            && summary.ending(ending).simulated > Some(0.0)
    });
    let length = |percent| {
        let rolls = summary.lengths.uncut_percentile(percent)?;
        Some(duration(rolls, summary))
    };
    let short = length(SHORT)?;
    let in_twenty =
        format!("session in {} was over within {short}.", 100 / SHORT);
    let Some(median) = length(MEDIAN) else {
        return Some(format!("In this run, one {in_twenty}"));
    };
    let subject = if leaves_early { "play" } else { "the money" };
    let mut text = format!("In this run {subject} lasted a median of {median}");
    if let Some((low, high)) = summary.lengths.median_interval() {
        let [low, high] = [low, high].map(commas);
        text += &format!(", with a 95% interval of {low} to {high} rolls");
    }
    Some(format!("{text}. One {in_twenty}"))
}

/// Draws the share of each strategy's sessions that are still being played.
/// The lines stop at the limit of rolls, and leave out a long, thin tail.
pub(super) fn chart(
    title: String,
    SessionQuestion { plan, .. }: &SessionQuestion,
    SessionAnswer { summaries, .. }: &SessionAnswer,
) -> Chart {
    /// The most that the axis spans, in median sessions.
    const MEDIANS: u64 = 10;
    const PIECES: u64 = 400;
    let reach = |SessionSummary { lengths, .. }: &SessionSummary| {
        let longest = MEDIANS * lengths.percentile(MEDIAN)?;
        Some(lengths.percentile(LONG)?.min(longest))
    };
    let end = summaries.iter().filter_map(reach).fold(1, u64::max);
    let end = plan.rolls.map_or(end, |limit| limit.min(end));
    let pieces = end.min(PIECES);
    let y = Axis::new("Sessions still playing", Unit::Percent);
    let x = Axis::new("Hours", Unit::Decimal);
    let mut panel = Panel::new(x, y.holding([0.0, 1.0]).padded());
    let line = |summary: &SessionSummary| {
        Vec::from_iter((0..=pieces).map(|piece| {
            let rolls = end * piece / pieces;
            let share = summary.lengths.share_lasting(rolls);
            (summary.in_hours(rolls as f64), share)
        }))
    };
    let lines = Vec::from_iter(summaries.iter().map(line));
    for (index, summary) in summaries.iter().enumerate() {
        let points = &lines[index];
        // A line that later ones would hide is made wide enough to show.
        let covering =
            lines[index + 1..].iter().filter(|&later| later == points);
        let width = THICK * (1 + covering.count() as u32);
        let line = Series::line(points.clone(), width, palette(index));
        panel.add(line.labelled(&summary.name));
    }
    Chart::of_panels(Panels::single(title, panel))
}
