//! One position of a program with choices, and the options in it.

use std::fmt;
use std::str::FromStr;

use super::Reading;
use super::code::{Code, Held, Register, Site};
use super::follow::{NoSolution, options_at};
use super::reading::Source;
use crate::dice::limits::MEMBERS;
use crate::text::scanner::Scanner;
use crate::text::{Diagnostic, Result, joined, listed, quoted};

/// The values of some names, as in `boxes={5,9}, throw=2`. A name with no value
/// says which choice is meant, where several have the same names.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Position {
    /// The name that gets the chosen value, if the position says which.
    pub choice: Option<String>,
    pub values: Vec<(String, Held)>,
}

pub(crate) struct PositionAnswer {
    pub name: String,
    pub is_rival: bool,
    /// Whether the result is a condition, so that each mean is a chance.
    pub is_condition: bool,
    pub tallies_from_zero: Vec<String>,
    pub given_used: Vec<String>,
    /// Each option with the mean result if the best play follows, best first.
    pub options: Vec<(Held, f64)>,
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let values =
            self.values.iter().map(|(name, held)| format!("{name}={held}"));
        out.write_str(&joined(self.choice.iter().cloned().chain(values), ", "))
    }
}

impl FromStr for Position {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let mut position = Self::default();
        for entry in entries(text) {
            let (name, value) = entry.rsplit_once('=').unwrap_or((entry, ""));
            let name = name.trim().to_lowercase();
            if position.value(&name).is_some() {
                let cause =
                    format!("{} is given twice. Give it once.", quoted(&name));
                return Err(Diagnostic::new(cause));
            } else if !entry.contains('=') && position.choice.is_none() {
                position.choice = Some(name);
            } else if let Some(held) = held(value).filter(|_| !name.is_empty())
            {
                position.values.push((name, held));
            } else {
                return Err(Diagnostic::new(format!(
                    "{} is not a name with a whole number or a pool, as in \
                     'pot=14, hand={{2,3,5}}'",
                    quoted(entry)
                )));
            }
        }
        Ok(position)
    }
}

