//! The report, the charts and the trace of the plain game.

use crate::cli::failure::Result;
use crate::cli::output::FigureUnit::{Dollars, Percent, Plain};
use crate::cli::output::{Csv, Figure, Report};
use crate::craps::pass_line::experiment::WinExperiment;
use crate::craps::pass_line::simulate::PlainGame;
use crate::craps::pass_line::totals::GameTotals;
use crate::craps::{Outcome, PassLineAnswer, PassLineQuestion};
use crate::plot::style::{HAIR, PAPER, SIMULATED, blend};
use crate::plot::{Chart, Panels, Series, profit};
use crate::sim::Simulation;
use crate::sim::experiment::repeat;
use crate::text::{
    commas, counted, dollars, joined, money, percent, signed_dollars,
};

pub(super) const TRACE_HEADER: &str = "game,outcome,rounds,profit,totals";
const MOST_PATHS: u64 = 200;
/// The pieces that each curve is drawn in.
const PATH_PIECES: usize = 250;
/// How far the curves' colour is faded, so that they can be seen through.
const FADE: f64 = 0.3;
/// The text lists each game if there are no more than this.
pub(super) const LISTED_GAMES: u64 = 20;

/// What the text says of single games.
#[derive(Default)]
pub(super) struct GameListing {
    lines: Vec<String>,
    /// The rolls of a last game that recorded dice did not finish.
    pub unfinished_rolls: usize,
}

impl GameListing {
    pub fn add(&mut self, game: &PlainGame) {
        if game.number > LISTED_GAMES {
            return self.lines.clear();
        }
        let rolls = joined(game.totals, ", ");
        self.lines.push(format!("{{{rolls}}} {}", in_a_word(game.outcome)));
    }
}

fn in_a_word(outcome: Option<Outcome>) -> String {
    outcome.map_or("void".into(), |outcome| outcome.to_string())
}

pub(super) fn trace(csv: &mut Csv, game: &PlainGame) -> Result<()> {
    let outcome = in_a_word(game.outcome);
    let rounds = game.totals.len();
    let totals = joined(game.totals, " ");
    Ok(csv.row(&[&game.number, &outcome, &rounds, &game.profit, &totals])?)
}

pub(super) fn plain(answer: &PassLineAnswer, listing: &GameListing) -> Report {
    let totals = answer.record.as_ref().map(|record| record.totals);
    let games = totals.map(|totals| totals.games());
    let mut report = Report::counting("--games", games);
    let Report { page, json, .. } = &mut report;
    page.heading(&headline(answer, totals));
    if let Some(totals) = &totals {
        page.paragraph(&counts_in_words(totals));
    }
    page.gap();
    for (line, number) in listing.lines.iter().zip(1..) {
        page.hanging(&format!("Game {number:>2}  "), line);
    }
    json.set("games", games);
    json.set("wins", totals.map(|all| all.wins));
    json.set("losses", totals.map(|all| all.losses));
    json.set("void", totals.map(|all| all.void()));
    json.set("rolls", totals.map(|all| all.rolls));
    json.set("profit", totals.map(|all| all.span.profit));
    json.set("lowest_profit", totals.map(|all| all.span.lowest));
    json.set("highest_profit", totals.map(|all| all.span.highest));
    report.figures(figures(answer));
    report.json.set("by", ());
    report.json.set("repeats", ());
    let unfinished = format!(
        "The dice ran out {} into an unfinished last game, which is not \
         counted.",
        counted(listing.unfinished_rolls as u64, "roll")
    );
    report.note_if(listing.unfinished_rolls > 0, &unfinished);
    report
}

fn figures(answer: &PassLineAnswer) -> Vec<Figure> {
    let (profit, rolls) = (&answer.profit_per_game, &answer.rolls_per_game);
    vec![
        Figure::new("Chance to win", Percent, &answer.win).key("win"),
        Figure::new("Profit per game", Dollars, profit).key("profit_per_game"),
        Figure::new("Rolls per game", Plain, rolls).key("rolls_per_game"),
    ]
}

fn headline(answer: &PassLineAnswer, totals: Option<GameTotals>) -> String {
    let Some(GameTotals { span, .. }) = totals else {
        let profit = answer.odds.profit().to_f64().value();
        return format!(
            "You win {} of games of craps, and {} {} a game for each $1 \
             bet.",
            percent(answer.odds.win.to_f64().value(), 2),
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

fn counts_in_words(totals: &GameTotals) -> String {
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
    let paths = repeat(simulation, times.min(MOST_PATHS), |each| {
        experiment.profit_path(each).thinned(PATH_PIECES)
    });
    let WinExperiment { games, odds, .. } = *experiment;
    let mut panel = profit::axes("Games played", games, Some(odds));
    let colour = blend(SIMULATED, PAPER, FADE);
    for path in &paths {
        let line = Series::line(profit::points(path), HAIR, colour);
        panel.add(line.labelled("One run"));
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
