//! Series on pairs of axes, under one title and one legend. Plotters draws
//! the axes, the ticks and the grid.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::font::{HEADING, LABEL, TICK};
use super::legend::Legend;
use super::series::Shape;
use super::style::{GAP, GRID, HEIGHT, MARGIN, MUTED, THIN, WIDTH, rgb};
use super::{
    Area, Axis, Backend, Caption, Drawn, Scale, Series, TITLE_HEIGHT,
    write_title,
};

/// The room under a panel for its ticks and label.
const X_LABELS: i32 = 84;
const HEADING_HEIGHT: i32 = 48;

/// Two axes and what is drawn on them. Bands lie under the grid, and
/// otherwise later series cover earlier ones.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    x: Axis,
    y: Axis,
    heading: Option<String>,
    series: Vec<Series>,
}

impl Panel {
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { x, y, heading: None, series: Vec::new() }
    }

    pub fn headed(self, heading: &str) -> Self {
        Self { heading: Some(heading.to_owned()), ..self }
    }

    /// Adds a series, unless it would leave no mark.
    pub fn add(&mut self, series: Series) {
        if !series.is_blank() {
            self.series.push(series);
        }
    }

    /// Adds a series that has no points, for its entry in the legend.
    pub fn add_key(&mut self, series: Series) {
        self.series.push(series);
    }

    /// Draws the heading, the axes and the series. The vertical axis has
    /// `y_labels` pixels for its ticks and label.
    fn draw(&self, area: &Area, y_labels: i32) -> Drawn {
        let y = self.y_scale(area);
        let mut area = area.margin(0, 2 * GAP, MARGIN / 2, MARGIN);
        let width = area.dim_in_pixel().0 as i32;
        if let Some(text) = &self.heading {
            let heading = Caption { text, font: HEADING, room: width - MARGIN };
            heading.centre(&area, (width / 2 + MARGIN, HEADING_HEIGHT / 2))?;
            area = area.margin(HEADING_HEIGHT, 0, 0, 0);
        }
        let points = self.series.iter().flat_map(|series| &series.points);
        let x = self.x.fit(points.map(|&(x, _)| x));
        let mut chart = ChartBuilder::on(&area)
            .x_label_area_size(X_LABELS)
            .y_label_area_size(y_labels)
            .build_cartesian_2d(x.ticked_horizontally(width - y_labels), y)?;
        let (bands, marks): (Vec<_>, Vec<_>) =
            self.series.iter().partition(|series| series.shape == Shape::Band);
        for band in bands {
            band.draw(chart.plotting_area())?;
        }
        self.draw_mesh(&mut chart)?;
        marks.iter().try_for_each(|series| series.draw(chart.plotting_area()))
    }

    fn y_scale(&self, area: &Area) -> Scale {
        let heading = if self.heading.is_some() { HEADING_HEIGHT } else { 0 };
        let height = area.dim_in_pixel().1 as i32 - heading - 2 * GAP;
        let points = self.series.iter().flat_map(|series| &series.points);
        self.y.fit(points.map(|&(_, y)| y)).ticked_vertically(height - X_LABELS)
    }

    /// The pixels that the vertical axis needs for its ticks and label.
    fn y_labels_width(&self, area: &Area) -> i32 {
        let ticks = self.y.font().widest(self.y_scale(area).labels());
        let label = if self.y.label.is_empty() { 0 } else { LABEL.leading() };
        ticks + label + 3 * GAP
    }

    /// Draws both axes, and grid lines across the one that has numbers.
    fn draw_mesh(
        &self,
        chart: &mut ChartContext<Backend, Cartesian2d<Scale, Scale>>,
    ) -> Drawn {
        let (width, height) = chart.plotting_area().dim_in_pixel();
        // The label may reach into the margin on each side.
        let (font, across) =
            LABEL.fit(&self.x.label, width as i32 + 3 * MARGIN);
        let mut mesh = chart.configure_mesh();
        if self.y.has_rows() {
            mesh.disable_y_mesh();
        } else {
            mesh.disable_x_mesh();
        }
        mesh.bold_line_style(rgb(GRID))
            .axis_style(rgb(MUTED).stroke_width(THIN))
            .set_all_tick_mark_size(GAP / 2)
            .x_label_style(TICK.style(HPos::Center))
            .y_label_style(self.y.font().style(HPos::Right))
            .axis_desc_style(font.style(HPos::Center))
            .x_desc(across)
            .y_desc(font.clip(&self.y.label, height as i32 + X_LABELS))
            .draw()
    }
}

/// A grid of panels, filled row by row.
#[derive(Clone, Debug)]
pub(crate) struct Panels {
    pub title: String,
    pub panels: Vec<Panel>,
    pub columns: usize,
    /// The pixels in a row of the grid; `None` for the usual picture's.
    pub row_height: Option<i32>,
}

impl Panels {
    /// One panel that fills a picture of the usual size.
    pub fn single(title: String, panel: Panel) -> Self {
        Self { title, panels: vec![panel], columns: 1, row_height: None }
    }

    /// The height that a panel needs for so many rows of bars.
    pub fn height_for_rows(rows: usize) -> i32 {
        const ROW: std::ops::RangeInclusive<i32> = 28..=64;
        let rows = rows.max(1) as i32;
        let each = (HEIGHT / 2 / rows).clamp(*ROW.start(), *ROW.end());
        each * rows + X_LABELS + 2 * GAP + HEADING_HEIGHT
    }

    pub(super) fn size(&self) -> (i32, i32) {
        let header = TITLE_HEIGHT + self.legend().height();
        let height = self
            .row_height
            .map_or(HEIGHT, |row| header + row * self.rows() as i32 + GAP);
        (WIDTH, height)
    }

    pub(super) fn draw(&self, area: &Area) -> Drawn {
        write_title(area, &self.title)?;
        let legend = self.legend();
        let under_title = area.margin(TITLE_HEIGHT, GAP, 0, 0);
        let (strip, body) = under_title.split_vertically(legend.height());
        legend.draw(&strip)?;
        let body = body.margin(0, 0, MARGIN / 2, MARGIN / 2);
        let cells = body.split_evenly((self.rows(), self.columns));
        let placed = || self.panels.iter().zip(&cells);
        for (index, (panel, cell)) in placed().enumerate() {
            // The panels of a column get the same room, so their axes line up.
            let column =
                placed().skip(index % self.columns).step_by(self.columns);
            let rooms = column.map(|(panel, cell)| panel.y_labels_width(cell));
            panel.draw(cell, rooms.fold(0, i32::max))?;
        }
        Ok(())
    }

    fn rows(&self) -> usize {
        self.panels.len().div_ceil(self.columns).max(1)
    }

    fn legend(&self) -> Legend<'_> {
        Legend::of(self.panels.iter().flat_map(|panel| &panel.series))
    }
}
