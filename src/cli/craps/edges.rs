//! `dicesim craps edges`: each bet's house edge.

use std::path::Path;

use clap::Args;

use super::house::HouseArgs;
use super::loaded::{self, LoadedArgs};
use crate::cli::driver::{Command, Context, Options};
use crate::cli::failure::Result;
use crate::cli::numbers;
use crate::cli::options::{Format, OutputArgs, SimulationArgs};
use crate::cli::output::FigureUnit::Percent;
use crate::cli::output::figures::fraction;
use crate::cli::output::{Columns, Figure, Page, Report};
use crate::craps::table::bet::{Bet, Line};
use crate::craps::table::edges::{Edge, edge_with_full_odds, edges};
use crate::craps::table::house::House;
use crate::plot::Chart;
use crate::plot::bars::{self, NamedBar};
use crate::plot::style::SIMULATED;
use crate::sim::{Estimate, tied_for_highest};
use crate::text::words::{commas, listed_briefly, percent};

/// List every bet's payout and house edge, best first
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim craps edges --plot edges.png
  dicesim craps edges --exact --commission on-win --field-12 3
  dicesim craps edges --exact --srr 6.5

The edge is the mean loss per bet decided or pushed, as a share of what was put
up, commission included. Per roll, it is spread over the rolls for which the bet
stands. Equal hop bets share a row, which shows the one that it names.")]
pub(super) struct EdgesArgs {
    /// How many of each bet to simulate
    #[arg(long, value_name = "N", default_value = "1,000,000")]
    #[arg(value_parser = numbers::count)]
    bets: u64,
    #[command(flatten)]
    house: HouseArgs,
    #[command(flatten)]
    loaded: LoadedArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Command for EdgesArgs {
    type Asked = House;

    fn options(&self) -> Options<'_> {
        Options::new(&self.output).simulate(self.simulation)
    }

    fn question(&self) -> Result<House> {
        Ok(self.loaded.load(self.house.house()?))
    }

    fn inputs(&self, _: &House) -> Vec<&Path> {
        Vec::from_iter(self.house.file())
    }

    fn report(&self, house: House, context: &mut Context) -> Result<Report> {
        let run = context.start(self.bets, "of each bet");
        let (bets, done) = edges(&house, run.as_ref());
        let done = run.map(|_| done);

        let mut report = Report::counting("--bets", done);
        let columns = columns(&bets);
        let shown = Vec::from_iter(
            bets.iter().filter(|edge| name(edge, &bets).is_some()),
        );
        let answer = if house.dice.is_loaded() {
            open_answer("these loaded dice", &bets)
        } else if bets.iter().any(favours_the_player) {
            open_answer("these payouts", &bets)
        } else {
            answer(&bets)
        };
        report.page.heading(&answer.unwrap_or_default());
        add_full_odds(&mut report, &house);
        report.main_figures = main_figures(&house, &bets);
        report.remarks = loaded::remarks(&house.dice);
        report.page.table(columns.text(shown));
        add_footnotes(&mut report.page, &house, done);
        report.json.set("simulated_bets", done);
        report.json.set("dice", house.dice);
        report.json.set_rows("bets", columns.json(&bets));
        report.csv = Some(columns.csv(&bets));
        report.chart = context.draw(|| chart(&house, &bets));
        Ok(report)
    }
}

/// What `--for` follows: the edges of a few common `bets`.
fn main_figures(house: &House, bets: &[Edge]) -> Vec<Figure> {
    let figure = |name: &str, edge: &Estimate| {
        Figure::new("house edge", Percent, edge).of(name)
    };
    let named = |name| bets.iter().find(|edge| edge.bet == name);
    let common = ["pass", "dont pass", "place 6", "field"].map(named);
    let common = common.into_iter().flatten();
    let with_odds = Estimate::new(None, edge_with_full_odds(house, Line::Pass));
    let with_odds = figure("pass with full odds", &with_odds);
    common.map(|it| figure(&it.bet, &it.edge)).chain([with_odds]).collect()
}

/// What is given for each of the `bets`.
fn columns(bets: &[Edge]) -> Columns<'_, Edge> {
    let mut columns = Columns::<Edge>::new();
    columns.add("bet", |row| row.bet.clone());
    columns.add_to_text(|row| name(row, bets)).words("Bet");
    columns
        .add("pays", |row| row.pays.clone())
        .label("pays")
        .only(Format::Json);
    columns
        .add("edge", |row| row.edge.clone())
        .label("simulated")
        .unit(Percent)
        .decimals(2);
    columns.add_to_text(short_fraction).extra("");
    columns
        .add("edge_per_roll", |row| row.edge_per_roll)
        .extra("per roll")
        .unit(Percent)
        .decimals(3);
    columns
}

