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
use crate::craps::table::edges::edge_with_full_odds;
use crate::craps::table::{Bet, Line};
use crate::craps::{BetEdge, EdgesAnswer, EdgesQuestion, House};
use crate::plot::Chart;
use crate::plot::bars::{self, NamedBar};
use crate::plot::style::SIMULATED;
use crate::sim::{Estimate, tied_for_highest};
use crate::text::{commas, listed_briefly, percent};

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
        context.show_progress(Some(self.bets), "of each bet");
        let question = EdgesQuestion { house, bets: self.bets };
        let EdgesAnswer { edges: bets, bets: done } =
            question.answer(context.simulation.as_ref())?;

        let mut report = Report::counting("--bets", done);
        let columns = columns(&bets);
        let shown = bets.iter().filter(|edge| name(edge, &bets).is_some());
        report.page.heading(&headline(&house, &bets));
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

fn main_figures(house: &House, bets: &[BetEdge]) -> Vec<Figure> {
    let figure = |name: &str, edge: &Estimate| {
        Figure::new("house edge", Percent, edge).of(name)
    };
    let named = |name| bets.iter().find(|edge| edge.bet == name);
    let common = ["pass", "dont pass", "place 6", "field"].map(named);
    let common = common.into_iter().flatten();
    let with_odds = Estimate::new(None, edge_with_full_odds(house, Line::Pass));
    let with_odds = figure("pass with full odds", &with_odds);
    common.map(|row| figure(&row.bet, &row.edge)).chain([with_odds]).collect()
}

fn columns(bets: &[BetEdge]) -> Columns<'_, BetEdge> {
    let mut columns = Columns::<BetEdge>::new();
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
fn short_fraction(BetEdge { edge, .. }: &BetEdge) -> Option<String> {
    let fraction = fraction(edge);
    let is_short = fraction.len() <= "373/6930".len();
    (is_short && edge.simulated.is_none()).then_some(fraction)
}

/// A bet's name in the text and the plot. The first of equal hop bets stands
/// for all, and the others have none.
fn name(edge: &BetEdge, bets: &[BetEdge]) -> Option<String> {
    let is_like = |other: &&BetEdge| are_equal_hops(edge, other);
    let alike = Vec::from_iter(bets.iter().filter(is_like));
    if alike.len() <= 1 {
        return Some(edge.bet.clone());
    }
    let faces = edge.bet.trim_start_matches("hop ");
    (alike[0].kind == edge.kind)
        .then(|| format!("{} hops like {faces}", alike.len()))
}

fn are_equal_hops(one: &BetEdge, other: &BetEdge) -> bool {
    [one, other].iter().all(|edge| matches!(edge.kind, Bet::Hop(_)))
        && one.pays == other.pays
        && one.exact == other.exact
}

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

/// The best and the worst `bets`, and how many favour the player where the
/// dice or the payouts let any.
fn headline(house: &House, bets: &[BetEdge]) -> String {
    let favourable = bets.iter().filter(|bet| bet.exact < 0.0).count();
    let is_usual = favourable == 0 && !house.dice.is_loaded();
    let is_ranked =
        |bet: &&BetEdge| !is_usual || !matches!(bet.kind, Bet::Odds(_));
    let [(best, least), (worst, most)] = [-1.0, 1.0].map(|sign| {
        let ranked = bets.iter().filter(is_ranked);
        let tied = tied_for_highest(ranked, |bet| sign * bet.exact);
        let names = listed_briefly(tied.iter().map(|edge| &edge.bet));
        (names, percent(tied[0].exact, 2))
    });
    if is_usual {
        let opening = match house.odds {
            Some(0) => "You",
            _ => "Odds bets have no house edge. Of the rest, you",
        };
        return format!(
            "{opening} lose least on {best} ({least} of what is bet), and \
             most on {worst} ({most})."
        );
    }
    let cause = if house.dice.is_loaded() { "loaded dice" } else { "payouts" };
    let count = match favourable {
        0 => "no bet favours".into(),
        1 => "1 bet favours".into(),
        _ => format!("{favourable} bets favour"),
    };
    format!(
        "With these {cause}, {count} you. The house edge is lowest on {best} \
         ({least}), and highest on {worst} ({most})."
    )
}

fn add_footnotes(page: &mut Page, house: &House, done: Option<u64>) {
    if let Some(dice) = loaded::description(&house.dice) {
        page.paragraph(&format!("An edge below 0 is yours. {dice}"));
    }
    if let Some(bets) = done {
        page.paragraph(&format!("Simulated {} of each bet.", commas(bets)));
    }
}

fn chart(house: &House, bets: &[BetEdge]) -> Chart {
    let exact = |bet: &BetEdge| Estimate::new(None, Some(bet.exact));
    let edges = Vec::from_iter(bets.iter().map(exact));
    let bars = bets.iter().zip(&edges).filter_map(|(bet, length)| {
        Some(NamedBar { name: name(bet, bets)?, colour: SIMULATED, length })
    });
    let dice = loaded::mention(&house.dice);
    let title = format!("The exact house edge of each bet at craps{dice}");
    let measure = "Mean loss per dollar put up";
    bars::chart(title, measure, &Vec::from_iter(bars))
}
