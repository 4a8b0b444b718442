//! Many games in words: the answer, then a table for each part of it.

use super::wins;
use crate::cli::output::Page;
use crate::monopoly::play::MEDIAN;
use crate::monopoly::{GroupWins, PlayAnswer, PlayQuestion};
use crate::sim::sort_by_figure;
use crate::text::{commas, counted, listed, percent};

/// The best groups that the answer names.
const NAMED_GROUPS: usize = 3;

pub(super) fn write(
    page: &mut Page,
    question: &PlayQuestion,
    summary: &PlayAnswer,
) {
    let mut answer = Vec::new();
    if summary.rounds.is_some() {
        answer.extend(leader(question, summary));
        answer.extend(going_first(question, summary));
    }
    answer.extend(length(question, summary));
    page.heading(&answer.join(" "));
    if summary.rounds.is_some() {
        if let Some(sentence) = best_groups(summary) {
            page.paragraph(&sentence);
        }
        wins::add_tables(page, question, summary);
    }
    page.gap();
    page.paragraph(&format!(
        "{}. These figures depend on how the players play; \
         `dicesim monopoly players` describes them.",
        setting(question, summary.games)
    ));
}

/// How many games were played, by whom and under which rules.
pub(super) fn setting(question: &PlayQuestion, games: u64) -> String {
    let who = if question.rotates {
        counted(question.styles.len() as u64, "player")
    } else {
        let player = format!("{} player", question.styles[0].name);
        counted(question.styles.len() as u64, &player)
    };
    let mut text = format!(
        "{} of {who}, by the {} rules",
        counted(games, "game"),
        question.rules.name
    );
    let house = question.rules.house.names_on();
    if !house.is_empty() {
        text += &format!(" with {}", listed(house, "and"));
    }
    text
}

/// A way of playing, and the mean share won by each player who plays so.
struct StyleWins {
    name: String,
    wins: f64,
}

fn wins_by_style(
    question: &PlayQuestion,
    summary: &PlayAnswer,
) -> Vec<StyleWins> {
    let styles = &question.styles;
    let labels = question.labels();
    let mut ranked = Vec::new();
    for (first, style) in styles.iter().enumerate() {
        let alike = (0..styles.len()).filter(|&other| styles[other] == *style);
        let alike = Vec::from_iter(alike);
        if alike[0] != first {
            continue;
        }
        let wins =
            alike.iter().filter_map(|&n| summary.players[n].wins.simulated);
        let name = match alike.len() {
            1 => labels[first].clone(),
            _ => format!("each {}", style.name),
        };
        ranked.push(StyleWins {
            name,
            wins: wins.sum::<f64>() / alike.len() as f64,
        });
    }
    sort_by_figure(&mut ranked, |style| -style.wins);
    ranked
}

/// Who wins most, if the players differ.
fn leader(question: &PlayQuestion, summary: &PlayAnswer) -> Option<String> {
    let [best, next, ..] = &wins_by_style(question, summary)[..] else {
        return None;
    };
    let verdict = if summary.tells_apart(best.wins, next.wins) {
        "One way of playing is best"
    } else {
        "No way of playing is clearly best"
    };
    Some(format!(
        "{verdict}: {} wins {} of games, to {} for {}.",
        best.name,
        percent(best.wins, 1),
        percent(next.wins, 1),
        next.name
    ))
}

/// How the first seat does against the last.
fn going_first(
    question: &PlayQuestion,
    summary: &PlayAnswer,
) -> Option<String> {
    let first = summary.seats.first()?.wins.simulated?;
    let last = summary.seats.last()?.wins.simulated?;
    let mut text = format!(
        "Going first wins {} of games, and going last {}",
        percent(first, 1),
        percent(last, 1)
    );
    if !question.starts_level() {
        text += ", with this starting cash";
    }
    if !summary.tells_apart(first, last) {
        text += ": too close to tell apart";
    }
    Some(text + ".")
}

/// How many games end and how soon, or how many the richest player wins.
fn length(question: &PlayQuestion, summary: &PlayAnswer) -> Option<String> {
    let limit = counted(question.max_rounds, "round");
    let Some(rounds) = &summary.rounds else {
        return Some(format!("No game ended within {limit}, so nobody won."));
    };
    let half = format!("half of them by round {}", commas(rounds[&MEDIAN]));
    let at_limit = summary.at_limit.simulated?;
    Some(match (question.rules.house.richest_wins, at_limit > 0.0) {
        (true, true) => format!(
            "The limit of {limit} ends {} of games, and the richest player \
             wins those.",
            percent(at_limit, 1)
        ),
        (true, false) => {
            format!("Every game ended within the limit of {limit}, {half}.")
        }
        (false, false) => format!("Every game ended, {half}."),
        (false, true) => format!(
            "Within {limit}, {} of games end, {half}.",
            percent(summary.finished.simulated?, 1)
        ),
    })
}

/// How often the best groups of streets win for their first owner.
fn best_groups(summary: &PlayAnswer) -> Option<String> {
    let mut groups = summary.best_groups();
    groups.retain(|group| group.has_streets);
    let words = |group: &&GroupWins| {
        Some(format!(
            "{} with {}",
            percent(group.wins.simulated?, 0),
            group.group
        ))
    };
    (!groups.is_empty()).then(|| {
        let best =
            listed(groups.iter().take(NAMED_GROUPS).filter_map(words), "and");
        format!(
            "The first to own a colour group, before any bankruptcy, goes on \
             to win {best}."
        )
    })
}
