//! `dicesim monopoly`: where a token lands as it walks round the board.

use std::path::Path;

use clap::{Args, ValueEnum};

use super::rules::RulesArgs;
use super::squares::{ChartArgs, Shares, SquareOrder, bar_colour};
use crate::cli::driver::{Command, Context, Options};
use crate::cli::failure::Result;
use crate::cli::numbers;
use crate::cli::options::{OutputArgs, SimulationArgs, TraceArgs};
use crate::cli::output::FigureUnit::{Percent, Plain};
use crate::cli::output::table::Heading::{Figures, Words};
use crate::cli::output::table::TextTable;
use crate::cli::output::{Columns, Csv, Figure, Page, Report};
use crate::monopoly::walk::Walker;
use crate::monopoly::{RuleSet, Visits, WalkAnswer, WalkQuestion};
use crate::plot::Chart;
use crate::sim::{Estimate, sort_by_figure, tied_for_highest};
use crate::text::{counted, joined, listed_briefly, percent};

/// The properties that the report ends with.
const TOP: usize = 5;
/// The decimals of a percentage that stands without its interval.
const DECIMALS: usize = 2;
/// The most decimals that the table of squares has room for.
const MOST_DECIMALS: usize = 3;

/// The figure that leads the headline, the ranking and the plot.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Per {
    /// The share of all landings
    Roll,
    /// The chance of a landing in one trip round the board
    #[value(alias = "lap")]
    Trip,
}

impl Per {
    fn share(self, visits: &Visits) -> &Estimate {
        match self {
            Self::Roll => &visits.per_roll,
            Self::Trip => &visits.per_lap,
        }
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Roll => "Share of all landings",
            Self::Trip => "Chance of a landing in one trip round the board",
        }
    }
}

/// The arguments of the walk.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct WalkArgs {
    /// How many laps to make, such as 500, 1e6 or 2B
    #[arg(long, value_name = "N", default_value = "1000")]
    #[arg(value_parser = numbers::count)]
    laps: u64,
    /// The figure to rank and draw
    #[arg(long, value_name = "UNIT", default_value = "roll")]
    per: Per,
    /// The order of the squares
    #[arg(long, value_name = "ORDER", default_value = "board")]
    sort: SquareOrder,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    chart: ChartArgs,
    #[command(flatten)]
    tracing: TraceArgs,
}

impl Command for WalkArgs {
    type Asked = WalkQuestion;

    fn options(&self) -> Options<'_> {
        Options::new(&self.output)
            .simulate(self.simulation)
            .trace(&self.tracing)
    }

    fn question(&self) -> Result<WalkQuestion> {
        Ok(WalkQuestion {
            rules: self.rules.load("extended")?,
            laps: self.laps,
        })
    }

    fn inputs<'a>(&'a self, _: &'a WalkQuestion) -> Vec<&'a Path> {
        self.rules.inputs()
    }

    fn report(
        &self,
        question: WalkQuestion,
        context: &mut Context,
    ) -> Result<Report> {
        let survey = walk(&question, context)?;
        let rules = &question.rules;
        let mut listed = Vec::from_iter(&survey.squares);
        if self.sort == SquareOrder::Rank {
            sort_by_figure(&mut listed, |row| {
                self.per
                    .share(row)
                    .simulated_or_exact()
                    .map_or(f64::INFINITY, |share| -share)
            });
        }
        let columns = columns(rules, &survey, self.per);
        let ranking = Ranking::of(&survey, self.per);

        let mut report = Report::counting("--laps", survey.laps);
        let page = &mut report.page;
        page.heading(&ranking.headline(survey.laps));
        page.paragraph(&rules.explained());
        page.gap();
        page.paragraph(&format!("{}:", self.per.in_words()));
        page.table(columns.text(listed.iter().copied()));
        page.figures("simulated", &figures(rules, &survey));
        ranking.add_top(page);
        report.json.set("rules", &rules.name);
        report.json.set_all(&survey);
        report.json.set_rows("squares", columns.json(&survey.squares));
        report.csv = Some(columns.csv(listed.iter().copied()));
        report.chart = context.draw(|| self.chart(rules, &survey, &listed));
        ranking.add_leader(&mut report, &survey);
        report.main_figures.extend(figures(rules, &survey));
        report.notes.clone_from(&rules.notes);
        Ok(report)
    }
}

impl WalkArgs {
    /// The picture of the landings on the `listed` squares.
    fn chart(
        &self,
        rules: &RuleSet,
        survey: &WalkAnswer,
        listed: &[&Visits],
    ) -> Chart {
        let laps = survey.laps.map(|laps| counted(laps, "lap"));
        let span = laps.as_deref().unwrap_or("the long run");
        let squares =
            listed.iter().map(|row| (row.label.square, self.per.share(row)));
        self.chart.draw(Shares {
            rules,
            title: format!("Monopoly: landings in {span}"),
            measure: self.per.in_words().into(),
            squares: squares.collect(),
        })
    }
}

fn walk(question: &WalkQuestion, context: &mut Context) -> Result<WalkAnswer> {
    context.show_progress(Some(question.laps), "laps");
    let simulation = context.simulation;
    let dice = (1..=question.rules.dice).map(|die| format!("die_{die}"));
    let header = format!("roll,{},cards,square,laps", joined(dice, ","));
    let mut observer = context.trace(&header)?.map(|csv| {
        move |roll, walker: &Walker, laps| trace(csv, roll, walker, laps)
    });
    let observer = observer.as_mut().map(|observer| observer as _);
    question.answer_observed(simulation.as_ref(), observer)
}

