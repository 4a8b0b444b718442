//! `dicesim monopoly advise`: who will win a game, and what to do now.

mod chart;
mod deals;
mod text;

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::play::trace::{self, EventWriter};
use crate::cli::driver::{Command, Context, Options};
use crate::cli::failure::{Failure, Result, with_rule_set_example};
use crate::cli::numbers;
use crate::cli::options::{OutputArgs, SimulationArgs, TraceArgs};
use crate::cli::output::FigureUnit::{Percent, Plain};
use crate::cli::output::columns::Dataset;
use crate::cli::output::{Columns, Figure, Report};
use crate::monopoly::advise::{Adviser, Situation};
use crate::monopoly::game::Board;
use crate::monopoly::{Advice, AdviceError, AdviceQuestion, Position, limits};
use crate::sim::{Estimate, sort_by_figure};
use crate::text::percent;

/// From this share of unfinished games on, the chances need a note.
const OFTEN_UNFINISHED: f64 = 0.05;

/// Advise on the game on your table: who will win, and what to do now
#[derive(Args)]
#[command(
    group(ArgGroup::new("trade").multiple(true).conflicts_with("exact")),
    after_help = r#"A position to copy into game.toml:

    turn = "Hat"          # whose turn it is; the advice is for them

    [[player]]            # one for each player, in the order of play
    name = "Hat"
    cash = 400
    at = "in-jail"        # or a square's name or number
    tries = 1             # optional, as are jail_cards and plays
    owns = ["orange: 3", "reading", "boardwalk: mortgaged"]

    [[player]]
    name = "Dog"
    cash = 900
    at = "Illinois"
    owns = ["red: hotel", "park place"]

Examples:
  dicesim monopoly advise game.toml --plot advice.png
  dicesim monopoly advise game.toml --buy "short line"
  dicesim monopoly advise game.toml --as Dog --owe 550 --to Hat
  dicesim monopoly advise game.toml --give reading --get "park place""#
)]
pub(super) struct AdviseArgs {
    /// A file with the game as it stands
    position: PathBuf,
    /// How many times to play out each choice, offer or price [default: about
    /// 6,500 games in all]
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    games: Option<u64>,
    /// The player to advise [default: the one on turn]
    #[arg(long = "as", value_name = "NAME")]
    player: Option<String>,
    /// Find the best way to raise this much, which is owed now
    #[arg(long, value_name = "D")]
    #[arg(conflicts_with_all = ["exact", "buy", "trade"])]
    #[arg(value_parser = numbers::within(1..=limits::AMOUNT as u64))]
    owe: Option<u64>,
    /// The player to whom that is owed [default: the bank]
    #[arg(long, value_name = "NAME", requires = "owe")]
    to: Option<String>,
    /// Find the most to bid for this property
    #[arg(long, value_name = "SQUARE", conflicts_with = "exact")]
    buy: Option<String>,
    /// Weigh a trade that gives this property, group, amount or `jail card`;
    /// may be repeated
    #[arg(long, value_name = "X", group = "trade")]
    give: Vec<String>,
    /// What that trade gets in return; may be repeated
    #[arg(long, value_name = "X", group = "trade")]
    get: Vec<String>,
    /// The player to trade with [default: the owner of what you get]
    #[arg(long, value_name = "NAME", requires = "trade")]
    with: Option<String>,
    #[command(flatten)]
    simulation: SimulationArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    tracing: TraceArgs,
}

impl Command for AdviseArgs {
    type Asked = AdviceQuestion;

    fn options(&self) -> Options<'_> {
        Options::new(&self.output)
            .simulate(self.simulation)
            .trace(&self.tracing)
    }

    fn question(&self) -> Result<AdviceQuestion> {
        Ok(AdviceQuestion {
            position: Position::load(&self.position)?,
            player: self.player.clone(),
            owe: self.owe,
            to: self.to.clone(),
            buy: self.buy.clone(),
            give: self.give.clone(),
            get: self.get.clone(),
            with: self.with.clone(),
            games: self.games,
        })
    }

    fn inputs<'a>(&'a self, question: &'a AdviceQuestion) -> Vec<&'a Path> {
        question.position.files.iter().map(PathBuf::as_path).collect()
    }

    fn report(
        &self,
        question: AdviceQuestion,
        context: &mut Context,
    ) -> Result<Report> {
        let board = Board::new(&question.position.rules)?;
        let adviser = question.adviser(&board).map_err(naming_option)?;
        let games = question.games.unwrap_or_else(|| adviser.usual_games());
        let advice = &answer(&adviser, games, context)?;
        let (position, trade) = (&adviser.position, adviser.proposal.as_ref());

        let mut report = Report::counting("--games", advice.games);
        let file = &self.position.to_string_lossy();
        let text = text::AdviceText { position, advice, file };
        if question.buy.is_some() || trade.is_some() {
            deals::write(&mut report.page, &text, trade);
        } else {
            text.write(&mut report.page);
        }
        report.json.set("rules", &position.rules().name);
        report.json.set_all(advice);
        report.csv = Some(csv(advice));
        report.main_figures = main_figures(advice);
        report.chart = context.draw(|| chart::of(position, advice, trade));
        report.notes = notes(position, advice);
        report
            .notes
            .extend(trade.iter().flat_map(|trade| trade.notes(position)));
        Ok(report)
    }
}

