//! A report's table: its columns are listed once, for text, JSON and CSV.
//!
//! Only `Columns` knows the type of a row, and it does little, since it is
//! compiled anew for each such type.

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
use crate::text::{commas, dollars};

/// The most decimals of a column, unless it sets its own.
const MAX_DECIMALS: usize = 4;

/// A bar's length, if that is known, and its own colour, if it has one.
type Bar = (Option<f64>, Option<Colour>);

/// The value of one column in one row.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Datum {
    Missing,
    Flag(bool),
    Whole(i128),
    Decimal(f64),
    Text(String),
    /// An estimate takes four cells in CSV even if it is missing.
    Estimate(Option<Estimate>),
    /// A list or an object, for a column that is only in JSON.
    Nested(serde_json::Value),
}

/// What a column can hold.
pub(crate) trait IntoDatum {
    /// Whether the value has an interval and an exact value beside it.
    const IS_ESTIMATE: bool = false;

    fn into_datum(self) -> Datum;
}

/// Implements `IntoDatum` for each type, by its conversion.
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
    /// The cells of text: three for an estimate, and otherwise one.
    fn shown(self, unit: FigureUnit, decimals: usize) -> Vec<String> {
        let text = match self {
            Self::Estimate(estimate) => {
                let estimate = estimate.unwrap_or_default();
                return unit.cells(&estimate, decimals).into();
            }
            Self::Missing | Self::Nested(_) => String::new(),
            Self::Flag(flag) => flag.to_string(),
            Self::Whole(sum) if unit == FigureUnit::Dollars => {
                dollars(sum as i64)
            }
            Self::Whole(number) => commas(number),
            Self::Decimal(number) => unit.show(number, decimals),
            Self::Text(text) => text,
        };
        vec![text]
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
            Self::Estimate(Some(Estimate {
                simulated,
                low,
                high,
                exact,
                ..
            })) => [*simulated, *low, *high, *exact].as_slice().write(row),
            Self::Estimate(None) => [""; 4].as_slice().write(row),
        }
    }
}

/// Where and how a column is written.
pub(crate) struct ReportColumn {
    /// The name in JSON and CSV; `None` if the column is only in the text.
    key: Option<String>,
    /// The one format that has the key, if not both do.
    only: Option<Format>,
    /// The heading in the text; `None` if the column is not in the text.
    label: Option<String>,
    /// How the text aligns the column.
    heading: fn(&str) -> Heading,
    unit: FigureUnit,
    decimals: Option<usize>,
    is_estimate: bool,
}

impl ReportColumn {
    fn new(key: Option<&str>, is_estimate: bool) -> Self {
        Self {
            key: key.map(String::from),
            only: None,
            label: None,
            heading: |label| Heading::Figures(label),
            unit: FigureUnit::Plain,
            decimals: None,
            is_estimate,
        }
    }

    /// Shows the column in the text too, right-aligned. An estimate's `label`
    /// heads its simulated value, which its interval and its exact value
    /// follow.
    pub fn label(&mut self, label: &str) -> &mut Self {
        self.label = Some(label.into());
        self
    }

    /// Shows the column in the text too, left-aligned and cut if it must be.
    pub fn words(&mut self, label: &str) -> &mut Self {
        self.heading = |label| Heading::Words(label);
        self.label(label)
    }

    /// Shows the column in the text too, if there is room.
    pub fn extra(&mut self, label: &str) -> &mut Self {
        self.heading = |label| Heading::Extra(label);
        self.label(label)
    }

    pub fn unit(&mut self, unit: FigureUnit) -> &mut Self {
        self.unit = unit;
        self
    }

    /// Sets the decimals in the text. Estimates otherwise get those that their
    /// intervals warrant, and other numbers none.
    pub fn decimals(&mut self, decimals: usize) -> &mut Self {
        self.decimals = Some(decimals);
        self
    }

    pub fn only(&mut self, format: Format) -> &mut Self {
        self.only = Some(format);
        self
    }

    /// The column's key in `format`, if it is there. In CSV an estimate has
    /// four, between commas.
    fn key_in(&self, format: Format) -> Option<String> {
        let is_in = self.only.is_none_or(|only| only == format);
        let key = self.key.as_ref().filter(|_| is_in)?;
        Some(if !self.is_estimate || format != Format::Csv {
            key.clone()
        } else if key.is_empty() {
            "simulated,low,high,exact".into()
        } else {
            format!("{key},{key}_low,{key}_high,{key}_exact")
        })
    }

    /// The cells of text for each row of the column's `data`.
    fn shown(&self, data: Vec<Datum>) -> Vec<Vec<String>> {
        let estimates = data.iter().filter_map(|datum| match datum {
            Datum::Estimate(estimate) => estimate.as_ref(),
            _ => None,
        });
        let warranted = self.unit.shared_decimals(estimates).min(MAX_DECIMALS);
        let decimals = self.decimals.unwrap_or(warranted);
        data.into_iter().map(|datum| datum.shown(self.unit, decimals)).collect()
    }
}

type Getter<'a, Row, Found> = Box<dyn Fn(&Row) -> Found + 'a>;

/// The columns of a table of `Row`s, in the order that every format has them.
pub(crate) struct Columns<'a, Row> {
    columns: Vec<ReportColumn>,
    /// One for each column.
    getters: Vec<Getter<'a, Row, Datum>>,
    bar: Option<Getter<'a, Row, Bar>>,
}