/// The parts of a `text` between the commas that are in no brackets.
fn entries(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let parts = text.split(move |letter| {
        depth +=
            i32::from("({".contains(letter)) - i32::from(")}".contains(letter));
        letter == ',' && depth == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty())
}

/// A whole number, or numbers and ranges in braces.
fn held(text: &str) -> Option<Held> {
    let number = |text: &str| {
        let mut scanner = Scanner::new(text.trim()).ok()?;
        let sign = if scanner.take("-") { -1 } else { 1 };
        let number = scanner.number().ok()??;
        scanner.peek().is_none().then_some(sign * number)
    };
    let Some(list) = text.trim().strip_prefix('{') else {
        return number(text).map(Held::Number);
    };
    let mut members = Vec::new();
    for item in entries(list.strip_suffix('}')?) {
        let (low, high) = item.split_once("..").unwrap_or((item, item));
        let range = number(low)?..=number(high)?;
        (!range.is_empty()).then_some(())?;
        members.extend(range.take(MEMBERS + 1));
        (members.len() <= MEMBERS).then_some(())?;
    }
    members.sort_unstable();
    Some(Held::Members(members))
}

/// The name that gets the value chosen at a `site`.
fn chosen_name(code: &Code, site: &Site) -> String {
    name_of(code, site.outputs[0])
}

fn name_of(code: &Code, register: Register) -> String {
    code.role(register).text.to_lowercase()
}

impl Position {
    /// Solves a `program` from this position alone, and gives its options.
    pub fn answer(
        &self,
        program: &str,
        reading: Reading,
    ) -> Result<PositionAnswer> {
        let source = Source::read(program, reading)?;
        let code = &Code::of(&source.tree);
        if !code.has_choices() {
            return Err(Diagnostic::new(
                "a position is for a program with `choose` or `keep`, and this \
                 has no choice to make.",
            ));
        }
        let number = self.site(code)?;
        let site = code.site(number);
        let registers = self.registers(code, site)?;
        let refusal = |failure| match failure {
            NoSolution::Refused(error) => source.refusal(error),
            NoSolution::TooLarge(cause) => Diagnostic::new(cause.to_string()),
        };
        let options =
            options_at(code, reading, number, &registers).map_err(refusal)?;
        let tallies =
            site.tallies.iter().map(|tally| name_of(code, tally.register));
        let missing = tallies.filter(|name| self.value(name).is_none());
        Ok(PositionAnswer {
            name: chosen_name(code, site),
            is_rival: site.is_rival(),
            is_condition: source.tree.is_condition(),
            given_used: source.given_used,
            tallies_from_zero: missing.collect(),
            options,
        })
    }

    fn value(&self, name: &str) -> Option<&Held> {
        self.values.iter().find(|(own, _)| own == name).map(|(_, held)| held)
    }

    /// The position at a `site` whose names are `held`. The choice is named
    /// only if the names alone would not find it.
    pub(super) fn at(code: &Code, site: u32, held: Vec<(&str, Held)>) -> Self {
        let lower = |(name, held): (&str, _)| (name.to_lowercase(), held);
        let values = held.into_iter().map(lower);
        let mut position = Self { choice: None, values: values.collect() };
        if position.values.is_empty() || position.site(code).ok() != Some(site)
        {
            position.choice = Some(chosen_name(code, code.site(site)));
        }
        position
    }

    /// Whether the position has all the names of a `site`, and no others but
    /// its tallies.
    fn fits(&self, code: &Code, site: &Site) -> bool {
        let has = |&register| self.value(&name_of(code, register)).is_some();
        let tallies =
            site.tallies.iter().filter(|tally| has(&tally.register)).count();
        let name = chosen_name(code, site);
        site.live.iter().all(has)
            && site.live.len() + tallies == self.values.len()
            && self.choice.as_ref().is_none_or(|choice| *choice == name)
    }

    /// The one choice that the position fits. The player's goes before a
    /// rival's.
    fn site(&self, code: &Code) -> Result<u32> {
        let choices =
            (0..).zip(&code.sites).filter(|(_, site)| site.is_choice());
        let mut fitting = Vec::from_iter(choices.clone());
        fitting.retain(|(_, site)| self.fits(code, site));
        if fitting.iter().any(|(_, site)| !site.is_rival()) {
            fitting.retain(|(_, site)| !site.is_rival());
        }
        let name = |site| chosen_name(code, site);
        let needs = choices.map(|(_, site)| {
            let names =
                site.live.iter().map(|&live| quoted(&name_of(code, live)));
            let names = listed(names, "and");
            let names = if names.is_empty() { "no names" } else { &names };
            format!("{} needs {names}.", quoted(&name(site)))
        });
        let names = fitting.iter().map(|(_, site)| quoted(&name(site)));
        let cause = match fitting[..] {
            [(site, _)] => return Ok(site),
            [] => format!(
                "no choice has just these names. {}",
                joined(needs, " ")
            ),
            [(_, first), ..] if self.choice.is_none() => format!(
                "these names fit the choices {}. Put the one that you mean \
                 first, as in '{}, {self}'",
                listed(names, "and"),
                name(first)
            ),
            _ => "two choices have this name. Give each its own.".into(),
        };
        Err(Diagnostic::new(cause))
    }

    fn registers(
        &self,
        code: &Code,
        site: &Site,
    ) -> Result<Vec<(Register, Held)>> {
        let mut values = Vec::new();
        let tallies = site.tallies.iter().map(|tally| &tally.register);
        for &register in site.live.iter().chain(tallies) {
            let name = name_of(code, register);
            let way = match (self.value(&name), code.role(register).is_pool) {
                (None, _) => continue,
                (Some(Held::Number(number)), true) => &format!(
                    "is a pool. List its members in braces, as in \
                     {name}={{{number}}}"
                ),
                (Some(Held::Members(_)), false) => {
                    "counts only as a number. Give its total."
                }
                (Some(held), _) => {
                    values.push((register, held.clone()));
                    continue;
                }
            };
            return Err(Diagnostic::new(format!("{} {way}", quoted(&name))));
        }
        Ok(values)
    }
}
