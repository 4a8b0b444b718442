//! A report's table: its columns are listed once, for text, JSON and CSV.

use std::cell::RefCell;

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};

use super::csv::{Cells, Csv, CsvRow};
use super::figures::FigureUnit;
use super::table::{Heading, TextTable};
use crate::cli::failure::Result;
use crate::cli::options::Format;
use crate::plot::style::Colour;
use crate::sim::Estimate;
use crate::text::words::{commas, dollars};

/// The most decimals that a column has room for, unless it says otherwise.
const MAX_DECIMALS: usize = 4;

/// What one column has in one row.
#[derive(Serialize)]
#[serde(untagged)]
pub(in crate::cli) enum Datum {
    Missing,
    Flag(bool),
    Whole(i128),
    Decimal(f64),
    Text(String),
    /// It takes four cells in CSV even if it is missing.
    Estimate(Option<Estimate>),
    /// A list or an object, for a column that is only in JSON.
    Nested(serde_json::Value),
}

/// What a column can hold.
pub(in crate::cli) trait IntoDatum {
    /// Whether it has an interval and an exact value beside it.
    const IS_ESTIMATE: bool = false;

    /// The value, without its type.
    fn into_datum(self) -> Datum;
}

/// Says which `Datum` each type becomes.
macro_rules! into_datum {
    ($($from:ty => $convert:expr),* $(,)?) => {$(
        impl IntoDatum for $from {
            fn into_datum(self) -> Datum {
                $convert(self)
            }
        }
    )*};
}

into_datum! {
    Datum => |datum| datum,
    bool => Datum::Flag,
    u8 => |number| Datum::Whole(number as i128),
    u32 => |number| Datum::Whole(number as i128),
    u64 => |number| Datum::Whole(number as i128),
    usize => |number| Datum::Whole(number as i128),
    i64 => |number| Datum::Whole(number as i128),
    f64 => Datum::Decimal,
    String => Datum::Text,
    &str => |text: &str| Datum::Text(text.into()),
    serde_json::Value => Datum::Nested,
}

impl IntoDatum for Estimate {
    const IS_ESTIMATE: bool = true;

    fn into_datum(self) -> Datum {
        Datum::Estimate(Some(self))
    }
}

impl<Inner: IntoDatum> IntoDatum for Option<Inner> {
    const IS_ESTIMATE: bool = Inner::IS_ESTIMATE;

    fn into_datum(self) -> Datum {
        match self {
            Some(inner) => inner.into_datum(),
            None if Self::IS_ESTIMATE => Datum::Estimate(None),
            None => Datum::Missing,
        }
    }
}

impl Datum {
    /// The estimate, if it is one.
    fn estimate(&self) -> Option<&Estimate> {
        if let Self::Estimate(estimate) = self {
            estimate.as_ref()
        } else {
            None
        }
    }

    /// Its cells in a table of text: three for an estimate, and otherwise one.
    fn shown(self, unit: FigureUnit, decimals: usize) -> Vec<String> {
        vec![match self {
            Self::Missing | Self::Nested(_) => String::new(),
            Self::Flag(flag) => flag.to_string(),
            Self::Whole(sum) if unit == FigureUnit::Dollars => {
                dollars(sum as i64)
            }
            Self::Whole(number) => commas(number),
            Self::Decimal(number) => unit.show(number, decimals),
            Self::Text(text) => text,
            Self::Estimate(estimate) => {
                return unit
                    .cells(&estimate.unwrap_or_default(), decimals)
                    .into();
            }
        }]
    }
}

impl Cells for Datum {
    fn write(&self, row: &mut CsvRow) {
        match self {
            Self::Missing | Self::Nested(_) => "".write(row),
            Self::Flag(flag) => flag.to_string().write(row),
            Self::Whole(number) => number.write(row),
            Self::Decimal(number) => number.write(row),
            Self::Text(text) => text.write(row),
            Self::Estimate(Some(estimate)) => estimate.write(row),
            Self::Estimate(None) => Estimate::default().write(row),
        }
    }
}

/// Reads something from a row.
type Getter<'a, Row, Found> = Box<dyn Fn(&Row) -> Found + 'a>;

