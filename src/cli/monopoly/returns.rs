//! `dicesim monopoly returns`: what to buy, and what to build.

use std::path::Path;

use clap::Args;

use super::rules::RulesArgs;
use crate::cli::driver::{Command, Context, Options};
use crate::cli::failure::Result;
use crate::cli::numbers;
use crate::cli::options::OutputArgs;
use crate::cli::output::FigureUnit::Plain;
use crate::cli::output::columns::Dataset;
use crate::cli::output::{Columns, Figure, Page, Report};
use crate::monopoly::{
    BuildStep, Development, GroupReturns, Outlay, PropertyReturns,
    ReturnsAnswer, ReturnsQuestion, RuleSet, SquareLabel, limits,
};
use crate::plot::Chart;
use crate::plot::heat_table::{COLUMNS, HeatCell, HeatRow, HeatTable};
use crate::sim::{Estimate, tied_for_highest};
use crate::text::{counted, decimal, listed_briefly, short_decimal};

/// The single buildings that are listed.
const BEST_BUILDINGS: usize = 5;
/// The most groups that are drawn.
const GROUPS: usize = 40;
/// A payback this many times the best one gets the palest shade.
const COLDEST: f64 = 8.0;

/// Find what to buy and what to build, by how soon it pays for itself
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim monopoly returns
  dicesim monopoly returns --opponents 3 --jail stay --plot payback.png

All figures are exact, and building is ranked by the extra rent for its extra
cost. They leave out trading, running out of cash and the housing shortage.
--format csv gives the payback of each property at each level.")]
pub(super) struct ReturnsArgs {
    /// Also give paybacks in rounds of play against this many opponents
    #[arg(long, value_name = "N")]
    #[arg(value_parser = numbers::within(1..=limits::OPPONENTS))]
    opponents: Option<u64>,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Command for ReturnsArgs {
    type Asked = RuleSet;

    fn options(&self) -> Options<'_> {
        Options::new(&self.output)
    }

    fn question(&self) -> Result<RuleSet> {
        self.rules.load("official")
    }

    fn inputs<'a>(&'a self, _: &'a RuleSet) -> Vec<&'a Path> {
        self.rules.inputs()
    }

    fn report(&self, rules: RuleSet, context: &mut Context) -> Result<Report> {
        let question = ReturnsQuestion { rules, opponents: self.opponents };
        let (returns, rules) = (question.answer()?, question.rules);

        let mut report = Report::default();
        add_advice(&mut report.page, &rules, &returns);
        add_rankings(&mut report.page, &rules, &returns);
        report.json.set("rules", &rules.name);
        report.json.set_all(&returns);
        report.csv = Some(csv(&rules, &returns));
        report.chart = context.draw(|| chart(&returns, &rules.name));
        add_main_figure(&mut report, &returns);
        report.notes = rules.notes;
        Ok(report)
    }
}

/// Gives `--for` the payback of the best group to follow.
fn add_main_figure(report: &mut Report, returns: &ReturnsAnswer) {
    let best = tied_for_highest(&returns.groups, |g| -g.best().payback());
    let level = best.first().map(|group| group.best());
    let payback =
        level.and_then(|known| known.payback_rounds.or(known.payback_rolls));
    let unit = returns.opponents.map_or("rolls", |_| "rounds");
    let label = format!("best payback in {unit}");
    let figure = Figure::new(&label, Plain, &Estimate::new(None, payback));
    report.lead_with(figure, best.iter().map(|group| &group.group));
}

/// Adds the columns of a level's cost, rent and payback.
fn add_figures<'a, Subject>(
    columns: &mut Columns<'a, (Subject, &Outlay)>,
    rules: &'a RuleSet,
) {
    columns.add("cost", |(_, level)| level.cost);
    columns
        .add_to_text(|(_, level)| rules.money(short_decimal(level.cost, 2)))
        .label("cost");
    columns.add("rent_per_roll", |(_, level)| level.rent_per_roll);
    columns
        .add_to_text(|(_, level)| rules.money(decimal(level.rent_per_roll, 2)))
        .label("rent/roll");
    columns.add("payback_rolls", |(_, level)| level.payback_rolls);
    columns
        .add_to_text(|(_, level)| or_never(level.payback_rolls, 2))
        .label("payback rolls");
    columns
        .add("payback_rounds", |(_, level)| level.payback_rounds)
        .label("rounds")
        .decimals(1);
}

/// A row for each level of each property, and then of each group.
fn csv(rules: &RuleSet, returns: &ReturnsAnswer) -> Dataset {
    let mut rows = Vec::new();
    for PropertyReturns { label, levels, .. } in &returns.properties {
        let subject = (Some(label), label.group.as_ref());
        rows.extend(levels.iter().map(|level| (subject, level)));
    }
    for GroupReturns { group, levels, .. } in &returns.groups {
        rows.extend(levels.iter().map(|level| ((None, Some(group)), level)));
    }
    let mut columns =
        Columns::<((Option<&SquareLabel>, Option<&String>), &Outlay)>::new();
    columns.add("square", |((label, _), _)| label.map(|known| known.square));
    columns
        .add("name", |((label, _), _)| label.map(|known| known.name.clone()));
    columns.add("group", |((_, group), _)| group.cloned());
    columns.add("level", |(_, level)| level.level.to_string());
    add_figures(&mut columns, rules);
    columns.csv(&rows)
}

