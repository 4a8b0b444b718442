//! `dicesim craps hands`: how long a shooter keeps the dice.

use clap::Args;

use super::loaded::{self, LoadedArgs};
use crate::cli::driver::{Command, Context, Options};
use crate::cli::failure::Result;
use crate::cli::numbers;
use crate::cli::options::{OutputArgs, SimulationArgs, TraceArgs};
use crate::cli::output::FigureUnit::{Percent, Plain};
use crate::cli::output::{Columns, Figure, Page, Report};
use crate::craps::{HandLength, HandsAnswer, HandsQuestion, House, limits};
use crate::plot::histogram::{self, Bar, Shade};
use crate::plot::{Axis, Chart, Panels, Unit};
use crate::sim::Estimate;
use crate::text::{chance, commas, counted, decimal};

const LISTED_LENGTHS: [usize; 6] = [5, 10, 20, 30, 40, 50];
/// Lengths that fewer hands than this reach are too rare to see in a plot.
const VISIBLE: f64 = 0.004;

/// See how many rolls a shooter's hand lasts
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim craps hands --plot hands.png
  dicesim craps hands --at-least 30
  dicesim craps hands --exact --at-least 154 --srr 6.5

A hand is all of one shooter's rolls, the seven-out included.")]
pub(super) struct HandsArgs {
    /// How many hands to roll
    #[arg(long, value_name = "N", default_value = "1,000,000")]
    #[arg(value_parser = numbers::count)]
    hands: u64,
    /// Give the chance that a hand lasts this many rolls or more
    #[arg(long, value_name = "K")]
    #[arg(value_parser = numbers::within(1..=limits::HAND_ROLLS))]
    at_least: Option<u64>,
    /// Make 2, 3, 11 and 12 points too
    #[arg(long)]
    crapless: bool,
    #[command(flatten)]
    loaded: LoadedArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    tracing: TraceArgs,
}

impl Command for HandsArgs {
    type Asked = HandsQuestion;

    fn options(&self) -> Options<'_> {
        Options::new(&self.output)
            .simulate(self.simulation)
            .trace(&self.tracing)
    }

    fn question(&self) -> Result<HandsQuestion> {
        let house = House { crapless: self.crapless, ..House::default() };
        Ok(HandsQuestion {
            house: self.loaded.load(house),
            hands: self.hands,
            at_least: self.at_least.map(|rolls| rolls as usize),
        })
    }

    fn report(
        &self,
        question: HandsQuestion,
        context: &mut Context,
    ) -> Result<Report> {
        let simulation = context.simulation;
        context.show_progress(Some(self.hands), "hands");
        let mut trace = context.trace("hand,rolls")?;
        let observer = |hand: u64, rolls: usize| match &mut trace {
            Some(csv) => csv.row(&[&hand, &rolls]),
            None => Ok(()),
        };
        let answer = question.answer_observed(simulation.as_ref(), observer)?;

        let mut report = Report::counting("--hands", answer.hands);
        report.page.heading(&headline(&question, &answer));
        report.json.set("dice", question.house.dice);
        report.json.set("hands", answer.hands);
        report.json.set("longest", answer.longest);
        if let Some(chance) = &answer.at_least {
            let label = "chance to last that long";
            report.main_figures.push(Figure::new(label, Percent, chance));
        }
        report.figures(figures(&question, &answer));
        report.remarks = loaded::remarks(&question.house.dice);
        report.json.set("at_least", &answer.at_least);
        report.table("lengths", &columns(), &answer.lengths);
        add_footnotes(&mut report.page, &question, &answer);
        report.chart = context.draw(|| chart(&question, &answer));
        Ok(report)
    }
}

fn columns() -> Columns<'static, HandLength> {
    let mut columns = Columns::<HandLength>::new();
    columns.add("value", |row| row.value);
    columns.add("count", |row| row.count);
    columns.add("probability", |row| row.probability.clone());
    columns.add("at_least", |row| row.at_least.clone());
    columns
}