/// One column of a table of `Row`s.
pub(in crate::cli) struct ReportColumn<'a, Row> {
    /// Its name in JSON and CSV; `None` if it is only in the text.
    key: Option<String>,
    /// JSON or CSV, if it is not in both.
    only: Option<Format>,
    /// Its heading in the text; `None` if it is not there.
    label: Option<String>,
    /// How the text sets it.
    heading: fn(&str) -> Heading,
    unit: FigureUnit,
    decimals: Option<usize>,
    is_estimate: bool,
    datum: Getter<'a, Row, Datum>,
}

impl<Row> ReportColumn<'_, Row> {
    /// Shows it in the text too, set right. An estimate's `label` heads its
    /// simulated value, which its interval and its exact value follow.
    pub fn label(&mut self, label: &str) -> &mut Self {
        self.label = Some(label.into());
        self
    }

    /// Shows it in the text too, set left and cut if it must be.
    pub fn words(&mut self, label: &str) -> &mut Self {
        self.heading = |label| Heading::Words(label);
        self.label(label)
    }

    /// Shows it in the text too, if there is room.
    pub fn extra(&mut self, label: &str) -> &mut Self {
        self.heading = |label| Heading::Extra(label);
        self.label(label)
    }

    /// Sets its unit in the text.
    pub fn unit(&mut self, unit: FigureUnit) -> &mut Self {
        self.unit = unit;
        self
    }

    /// Sets its decimals in the text. Estimates otherwise get those that
    /// their margins warrant, and other numbers none.
    pub fn decimals(&mut self, decimals: usize) -> &mut Self {
        self.decimals = Some(decimals);
        self
    }

    /// Keeps its key to one `format`: JSON or CSV.
    pub fn only(&mut self, format: Format) -> &mut Self {
        self.only = Some(format);
        self
    }

    /// Its key in a `format`, as `Csv::header` takes it if that is CSV.
    fn key_in(&self, format: Format) -> Option<String> {
        let is_in = self.only.is_none_or(|only| only == format);
        let is_spread = self.is_estimate && format == Format::Csv;
        let key = self.key.clone().filter(|_| is_in)?;
        Some(if is_spread { key + "*" } else { key })
    }

    /// Its cells of text in each of the `rows`.
    fn shown(&self, rows: &[&Row]) -> Vec<Vec<String>> {
        let data = Vec::from_iter(rows.iter().map(|row| (self.datum)(row)));
        let estimates = data.iter().filter_map(Datum::estimate);
        let warranted = self.unit.shared_decimals(estimates).min(MAX_DECIMALS);
        let decimals = self.decimals.unwrap_or(warranted);
        data.into_iter().map(|datum| datum.shown(self.unit, decimals)).collect()
    }
}

/// The columns of a table of `Row`s, in the order that every format has them.
pub(in crate::cli) struct Columns<'a, Row> {
    columns: Vec<ReportColumn<'a, Row>>,
    bar: Option<Getter<'a, Row, (f64, Option<Colour>)>>,
}

impl<'a, Row> Columns<'a, Row> {
    /// No columns yet.
    pub fn new() -> Self {
        Self { columns: Vec::new(), bar: None }
    }