/// An edge's fraction, which has room only if it is short and nothing is
/// simulated.
fn short_fraction(Edge { edge, .. }: &Edge) -> Option<String> {
    let fraction = fraction(edge);
    let is_short = fraction.len() <= "373/6930".len();
    (is_short && edge.simulated.is_none()).then_some(fraction)
}

/// A bet's name in the text and the plot. The first of equal hop bets stands
/// for all, and the others have none.
fn name(edge: &Edge, bets: &[Edge]) -> Option<String> {
    let is_like = |other: &&Edge| are_equal_hops(edge, other);
    let alike = Vec::from_iter(bets.iter().filter(is_like));
    if alike.len() <= 1 {
        return Some(edge.bet.clone());
    }
    let faces = edge.bet.trim_start_matches("hop ");
    (alike[0].kind == edge.kind)
        .then(|| format!("{} hops like {faces}", alike.len()))
}

/// Whether both are hop bets, with the same payout and the same edge.
fn are_equal_hops(one: &Edge, other: &Edge) -> bool {
    [one, other].iter().all(|edge| matches!(edge.kind, Bet::Hop(_)))
        && one.pays == other.pays
        && one.edge.exact == other.edge.exact
}

/// Adds the edge of each line bet together with its full odds.
fn add_full_odds(report: &mut Report, house: &House) {
    const DECIMALS: usize = 3;
    let [pass, dont] = [Line::Pass, Line::DontPass]
        .map(|line| edge_with_full_odds(house, line));
    report.json.set("pass_with_odds", pass);
    report.json.set("dont_pass_with_odds", dont);
    let Some(pass) = pass.filter(|_| house.odds != Some(0)) else { return };
    let odds = house.odds.map_or("3-4-5".into(), |times| format!("{times}x"));
    let dont = dont.map(|edge| percent(edge, DECIMALS));
    report.page.paragraph(&format!(
        "With full {odds} odds, pass has an edge of {} of all that is put \
         up{}.",
        percent(pass, DECIMALS),
        dont.map_or(String::new(), |edge| format!(", and dont pass {edge}"))
    ));
}

/// Whether a bet wins on average.
fn favours_the_player(bet: &Edge) -> bool {
    bet.edge.best() < 0.0
}

/// The answer where no bet favours the player.
fn answer(bets: &[Edge]) -> Option<String> {
    let flat = || bets.iter().filter(|e| !matches!(e.kind, Bet::Odds(_)));
    let best = tied_for_highest(flat(), |bet| -bet.edge.best());
    let worst = tied_for_highest(flat(), |bet| bet.edge.best());
    let names = |bets: &[&Edge]| listed_briefly(bets.iter().map(|e| &e.bet));
    Some(format!(
        "Odds bets have no house edge. Of the rest, you lose least on {} \
         ({} of what is bet), and most on {} ({}).",
        names(&best),
        percent(best.first()?.edge.best(), 2),
        names(&worst),
        percent(worst.first()?.edge.best(), 2)
    ))
}

/// The answer where a `cause` may let any bet favour the player.
fn open_answer(cause: &str, bets: &[Edge]) -> Option<String> {
    let good = bets.iter().filter(|bet| favours_the_player(bet)).count();
    let count = match good {
        0 => "no bet favours".into(),
        1 => "1 bet favours".into(),
        _ => format!("{good} bets favour"),
    };
    let extreme = |sign: f64| {
        let bets = tied_for_highest(bets.iter(), |bet| sign * bet.edge.best());
        let edge = percent(bets.first()?.edge.best(), 2);
        let names = listed_briefly(bets.iter().map(|edge| &edge.bet));
        Some(format!("{names} ({edge})"))
    };
    Some(format!(
        "With {cause}, {count} you. The house edge is lowest on \
         {}, and highest on {}.",
        extreme(-1.0)?,
        extreme(1.0)?
    ))
}

/// Adds how the dice fall, and how many bets were `done`.
fn add_footnotes(page: &mut Page, house: &House, done: Option<u64>) {
    if let Some(dice) = loaded::description(&house.dice) {
        page.paragraph(&format!("An edge below 0 is yours. {dice}"));
    }
    if let Some(bets) = done {
        page.paragraph(&format!("Simulated {} of each bet.", commas(bets)));
    }
}

/// A bar for each bet's exact edge, by which the bets are ranked.
fn chart(house: &House, bets: &[Edge]) -> Chart {
    let exact = |bet: &Edge| Estimate::new(None, Some(bet.edge.best()));
    let edges = Vec::from_iter(bets.iter().map(exact));
    let bars = bets.iter().zip(&edges).filter_map(|(bet, length)| {
        Some(NamedBar { name: name(bet, bets)?, colour: SIMULATED, length })
    });
    let dice = loaded::mention(&house.dice);
    let title = format!("The exact house edge of each bet at craps{dice}");
    let measure = "Mean loss per dollar put up";
    bars::chart(title, measure, &Vec::from_iter(bars))
}