/// Plays so many `games` in each scenario, and writes any trace of them.
fn answer(
    adviser: &Adviser,
    games: u64,
    context: &mut Context,
) -> Result<Advice> {
    let run = context.start(games, "games");
    let mut writer = context.trace(trace::HEADER)?.map(EventWriter::new);
    let listener = writer.as_mut().map(|writer| writer as _);
    let advice = adviser.answer(run.as_ref(), listener)?;
    writer.map(EventWriter::finish).transpose()?;
    Ok(advice)
}

fn naming_option(AdviceError { field, cause }: AdviceError) -> Failure {
    let options = ["--owe", "--to", "--buy", "--give", "--get", "--with"];
    let failure = Failure::from(cause);
    match options.into_iter().find(|option| field == option.get(2..)) {
        Some(option) => failure.about(option),
        None if field == Some("player") => failure.about("--as"),
        None => failure,
    }
}

fn notes(position: &Situation, advice: &Advice) -> Vec<String> {
    let mut notes = position.rules().notes.clone();
    if advice.games.is_some() {
        notes.extend(position.rules().lacks().map(with_rule_set_example));
    }
    let verdict = advice.trade.as_ref();
    if let Some(name) = verdict.and_then(|trade| trade.bankrupts.as_ref()) {
        notes.push(format!(
            "{name} cannot pay the interest on the mortgaged land in this \
             trade, and is bankrupt at once. Add cash to it."
        ));
    }
    let finished = advice.finished.simulated.unwrap_or(1.0);
    if 1.0 - finished >= OFTEN_UNFINISHED {
        notes.push(format!(
            "Nobody won {} of the games, which reached the limit of \
             rounds. So the chances add up to less than 100%.",
            percent(1.0 - finished, 0)
        ));
    }
    notes
}

/// What `--for` follows: any deal that was asked about, and the chances to
/// win. Without games, there is only the next turn's rent.
fn main_figures(advice: &Advice) -> Vec<Figure> {
    let followed = |(key, of, estimate): (_, String, Estimate)| {
        let (rank, label, unit) = match key {
            "worth" => (0, "most to bid", Plain),
            "wins_after" => (0, "chance to win after the trade", Percent),
            "wins" if advice.games.is_some() => (1, "chance to win", Percent),
            "rent" if advice.games.is_none() => (1, "mean rent", Plain),
            _ => return None,
        };
        Some((rank, Figure::new(label, unit, &estimate).of(&of)))
    };
    let all = figures(advice).into_iter();
    let mut ranked = Vec::from_iter(all.filter_map(followed));
    sort_by_figure(&mut ranked, |&(rank, _)| f64::from(rank));
    ranked.into_iter().map(|(_, figure)| figure).collect()
}

/// Each figure's key, the player, choice or offer that it is about, and its
/// value.
fn figures(advice: &Advice) -> Vec<(&'static str, String, Estimate)> {
    let mut rows = Vec::new();
    let mut row = |figure, of: &str, estimate: &Estimate| {
        rows.push((figure, of.to_owned(), estimate.clone()));
    };
    for player in &advice.players {
        row("wins", &player.name, &player.wins);
    }
    for risk in &advice.next_turn {
        row("rent", risk.choice, &risk.rent);
        row("pays_rent", risk.choice, &risk.pays_rent);
    }
    for choice in &advice.choices {
        row("choice_wins", &choice.choice, &choice.wins);
        row("versus_best", &choice.choice, &choice.versus_best);
    }
    if let Some(buy) = &advice.buy {
        row("worth", &buy.name, &buy.found.estimate());
    }
    if let Some(trade) = &advice.trade {
        for player in &trade.after {
            row("wins_after", &player.name, &player.wins);
        }
        let fair = trade.fair_cash.map(|sum| sum.estimate());
        row("fair_cash", &trade.with, &fair.unwrap_or_default());
        row("gain", &trade.with, &trade.gain);
        row("their_gain", &trade.with, &trade.their_gain);
        row("most_to_add", &trade.with, &trade.most_to_add.estimate());
        row("least_to_add", &trade.with, &trade.least_to_add.estimate());
    }
    for (number, offer) in (1..).zip(&advice.offers) {
        let of = format!("offer {number}, to {}", offer.with);
        row("gain", &of, &offer.gain);
        row("their_gain", &of, &offer.their_gain);
    }
    rows
}

fn csv(advice: &Advice) -> Dataset {
    let mut columns = Columns::<(&str, String, Estimate)>::new();
    columns.add("figure", |&(figure, ..)| figure);
    columns.add("of", |(_, of, _)| of.clone());
    columns.add("", |(.., estimate)| estimate.clone());
    columns.csv(&figures(advice))
}