    /// Adds a column to JSON and CSV, with what to `get` from each row. In
    /// CSV, an estimate with an empty `key` is `simulated,low,high,exact`.
    pub fn add<Found: IntoDatum>(
        &mut self,
        key: &str,
        get: impl Fn(&Row) -> Found + 'a,
    ) -> &mut ReportColumn<'a, Row> {
        let column = self.add_to_text(get);
        column.key = Some(key.into());
        column
    }

    /// Adds a column that is only in JSON, where it may be a list or an object.
    pub fn add_to_json<Nested: Serialize>(
        &mut self,
        key: &str,
        get: impl Fn(&Row) -> Nested + 'a,
    ) {
        self.add(key, move |row| serde_json::json!(get(row)))
            .only(Format::Json);
    }

    /// Adds a column that is only in the text, once it has a label.
    pub fn add_to_text<Found: IntoDatum>(
        &mut self,
        get: impl Fn(&Row) -> Found + 'a,
    ) -> &mut ReportColumn<'a, Row> {
        let place = self.columns.len();
        self.columns.push(ReportColumn {
            key: None,
            only: None,
            label: None,
            heading: |label| Heading::Figures(label),
            unit: FigureUnit::Plain,
            decimals: None,
            is_estimate: Found::IS_ESTIMATE,
            datum: Box::new(move |row| get(row).into_datum()),
        });
        &mut self.columns[place]
    }

    /// Ends each row of the text with a bar of this length and colour.
    pub fn bars(&mut self, bar: impl Fn(&Row) -> (f64, Option<Colour>) + 'a) {
        self.bar = Some(Box::new(bar));
    }

    /// Whether any column is in the text.
    pub(super) fn has_text(&self) -> bool {
        self.columns.iter().any(|column| column.label.is_some())
    }

    /// The `rows` as text.
    pub fn text<'r>(
        &self,
        rows: impl IntoIterator<Item = &'r Row>,
    ) -> TextTable<'_>
    where
        Row: 'r,
    {
        let rows = Vec::from_iter(rows);
        let mut headings = Vec::new();
        let mut lines = vec![Vec::new(); rows.len()];
        for column in &self.columns {
            let Some(label) = &column.label else { continue };
            headings.push((column.heading)(label));
            if column.is_estimate {
                headings
                    .extend(["95% interval", "exact"].map(Heading::Figures));
            }
            for (line, cells) in lines.iter_mut().zip(column.shown(&rows)) {
                line.extend(cells);
            }
        }
        let mut table = TextTable::new(headings);
        for (row, line) in rows.into_iter().zip(lines) {
            table.row(line);
            if let Some((length, colour)) =
                self.bar.as_ref().map(|bar| bar(row))
            {
                table.bar(length, colour);
            }
        }
        table
    }

    /// The `rows` for JSON.
    pub fn json<'r>(&self, rows: impl IntoIterator<Item = &'r Row>) -> Dataset
    where
        Row: 'r,
    {
        self.collect(Format::Json, rows.into_iter().collect())
    }

    /// The `rows` for CSV.
    pub fn csv<'r>(&self, rows: impl IntoIterator<Item = &'r Row>) -> Dataset
    where
        Row: 'r,
    {
        self.collect(Format::Csv, rows.into_iter().collect())
    }

    /// Reads all the `rows` now, for a `format`.
    fn collect(&self, format: Format, rows: Vec<&Row>) -> Dataset {
        let (keys, places) = self.keys(format);
        let data = rows.into_iter().map(|row| Ok(self.data(&places, row)));
        let data = Vec::from_iter(data).into_iter();
        Dataset { keys, rows: RefCell::new(Box::new(data)) }
    }

    /// The keys that a `format` has, and the places of their columns.
    fn keys(&self, format: Format) -> (Vec<String>, Vec<usize>) {
        let keys = self.columns.iter().map(|column| column.key_in(format));
        keys.zip(0..).filter_map(|(key, place)| Some((key?, place))).unzip()
    }

    /// What the columns at some `places` have in a `row`.
    fn data(&self, places: &[usize], row: &Row) -> Vec<Datum> {
        places.iter().map(|&place| (self.columns[place].datum)(row)).collect()
    }
}

impl<Row: 'static> Columns<'static, Row> {
    /// Rows for JSON or CSV that are made only as they are written, so that
    /// there may be any number of them.
    pub fn stream(
        self,
        format: Format,
        rows: impl Iterator<Item = Result<Row>> + 'static,
    ) -> Dataset {
        let (keys, places) = self.keys(format);
        let data = rows.map(move |row| Ok(self.data(&places, &row?)));
        Dataset { keys, rows: RefCell::new(Box::new(data)) }
    }
}

/// Rows for JSON or for CSV, which can be written once.
pub(in crate::cli) struct Dataset {
    keys: Vec<String>,
    rows: RefCell<Box<dyn Iterator<Item = Result<Vec<Datum>>>>>,
}

impl Dataset {
    /// Writes the header and the rows.
    pub(super) fn write(self, csv: &mut Csv) -> Result<()> {
        csv.header(&self.keys.join(","))?;
        for row in self.rows.into_inner() {
            csv.row(&[&row?.as_slice()])?;
        }
        Ok(())
    }
}

/// A list, with an object for each row.
impl Serialize for Dataset {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut list = out.serialize_seq(None)?;
        for row in &mut *self.rows.borrow_mut() {
            let row = row.map_err(Error::custom)?;
            list.serialize_element(&KeyedRow(&self.keys, row))?;
        }
        list.end()
    }
}

/// Keys, and what one row has under them.
struct KeyedRow<'a>(&'a [String], Vec<Datum>);

impl Serialize for KeyedRow<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().zip(&self.1))
    }
}
