//! What the walk and `next` share: a share of each square, listed and drawn.

use clap::{Args, ValueEnum};

use crate::monopoly::{RuleSet, Square};
use crate::plot::bars::NamedBar;
use crate::plot::board::BoardPlot;
use crate::plot::style::{Colour, NEUTRAL};
use crate::plot::{Chart, bars};
use crate::sim::{Estimate, sort_by_figure};

/// The colour, in a terminal, of a bar for a square in no group.
const GREY: Colour = [0x99; 3];

/// The order in which squares are listed.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum SquareOrder {
    Board,
    Rank,
}

/// How to draw a share of each square.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Output", about = None, long_about = None)]
pub(super) struct ChartArgs {
    /// What --plot draws [default: board]
    #[arg(long, value_enum, requires = "plot")]
    chart: Option<SquareChart>,
}

/// A kind of chart.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum SquareChart {
    Board,
    Bars,
}

/// A share of every square, in the order that they are listed.
pub(super) struct Shares<'a> {
    pub rules: &'a RuleSet,
    pub title: String,
    pub measure: String,
    pub squares: Vec<(usize, &'a Estimate)>,
}

impl ChartArgs {
    pub fn draw(self, shares: Shares) -> Chart {
        let Shares { rules, title, measure, mut squares } = shares;
        if self.chart == Some(SquareChart::Bars) {
            let bar = |(square, length)| NamedBar {
                name: format!("{} ({square})", rules.name_of(Square(square))),
                colour: rules
                    .group_of(Square(square))
                    .map_or(NEUTRAL, |g| g.colour),
                length,
            };
            let bars: Vec<_> = squares.into_iter().map(bar).collect();
            let title = format!("{title} ({} rules)", rules.name);
            return bars::chart(title, &measure, &bars);
        }
        sort_by_figure(&mut squares, |&(square, _)| square as f64);
        let shares = squares.into_iter().map(|(_, share)| share.clone());
        Chart::of_board(BoardPlot::of(rules, title, measure, shares))
    }
}

pub(super) fn bar_colour(rules: &RuleSet, square: usize) -> Option<Colour> {
    Some(rules.group_of(Square(square)).map_or(GREY, |group| group.colour))
}
