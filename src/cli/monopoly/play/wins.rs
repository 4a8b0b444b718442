//! The shares of games won, by player, seat and group: in tables of text, in
//! CSV and in a sweep.

use crate::cli::output::FigureUnit::Percent;
use crate::cli::output::columns::Dataset;
use crate::cli::output::{Columns, Figure, Page};
use crate::monopoly::{GroupWins, PlayAnswer, PlayQuestion};
use crate::sim::Estimate;
use crate::text::{commas, percent};

/// The most decimals of a share in a table.
const DECIMALS: usize = 2;

/// How one player, seat or group did.
struct WinsRow<'a> {
    /// "player", "seat" or "group".
    of: &'static str,
    name: String,
    /// The name in the text, which may say more.
    label: String,
    wins: &'a Estimate,
    group: Option<&'a GroupWins>,
}

/// The columns for some `rows`, headed in the text to suit the first.
fn columns<'a>(rows: &[WinsRow<'a>]) -> Columns<'a, WinsRow<'a>> {
    let first = &rows[0];
    let wins = if first.group.is_some() { "owner wins" } else { "wins" };
    let decimals = Percent.shared_decimals(rows.iter().map(|row| row.wins));
    let decimals = decimals.min(DECIMALS);
    let mut columns = Columns::<WinsRow>::new();
    columns.add("of", |row| row.of);
    columns.add("name", |row| row.name.clone());
    columns.add_to_text(|row| row.label.clone()).words(first.of);
    columns
        .add_to_text(move |row| {
            Some(percent(row.group?.completed.simulated?, decimals))
        })
        .label("completed");
    columns
        .add("wins", |row| row.wins.clone())
        .label(wins)
        .unit(Percent)
        .decimals(decimals);
    columns.add("completed", |row| Some(row.group?.completed.clone()));
    columns
        .bars(|row| (row.wins.simulated, row.group.map(|group| group.colour)));
    columns
}

/// Adds a table of the players if they change seats, one of the seats, and
/// one of the groups that were ever completed, the best first.
pub(super) fn add_tables(
    page: &mut Page,
    question: &PlayQuestion,
    summary: &PlayAnswer,
) {
    let mut add = |rows: Vec<WinsRow>| page.table(columns(&rows).text(&rows));
    if question.rotates {
        add(players(question, summary));
    }
    add(seats(question, summary));
    let groups = summary.best_groups();
    if !groups.is_empty() {
        add(groups.into_iter().map(group).collect());
    }
}

/// A row for every player, seat and group.
pub(super) fn csv(question: &PlayQuestion, summary: &PlayAnswer) -> Dataset {
    let mut rows = players(question, summary);
    rows.extend(seats(question, summary));
    rows.extend(summary.groups.iter().map(group));
    columns(&rows).csv(&rows)
}

/// What a sweep follows: the wins of the first player and each kind of rival,
/// or of the first seat if all play alike; and how many games run their course.
pub(super) fn main_figures(
    question: &PlayQuestion,
    summary: &PlayAnswer,
) -> Vec<Figure> {
    let wins = |share| Figure::new("wins", Percent, share);
    let mut figures: Vec<Figure> = Vec::new();
    if question.rotates {
        for (index, player) in summary.players.iter().enumerate() {
            let mut subject = player.name.clone();
            if index > 0 && subject == summary.players[0].name {
                subject = format!("another {subject}");
            }
            if figures.iter().all(|known| known.subject != subject) {
                figures.push(wins(&player.wins).of(&subject));
            }
        }
    } else {
        figures.push(wins(&summary.seats[0].wins).of("seat 1"));
    }
    figures.push(if question.rules.house.richest_wins {
        Figure::new("games at the limit", Percent, &summary.at_limit)
    } else {
        Figure::new("games finished", Percent, &summary.finished)
    });
    figures
}

fn players<'a>(
    question: &PlayQuestion,
    summary: &'a PlayAnswer,
) -> Vec<WinsRow<'a>> {
    let players = summary.players.iter().zip(question.labels());
    Vec::from_iter(players.map(|(player, label)| WinsRow {
        of: "player",
        name: player.name.clone(),
        label,
        wins: &player.wins,
        group: None,
    }))
}

/// A row for each seat. The text gives its cash if the seats start unequal.
fn seats<'a>(
    question: &PlayQuestion,
    summary: &'a PlayAnswer,
) -> Vec<WinsRow<'a>> {
    let seats = summary.seats.iter().zip(&question.cash);
    Vec::from_iter(seats.map(|(seat, &cash)| {
        let name = seat.seat.to_string();
        let mut label = name.clone();
        if !question.starts_level() {
            label += &format!(" ({})", question.rules.money(commas(cash)));
        }
        WinsRow { of: "seat", name, label, wins: &seat.wins, group: None }
    }))
}

fn group(group: &GroupWins) -> WinsRow<'_> {
    WinsRow {
        of: "group",
        name: group.group.clone(),
        label: group.group.clone(),
        wins: &group.wins,
        group: Some(group),
    }
}
