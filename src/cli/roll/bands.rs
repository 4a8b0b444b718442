//! `--bands`: named ranges of totals, such as a miss, a partial hit and a hit.

use super::results::Event;
use crate::cli::{limits, numbers};
use crate::dice::RollSummary;
use crate::text::limits::LABEL;
use crate::text::{commas, printable, quoted};

/// What to type, for errors.
const EXAMPLE: &str = "as in 'miss, 7:partial, 10:hit'";

/// A named range of totals, with both ends included. An end may be open.
#[derive(Clone)]
pub(super) struct NamedBand {
    pub name: String,
    pub from: Option<i64>,
    pub to: Option<i64>,
}

/// Bands that ascend, with no gap between them.
#[derive(Clone, Default)]
pub(super) struct BandList(pub Vec<NamedBand>);

impl BandList {
    /// Reads `miss, 7:partial, 10:hit`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut bands: Vec<NamedBand> = Vec::new();
        for item in text.split(',') {
            let band = NamedBand::parse(item)?;
            if let Some(last) = bands.last_mut() {
                last.end_before(&band)?;
            }
            bands.push(band);
        }
        let most = limits::BANDS;
        if bands.len() > most {
            Err(format!("this is past the limit of {most} bands"))
        } else if bands[bands.len() - 1].from.is_none() {
            Err(format!("say where each later band begins, {EXAMPLE}"))
        } else {
            Ok(Self(bands))
        }
    }

    pub fn holding(&self, total: i64) -> Option<&NamedBand> {
        self.0.iter().rfind(|band| band.low() <= total)
    }
}

impl NamedBand {
    /// Reads `7:partial`, or a name alone.
    fn parse(item: &str) -> Result<Self, String> {
        let mut name = item.trim();
        let mut from = None;
        if let Some((number, rest)) = name.split_once(':') {
            from = Some(numbers::signed(number).map_err(|_| {
                let number = quoted(number.trim());
                format!("{number} is no total. Put one first, {EXAMPLE}")
            })?);
            name = rest.trim();
        }
        if name.is_empty() {
            return Err(format!("give each band a name, {EXAMPLE}"));
        } else if name.chars().count() > LABEL {
            return Err(format!(
                "a name is past the limit of {LABEL} characters"
            ));
        }
        Ok(Self { name: printable(name), from, to: None })
    }

    /// Ends this band just below the `next`, which must begin higher.
    fn end_before(&mut self, next: &Self) -> Result<(), String> {
        let name = quoted(&next.name);
        let Some(from) = next.from else {
            return Err(format!("say where {name} begins, {EXAMPLE}"));
        };
        if from <= self.low() {
            let last = quoted(&self.name);
            return Err(format!("{name} must begin above {last}, {EXAMPLE}"));
        }
        self.to = Some(from - 1);
        Ok(())
    }

    fn low(&self) -> i64 {
        self.from.unwrap_or(i64::MIN)
    }

    /// The band's totals, in words such as `partial (7 to 9)`.
    pub fn event(&self, summary: &RollSummary) -> Event {
        let (from, to) = (self.low(), self.to.unwrap_or(i64::MAX));
        let [low, high] = [from, to].map(commas);
        let range = if self.from.is_none() {
            format!("up to {high}")
        } else if self.to.is_none() {
            format!("{low}+")
        } else if self.from == self.to {
            low
        } else {
            format!("{low} to {high}")
        };
        let words = format!("{} ({range})", self.name);
        Event { words, totals: from..=to, chance: summary.between(from, to) }
    }
}
