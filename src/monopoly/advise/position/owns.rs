//! Reads what the players own, and refuses what the rules forbid.

use toml::Spanned;

use crate::files::toml::{Document, Scalar};
use crate::monopoly::advise::names::land_called;
use crate::monopoly::game::HOTEL;
use crate::monopoly::rules::SquareKind;
use crate::monopoly::{BySeat, BySquare, RuleSet, Seat, Square};
use crate::sim::sort_by_figure;
use crate::text::{Diagnostic, Result, counted, plain_words, quoted};

/// What an entry of `owns` says about one property.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub owner: Seat,
    pub level: u8,
    pub mortgaged: bool,
    /// Whether the entry named the whole group.
    by_group: bool,
    line: u64,
}

struct Claims<'a> {
    document: &'a Document,
    rules: &'a RuleSet,
    names: &'a BySeat<String>,
    squares: BySquare<Option<Claim>>,
}

/// The claim on each square, from the entries that each player has `owned`.
/// Refuses claims that cannot all be true.
pub(super) fn read<'a>(
    document: &Document,
    rules: &RuleSet,
    names: &BySeat<String>,
    owned: impl Iterator<Item = &'a [Spanned<Scalar>]>,
) -> Result<BySquare<Option<Claim>>> {
    let squares = vec![None; rules.squares.len()].into();
    let mut claims = Claims { document, rules, names, squares };
    for (owner, entries) in names.keys().zip(owned) {
        for entry in entries {
            let line = document.line(entry.span());
            let added = claims.add(owner, &entry.get_ref().to_string(), line);
            added.map_err(|error| error.located(document.name(), line))?;
        }
    }
    claims.check()?;
    Ok(claims.squares)
}

impl Claims<'_> {
    fn add(&mut self, owner: Seat, text: &str, line: u64) -> Result<()> {
        let (land, state) = match land_called(self.rules, text) {
            Ok(land) if !text.contains(':') => (land, ""),
            whole => match text.rsplit_once(':') {
                Some((name, state)) => (land_called(self.rules, name)?, state),
                None => (whole.map_err(|e| with_colon(e, text))?, ""),
            },
        };
        // Plain words have no minus sign, and "-1" must not read as one house.
        let sign = if state.trim().starts_with('-') { "-" } else { "" };
        let state = format!("{sign}{}", plain_words(state));
        let mortgaged = matches!(state.as_str(), "mortgaged" | "mortgage");
        let claim = Claim {
            owner,
            level: if mortgaged { 0 } else { level_called(&state)? },
            mortgaged,
            by_group: land.len() > 1,
            line,
        };
        for square in land {
            self.claim(square, claim)?;
        }
        Ok(())
    }

    /// Records a claim. A property's own entry outranks its group's.
    fn claim(&mut self, square: Square, claim: Claim) -> Result<()> {
        let name = self.rules.name_of(square);
        match self.squares[square] {
            Some(earlier) if earlier.owner != claim.owner => {
                return Err(Diagnostic::new(format!(
                    "{} already owns {name}, on line {}. Give it one owner.",
                    self.names[earlier.owner], earlier.line
                )));
            }
            Some(earlier) if earlier.by_group == claim.by_group => {
                let cause = format!("{name} is listed twice. Keep one.");
                return Err(Diagnostic::new(cause));
            }
            Some(_) if claim.by_group => {}
            _ => self.squares[square] = Some(claim),
        }
        Ok(())
    }

    /// Refuses buildings that could not be there, at the line that has them.
    fn check(&self) -> Result<()> {
        let mut built = Vec::new();
        for (square, claim) in self.squares.iter_enumerated() {
            built.extend(claim.filter(|c| c.level > 0).map(|c| (square, c)));
        }
        sort_by_figure(&mut built, |(_, claim)| claim.line as f64);
        let mut houses = 0;
        let mut hotels = 0;
        for (square, claim) in built {
            match claim.level {
                HOTEL => hotels += 1,
                level => houses += u64::from(level),
            }
            let fault = self.fault_in_group(square, claim);
            if let Some(cause) = fault.or(self.shortage(houses, hotels)) {
                let file = self.document.name();
                return Err(Diagnostic::at(file, claim.line, cause));
            }
        }
        Ok(())
    }

    /// Why the rest of its group forbids the buildings claimed on a square, if
    /// it does.
    fn fault_in_group(&self, square: Square, claim: Claim) -> Option<String> {
        let name = self.rules.name_of(square);
        if self.rules.squares[square].kind != SquareKind::Street {
            return Some(format!("{name} is no street, so takes no houses."));
        }
        for member in self.rules.members(self.rules.squares[square].group?) {
            let other = self.rules.name_of(member);
            let held = self.squares[member].filter(|c| c.owner == claim.owner);
            let Some(held) = held else {
                return Some(format!(
                    "building on {name} needs the whole group, and {} does \
                     not own {other}.",
                    self.names[claim.owner]
                ));
            };
            if held.mortgaged {
                return Some(format!(
                    "{name} cannot have buildings while {other} is mortgaged."
                ));
            }
            if held.level + 1 < claim.level {
                return Some(format!(
                    "{name} has {} and {other} has {}. Building is even, so \
                     they may differ by one at most.",
                    level_in_words(claim.level),
                    level_in_words(held.level)
                ));
            }
        }
        None
    }

    /// Why the bank could not have sold so many buildings, if it could not.
    fn shortage(&self, houses: u64, hotels: u64) -> Option<String> {
        if self.rules.house.unlimited_houses {
            return None;
        }
        let amounts = &self.rules.amounts;
        let stock = [amounts.houses as u64, amounts.hotels as u64];
        let kinds = [(houses, "house"), (hotels, "hotel")];
        let ((used, kind), most) =
            kinds.into_iter().zip(stock).find(|((n, _), most)| n > most)?;
        Some(format!(
            "this makes {}, and the bank has only {most}. To play with more, \
             add house = [\"unlimited-houses\"] at the top.",
            counted(used, kind)
        ))
    }
}

/// Replaces the `error` if the `text` looks like an entry that lacks its colon.
fn with_colon(error: Diagnostic, text: &str) -> Diagnostic {
    let words = plain_words(text);
    let last = words.rsplit_once(' ').map_or("", |(_, last)| last);
    let states = ["mortgaged", "hotel", "hotels", "house", "houses"];
    if states.contains(&last) || last.parse::<u8>().is_ok() {
        return Diagnostic::new(format!(
            "{} needs a colon after the name, as in \"orange: 3\".",
            quoted(text)
        ));
    }
    error
}

/// The level that the words after a colon mean.
fn level_called(state: &str) -> Result<u8> {
    let state = state.trim_end_matches(" each");
    let houses = state.trim_end_matches('s').trim_end_matches("house").trim();
    match (state, houses.parse()) {
        ("", _) => Ok(0),
        ("house" | "a house", _) => Ok(1),
        ("hotel" | "hotels" | "a hotel" | "1 hotel", _) => Ok(HOTEL),
        (_, Ok(level @ 0..=HOTEL)) => Ok(level),
        _ => Err(Diagnostic::new(format!(
            "after the colon comes 0 to {} houses, `hotel` or `mortgaged`, \
             not {}.",
            HOTEL - 1,
            quoted(state)
        ))),
    }
}

/// What stands on a street at this level.
pub(crate) fn level_in_words(level: u8) -> String {
    match level {
        0 => "no house".to_owned(),
        HOTEL => "a hotel".to_owned(),
        houses => counted(houses.into(), "house"),
    }
}