/// Adds the tables that rank groups, stages of building and single buildings.
fn add_rankings(page: &mut Page, rules: &RuleSet, returns: &ReturnsAnswer) {
    let mut add = |[names, levels]: [&str; 2],
                   outlays: Vec<(&String, String, &Outlay)>| {
        let ranked = outlays.into_iter().zip(1..);
        let rows = Vec::from_iter(ranked.map(|((name, what, level), rank)| {
            ((format!("{rank:>2}. {name}"), what), level)
        }));
        let mut columns = Columns::<((String, String), &Outlay)>::new();
        columns.add_to_text(|((name, _), _)| name.clone()).words(names);
        columns.add_to_text(|((_, what), _)| what.clone()).words(levels);
        add_figures(&mut columns, rules);
        page.table(columns.text(&rows));
    };
    let groups = returns.ranked().into_iter();
    let groups =
        groups.map(|g| (&g.group, g.best().level.to_string(), g.best()));
    add(["Groups, best first", "best level"], groups.collect());
    let stages = returns.build_order.iter();
    let stages = stages.map(|b| (&b.name, stage(b), &b.extra));
    add(["Best order to build", "on each street"], stages.collect());
    let best = returns.buildings.iter().take(BEST_BUILDINGS);
    let best = best.map(|b| (&b.name, addition(b.extra.level), &b.extra));
    add(["Best single buildings", ""], best.collect());
}

fn add_advice(page: &mut Page, rules: &RuleSet, returns: &ReturnsAnswer) {
    let never = "Nothing on this board ever pays for itself.";
    page.heading(best_group(returns).as_deref().unwrap_or(never));
    if let Some(sentence) = best_building(returns) {
        page.paragraph(&sentence);
    }
    let mut terms = format!("Rules: {}.", rules.in_words());
    if let Some(count) = returns.opponents {
        let opponents = counted(count, "opponent");
        terms += &format!(" A round is one turn each for {opponents}.");
    }
    page.paragraph(&terms);
}

fn payback_in_words(level: &Outlay) -> Option<String> {
    let rolls = format!("{} opponent rolls", decimal(level.payback_rolls?, 2));
    Some(match level.payback_rounds {
        Some(rounds) => format!("{} rounds ({rolls})", decimal(rounds, 1)),
        None => rolls,
    })
}

fn best_group(returns: &ReturnsAnswer) -> Option<String> {
    let best = tied_for_highest(&returns.groups, |g| -g.best().payback());
    let level = best.first()?.best();
    let payback = payback_in_words(level)?;
    let names = listed_briefly(best.iter().map(|group| &group.group));
    Some(if best.len() == 1 {
        let what = holding(level.level);
        format!(
            "Buy the {names} group: {what} it pays for itself in {payback}."
        )
    } else {
        format!("The {names} groups tie: each pays for itself in {payback}.")
    })
}

/// The sentence on the building that pays for itself soonest.
fn best_building(returns: &ReturnsAnswer) -> Option<String> {
    let best = tied_for_highest(&returns.buildings, |b| -b.extra.payback());
    let payback = payback_in_words(&best.first()?.extra)?;
    let names = best.iter().map(|building| {
        format!("the {} on {}", addition(building.extra.level), building.name)
    });
    let subject = if best.len() == 1 { "building is" } else { "buildings are" };
    Some(format!(
        "The best single {subject} {}: {payback}.",
        listed_briefly(names)
    ))
}

fn or_never(payback: Option<f64>, decimals: usize) -> String {
    payback.map_or("never".into(), |payback| decimal(payback, decimals))
}

/// A group's level, worded to stand before "it pays".
fn holding(level: Development) -> String {
    match level {
        Development::Owned(owned) => format!("with {owned} owned"),
        Development::Lone | Development::Group => "left bare".into(),
        Development::Houses(_) => format!("with {level} each"),
        Development::Hotel => "with hotels".into(),
    }
}

/// The building that brings a street up to a level.
fn addition(level: Development) -> String {
    match level {
        Development::Houses(1) => "first house".into(),
        Development::Houses(2) => "second house".into(),
        Development::Houses(3) => "third house".into(),
        Development::Houses(4) => "fourth house".into(),
        hotel => hotel.to_string(),
    }
}

fn stage(BuildStep { from, extra, .. }: &BuildStep) -> String {
    match from {
        Development::Group => format!("bare to {}", extra.level),
        from => format!("{from} to {}", extra.level),
    }
}

/// Draws a row for each group, the best first. `rules` is their name.
fn chart(returns: &ReturnsAnswer, rules: &str) -> Chart {
    let mut groups = returns.ranked();
    let which = if groups.len() > GROUPS {
        format!("of the best {GROUPS} groups")
    } else {
        "group".to_owned()
    };
    groups.truncate(GROUPS);
    let unit = match returns.opponents {
        Some(count) => format!("Rounds against {}", counted(count, "opponent")),
        None => "Opponents' rolls".to_owned(),
    };
    let best = groups.first().map_or(1.0, |group| group.best().payback());
    Chart::of_table(HeatTable {
        title: format!("How soon each {which} pays for itself ({rules} rules)"),
        key: format!(
            "{unit} until rent covers land and buildings. Darker is sooner."
        ),
        rows: groups.iter().map(|group| heat_row(group, best)).collect(),
    })
}

/// A group's top levels, shaded against the `best` payback of all.
fn heat_row(group: &GroupReturns, best: f64) -> HeatRow {
    let cell = |level: &Outlay| {
        let payback = level.payback_rounds.or(level.payback_rolls);
        HeatCell {
            figure: or_never(payback, 1),
            label: level.level.to_string(),
            heat: 1.0 - libm::log(level.payback() / best) / libm::log(COLDEST),
        }
    };
    let hidden = group.levels.len().saturating_sub(COLUMNS);
    let cells = group.levels[hidden..].iter().map(cell).collect();
    HeatRow { name: group.group.clone(), colour: group.colour, cells }
}