fn figures(question: &HandsQuestion, answer: &HandsAnswer) -> Vec<Figure> {
    let mean = Figure::new("Mean rolls", Plain, &answer.mean).key("mean");
    let mut figures = vec![mean];
    for HandLength { value, at_least, .. } in &answer.lengths {
        if LISTED_LENGTHS.contains(value) || question.at_least == Some(*value) {
            let label = format!("At least {} rolls", commas(value));
            figures.push(Figure::new(&label, Percent, at_least));
        }
    }
    figures
}

/// The least length that half of all hands do not pass.
fn median(lengths: &[HandLength]) -> usize {
    let is_likely = |row: &&HandLength| row.at_least.exact > Some(0.5);
    lengths.iter().take_while(is_likely).count() + lengths[0].value - 1
}

/// The length that was asked about and its exact chance, in words.
fn asked(
    question: &HandsQuestion,
    answer: &HandsAnswer,
) -> Option<[String; 2]> {
    let rolls = counted(question.at_least? as u64, "roll");
    Some([rolls, chance(answer.at_least.as_ref()?.exact?)])
}

fn mean(answer: &HandsAnswer) -> String {
    decimal(answer.mean.exact.expect("every hand ends"), 2)
}

fn headline(question: &HandsQuestion, answer: &HandsAnswer) -> String {
    let dice = loaded::mention(&question.house.dice);
    let usual = format!(
        "lasts {} rolls on average, and at least half are over within {}.",
        mean(answer),
        median(&answer.lengths)
    );
    match asked(question, answer) {
        Some([rolls, chance]) => format!(
            "The chance that a hand{dice} lasts at least {rolls} is {chance}. \
             A hand {usual}"
        ),
        None => format!("A shooter's hand{dice} {usual}"),
    }
}

fn add_footnotes(
    page: &mut Page,
    question: &HandsQuestion,
    answer: &HandsAnswer,
) {
    if let Some(dice) = loaded::description(&question.house.dice) {
        page.paragraph(&dice);
    }
    if let Some((hands, longest)) = answer.hands.zip(answer.longest) {
        page.paragraph(&format!(
            "Simulated {}. The longest had {} rolls.",
            counted(hands, "hand"),
            commas(longest)
        ));
    }
}

fn chart(question: &HandsQuestion, answer: &HandsAnswer) -> Chart {
    let all = answer.lengths.iter();
    let shown = all.take_while(|row| row.at_least.exact >= Some(VISIBLE));
    let shades = Vec::from_iter(question.at_least.map(|rolls| Shade {
        label: format!("At least {}", counted(rolls as u64, "roll")),
        totals: rolls as i64..=i64::MAX,
    }));
    let panel = |label, share: fn(&HandLength) -> &Estimate| {
        let x = Axis::new("Rolls in the hand", Unit::Whole).holding([0.0]);
        let y = Axis::new(label, Unit::Percent);
        let bar =
            |row: &HandLength| Bar::at(row.value as f64, share(row).clone());
        let bars = Vec::from_iter(shown.clone().map(bar));
        let mut panel = histogram::panel(x, y, &bars);
        histogram::add_shades(&mut panel, &bars, &shades);
        panel
    };
    let mean = format!("Exact mean: {} rolls", mean(answer));
    let usual = format!("Exact median: {} rolls", median(&answer.lengths));
    let lasting = asked(question, answer).map_or(usual, |[rolls, chance]| {
        format!("Exact chance of at least {rolls}: {chance}")
    });
    let panels = vec![
        panel("Just this long", |row| &row.probability).headed(&mean),
        panel("At least this long", |row| &row.at_least).headed(&lasting),
    ];
    let dice = loaded::mention(&question.house.dice);
    let title = format!("The length of a shooter's hand{dice}");
    Chart::of_panels(Panels { title, panels, columns: 1, row_height: None })
}
