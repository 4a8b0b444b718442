//! The report, the charts and the trace of the plain game.

use crate::cli::failure::Result;
use crate::cli::output::FigureUnit::{Dollars, Percent, Plain};
use crate::cli::output::{Csv, Figure, Report};
use crate::craps::Outcome;
use crate::craps::pass_line::experiment::WinExperiment;
use crate::craps::pass_line::question::{PassLineAnswer, PassLineQuestion};
use crate::craps::pass_line::simulate::Played;
use crate::craps::pass_line::totals::{Figures, GameTotals};
use crate::plot::style::{HAIR, PAPER, SIMULATED, blend};
use crate::plot::{Chart, Panels, Series, profit};
use crate::sim::Simulation;
use crate::sim::experiment::repeat;
use crate::text::words::{
    commas, counted, dollars, joined, money, percent, signed_dollars,
};

/// The header of a trace.
pub(super) const TRACE: &str = "game,outcome,rounds,profit,totals";
/// The most profit curves in one picture.
const PATHS: u64 = 200;
/// The pieces that each of them is drawn in.
const PATH_PIECES: usize = 250;
/// How far their colour is faded, so that they can be seen through.
const FADE: f64 = 0.3;

/// How a game ended, in a word.
fn in_a_word(outcome: Option<Outcome>) -> String {
    outcome.map_or("void".into(), |outcome| outcome.to_string())
}

/// Writes one game of a trace.
pub(super) fn trace(csv: &mut Csv, game: &Played) -> Result<()> {
    let outcome = in_a_word(game.outcome);
    let rounds = game.totals.len();
    let totals = joined(game.totals, " ");
    Ok(csv.row(&[&game.number, &outcome, &rounds, &game.profit, &totals])?)
}

/// The report of some games, or of their exact odds, without its chart.
pub(super) fn plain(answer: &PassLineAnswer) -> Report {
    let totals = answer.record.as_ref().map(|record| record.totals);
    let games = totals.map(|totals| totals.games());
    let mut report = Report::counting("--games", games);
    let Report { page, json, .. } = &mut report;
    page.heading(&headline(answer, totals));
    if let Some(totals) = &totals {
        page.paragraph(&account(totals));
    }
    page.gap();
    for (game, number) in answer.games.iter().zip(1..) {
        let rolls = joined(&game.totals, ", ");
        let listing = format!("{{{rolls}}} {}", in_a_word(game.outcome));
        page.hanging(&format!("Game {number:>2}  "), &listing);
    }
    json.set("games", games);
    json.set("wins", totals.map(|all| all.wins));
    json.set("losses", totals.map(|all| all.losses));
    json.set("void", totals.map(|all| all.void()));
    json.set("rolls", totals.map(|all| all.rolls));
    json.set("profit", totals.map(|all| all.span.profit));
    json.set("lowest_profit", totals.map(|all| all.span.lowest));
    json.set("highest_profit", totals.map(|all| all.span.highest));
    report.figures(figures(&answer.figures));
    report.json.set("by", ());
    report.json.set("repeats", ());
    let unfinished = format!(
        "The dice ran out {} into an unfinished last game, which is not \
         counted.",
        counted(answer.unfinished_rolls as u64, "roll")
    );
    report.note_if(answer.unfinished_rolls > 0, &unfinished);
    report
}

/// The estimates of one game.
fn figures(all: &Figures) -> Vec<Figure> {
    let Figures { win, profit_per_game: profit, rolls_per_game: rolls } = all;
    vec![
        Figure::new("Chance to win", Percent, win).key("win"),
        Figure::new("Profit per game", Dollars, profit).key("profit_per_game"),
        Figure::new("Rolls per game", Plain, rolls).key("rolls_per_game"),
    ]
}

/// The answer in a sentence.
fn headline(answer: &PassLineAnswer, totals: Option<GameTotals>) -> String {
    let Some(GameTotals { span, .. }) = totals else {
        let profit = answer.figures.profit_per_game.best();
        return format!(
            "You win {} of games of craps, and {} {} a game for each $1 \
             bet.",
            percent(answer.figures.win.best(), 2),
            if profit < 0.0 { "lose" } else { "gain" },
            money(profit.abs(), 4)
        );
    };
    let standing = match span.profit {
        0 => "even".to_owned(),
        ..0 => format!("down {}", dollars(-span.profit)),
        1.. => format!("up {}", dollars(span.profit)),
    };
    format!(
        "After {} of craps at $1 each you are {standing}.",
        counted(span.steps, "game")
    )
}

/// The counts of a run in a sentence.
fn account(totals: &GameTotals) -> String {
    let void = match totals.void() {
        0 => String::new(),
        void => format!(" ({} void)", commas(void)),
    };
    format!(
        "You won {} and lost {}{void}; your lowest was {} and your highest {}.",
        commas(totals.wins),
        commas(totals.losses),
        signed_dollars(totals.span.lowest),
        signed_dollars(totals.span.highest)
    )
}

/// The running profit, in the band that should hold it.
pub(super) fn chart(
    question: &PassLineQuestion,
    answer: &PassLineAnswer,
) -> Chart {
    let record = answer.record.as_ref();
    let games = record.map_or(question.games, |record| record.totals.games());
    let mut panel = profit::axes("Games played", games, Some(&answer.odds));
    if let Some(record) = record {
        let end = signed_dollars(record.totals.span.profit);
        let label = format!("Running profit: {end} at the end");
        panel.add(profit::line(&record.path).labelled(label));
    }
    Chart::of_panels(Panels::single(profit::title(games), panel))
}

/// The profit of each of so many runs, in the band that should hold 95% of
/// them. `None` if Ctrl-C came before any was finished.
pub(super) fn paths(
    experiment: &WinExperiment,
    simulation: &Simulation,
    times: u64,
) -> Option<Chart> {
    let paths = repeat(simulation, times.min(PATHS), |each| {
        experiment.profit_path(each).thinned(PATH_PIECES)
    });
    let WinExperiment { games, odds, .. } = *experiment;
    let mut panel = profit::axes("Games played", games, Some(odds));
    let colour = blend(SIMULATED, PAPER, FADE);
    for path in &paths {
        panel.add(
            Series::line(profit::points(path), HAIR, colour)
                .labelled("One run"),
        );
    }
    panel.add(profit::expected(games, odds));
    let drawn = paths.len() as u64;
    let which = if drawn < times { "the first " } else { "" };
    let title = format!(
        "Profit in {which}{} of {} at $1 each",
        counted(drawn, "run"),
        counted(games, "game")
    );
    (drawn > 0).then(|| Chart::of_panels(Panels::single(title, panel)))
}