fn trace(csv: &mut Csv, roll: u64, walker: &Walker, laps: u64) -> Result<()> {
    let cards =
        walker.cards.iter().map(|&(d, c)| walker.rules.card_in_words(d, c));
    let faces = &walker.faces[..];
    let square = walker.token.square.0;
    Ok(csv.row(&[&roll, &faces, &joined(cards, " then "), &square, &laps])?)
}

/// The columns for each square. The text has only the figure that leads.
fn columns<'a>(
    rules: &'a RuleSet,
    survey: &WalkAnswer,
    per: Per,
) -> Columns<'a, Visits> {
    let shares = survey.squares.iter().map(|visits| per.share(visits));
    let warranted = Percent.shared_decimals(shares);
    let mut columns = Columns::<Visits>::new();
    columns.add("square", |visits| visits.label.square).label("#");
    columns.add("name", |visits| visits.label.name.clone()).words("Square");
    columns.add("group", |visits| visits.label.group.clone()).words("Group");
    columns.add("count", |visits| visits.count);
    columns.add("per_roll", |visits| visits.per_roll.clone());
    columns.add("per_lap", |visits| visits.per_lap.clone());
    let leading = columns.add_to_text(move |visits| per.share(visits).clone());
    leading
        .label("simulated")
        .unit(Percent)
        .decimals(warranted.clamp(DECIMALS, MOST_DECIMALS));
    columns.bars(move |visits| {
        (
            per.share(visits).simulated_or_exact(),
            bar_colour(rules, visits.label.square),
        )
    });
    columns
}

fn figures(rules: &RuleSet, survey: &WalkAnswer) -> Vec<Figure> {
    let mut figures =
        vec![Figure::new("Rolls per lap", Plain, &survey.rolls_per_lap)];
    if rules.has_way_to_jail() {
        let label = "Landings in Jail, not visiting";
        figures.push(Figure::new(label, Percent, &survey.in_jail));
    }
    figures
}

type Ranked<'a> = (&'a str, f64);

/// The properties, or on a board with none the squares, the best first.
struct Ranking<'a> {
    per: Per,
    /// "property" or "square".
    noun: &'static str,
    /// Empty without a simulation.
    this_run: Vec<Ranked<'a>>,
    long_run: Vec<Ranked<'a>>,
}

impl<'a> Ranking<'a> {
    fn of(survey: &'a WalkAnswer, per: Per) -> Self {
        let is_property = |visits: &Visits| visits.label.group.is_some();
        let has_properties = survey.squares.iter().any(is_property);
        let by = |figure: fn(&Estimate) -> Option<f64>| {
            let squares = survey.squares.iter();
            let ranked = squares
                .filter(|visits| is_property(visits) == has_properties)
                .filter_map(|row| {
                    Some((&*row.label.name, figure(per.share(row))?))
                });
            let mut ranked = Vec::from_iter(ranked);
            sort_by_figure(&mut ranked, |(_, share)| -share);
            ranked
        };
        Self {
            per,
            noun: if has_properties { "property" } else { "square" },
            this_run: by(|share| share.simulated),
            long_run: by(|share| share.exact),
        }
    }

    /// The leader of a run of so many `laps`, and then that of the long run.
    fn headline(&self, laps: Option<u64>) -> String {
        let noun = self.noun;
        let subject = match self.per {
            Per::Roll => format!("the most visited {noun}"),
            Per::Trip => format!("the {noun} reached in the most trips"),
        };
        let whole = match self.per {
            Per::Roll => "all landings",
            Per::Trip => "trips round the board",
        };
        let exact = leaders(&self.long_run);
        let Some(laps) = laps else {
            return format!(
                "In the long run, {subject} is {exact} of {whole}."
            );
        };
        format!(
            "In {}, {subject} was {} of {whole}. In the long run it is \
             {exact}.",
            counted(laps, "lap"),
            leaders(&self.this_run)
        )
    }

    /// Gives `--for` the leader of the long run to follow.
    fn add_leader(&self, report: &mut Report, survey: &WalkAnswer) {
        let best = tied_for_highest(&self.long_run, |(_, share)| *share);
        let is_best = |visits: &&Visits| visits.label.name == best[0].0;
        if let Some(visits) = survey.squares.iter().find(is_best) {
            let label = format!("top {}'s share", self.noun);
            let figure = Figure::new(&label, Percent, self.per.share(visits));
            report.lead_with(figure, best.iter().map(|(name, _)| name));
        }
    }

    /// Adds the best few of this run and of the long run, side by side.
    fn add_top(&self, page: &mut Page) {
        let mut table = TextTable::new([
            Figures(""),
            Words("Top in this run"),
            Figures(""),
            Words("Top in the long run"),
            Figures("exact"),
        ]);
        for rank in 0..TOP.min(self.long_run.len()) {
            let cells = [&self.this_run, &self.long_run].map(|ranking| {
                ranking.get(rank).map_or_else(Default::default, |row| {
                    [row.0.to_owned(), percent(row.1, DECIMALS)]
                })
            });
            table.row(
                [format!("{}.", rank + 1)].into_iter().chain(cells.concat()),
            );
        }
        page.table(table);
    }
}

/// All that share first place in a `ranking`, with their figure.
fn leaders(ranking: &[Ranked]) -> String {
    let best = tied_for_highest(ranking, |(_, share)| *share);
    let names = listed_briefly(best.iter().map(|(name, _)| name));
    let share = percent(best[0].1, DECIMALS);
    match best.len() {
        1 => format!("{names}, with {share}"),
        _ => format!("a tie of {names}, each with {share}"),
    }
}