impl<'a, Row> Columns<'a, Row> {
    pub fn new() -> Self {
        Self { columns: Vec::new(), getters: Vec::new(), bar: None }
    }

    /// Adds a column to JSON and CSV, with what to `get` from each row. In
    /// CSV, an estimate with an empty `key` is `simulated,low,high,exact`.
    pub fn add<Found: IntoDatum>(
        &mut self,
        key: &str,
        get: impl Fn(&Row) -> Found + 'a,
    ) -> &mut ReportColumn {
        let getter = Box::new(move |row: &Row| get(row).into_datum());
        self.push(ReportColumn::new(Some(key), Found::IS_ESTIMATE), getter)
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
    ) -> &mut ReportColumn {
        let getter = Box::new(move |row: &Row| get(row).into_datum());
        self.push(ReportColumn::new(None, Found::IS_ESTIMATE), getter)
    }

    fn push(
        &mut self,
        column: ReportColumn,
        getter: Getter<'a, Row, Datum>,
    ) -> &mut ReportColumn {
        self.getters.push(getter);
        self.columns.push_mut(column)
    }

    /// Ends each row of the text with a bar of this length and colour.
    pub fn bars(&mut self, bar: impl Fn(&Row) -> Bar + 'a) {
        self.bar = Some(Box::new(bar));
    }

    pub(super) fn has_text(&self) -> bool {
        self.columns.iter().any(|column| column.label.is_some())
    }

    pub fn text<'r>(
        &self,
        rows: impl IntoIterator<Item = &'r Row>,
    ) -> TextTable<'_>
    where
        Row: 'r,
    {
        let rows = Vec::from_iter(rows);
        let datum = |row: usize, column: usize| self.getters[column](rows[row]);
        let mut table = text_table(&self.columns, rows.len(), &datum);
        if let Some(bar) = &self.bar {
            for row in rows {
                let (length, colour) = bar(row);
                table.bar(length, colour);
            }
        }
        table
    }

    pub fn json<'r>(&self, rows: impl IntoIterator<Item = &'r Row>) -> Dataset
    where
        Row: 'r,
    {
        self.collect(Format::Json, rows.into_iter().collect())
    }

    pub fn csv<'r>(&self, rows: impl IntoIterator<Item = &'r Row>) -> Dataset
    where
        Row: 'r,
    {
        self.collect(Format::Csv, rows.into_iter().collect())
    }

    fn collect(&self, format: Format, rows: Vec<&Row>) -> Dataset {
        let datum = |row: usize, column: usize| self.getters[column](rows[row]);
        dataset(&self.columns, format, rows.len(), &datum)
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
        let (keys, indices) = keys(&self.columns, format);
        let data = rows.map(move |row| {
            let row = row?;
            Ok(indices.iter().map(|&index| self.getters[index](&row)).collect())
        });
        Dataset { keys, rows: RefCell::new(Box::new(data)) }
    }
}

/// Gives the datum at the indices of a row and a column.
type DatumAt<'a> = &'a dyn Fn(usize, usize) -> Datum;

fn text_table<'a>(
    columns: &'a [ReportColumn],
    rows: usize,
    datum: DatumAt,
) -> TextTable<'a> {
    let mut headings = Vec::new();
    let mut lines = vec![Vec::new(); rows];
    for (index, column) in columns.iter().enumerate() {
        let Some(label) = &column.label else { continue };
        headings.push((column.heading)(label));
        if column.is_estimate {
            headings.extend(["95% interval", "exact"].map(Heading::Figures));
        }
        let data = (0..rows).map(|row| datum(row, index)).collect();
        for (line, cells) in lines.iter_mut().zip(column.shown(data)) {
            line.extend(cells);
        }
    }
    let mut table = TextTable::new(headings);
    for line in lines {
        table.row(line);
    }
    table
}

fn dataset(
    columns: &[ReportColumn],
    format: Format,
    rows: usize,
    datum: DatumAt,
) -> Dataset {
    let (keys, indices) = keys(columns, format);
    let row =
        |row| Ok(indices.iter().map(|&index| datum(row, index)).collect());
    let data = Vec::from_iter((0..rows).map(row));
    Dataset { keys, rows: RefCell::new(Box::new(data.into_iter())) }
}

/// The keys that a `format` has, and the indices of their columns.
fn keys(columns: &[ReportColumn], format: Format) -> (Vec<String>, Vec<usize>) {
    let keys = columns.iter().map(|column| column.key_in(format));
    keys.zip(0..).filter_map(|(key, index)| Some((key?, index))).unzip()
}

/// Rows for JSON or for CSV, which can be written once.
pub(crate) struct Dataset {
    keys: Vec<String>,
    /// In a `RefCell` since `Serialize` must consume them through `&self`.
    rows: RefCell<Box<dyn Iterator<Item = Result<Vec<Datum>>>>>,
}

impl Dataset {
    pub(super) fn write(self, csv: &mut Csv) -> Result<()> {
        csv.header(&self.keys.join(","))?;
        for row in self.rows.into_inner() {
            csv.row(&[&row?.as_slice()])?;
        }
        Ok(())
    }
}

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

/// One row, as an object with these keys.
struct KeyedRow<'a>(&'a [String], Vec<Datum>);

impl Serialize for KeyedRow<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().zip(&self.1))
    }
}
