//! Names that stand for several bets, or for a bet on one number.

use std::fmt;

use crate::craps::table::{Bet, Line, SEVEN, Wager};
use crate::dice::pair::TOTALS;
use crate::text::{Diagnostic, Result, plain_words, quoted};

/// Bets that differ only in their number, or in the line that they back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BetFamily {
    Place,
    Buy,
    Lay,
    Put,
    Big,
    Hard,
    Hop,
    Repeater,
    Odds,
}

impl BetFamily {
    const NAMES: [(&str, Self); 11] = [
        ("place", Self::Place),
        ("buy", Self::Buy),
        ("lay", Self::Lay),
        ("put", Self::Put),
        ("big", Self::Big),
        ("hard", Self::Hard),
        ("hardway", Self::Hard),
        ("hardways", Self::Hard),
        ("hop", Self::Hop),
        ("repeater", Self::Repeater),
        ("odds", Self::Odds),
    ];

    fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|known| known.0 == name).map(|known| known.1)
    }

    /// A bet's family if it has one, with the number in its name if any.
    fn of(bet: Bet) -> Option<(Self, Option<u8>)> {
        Some(match bet {
            Bet::Place(n) => (Self::Place, Some(n)),
            Bet::Buy(n) => (Self::Buy, Some(n)),
            Bet::Lay(n) => (Self::Lay, Some(n)),
            Bet::Put(n) => (Self::Put, Some(n)),
            Bet::Big(n) => (Self::Big, Some(n)),
            Bet::Hard(n) => (Self::Hard, Some(n)),
            Bet::Repeater(n) => (Self::Repeater, Some(n)),
            Bet::Hop(_) => (Self::Hop, None),
            Bet::Odds(_) => (Self::Odds, None),
            _ => return None,
        })
    }

    fn numbered(self) -> Vec<(Bet, Option<u8>)> {
        let numbered = |bet| {
            let (family, number) = Self::of(bet)?;
            (family == self && number.is_some()).then_some((bet, number))
        };
        Bet::all().into_iter().filter_map(numbered).collect()
    }
}

impl fmt::Display for BetFamily {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = Self::NAMES.iter().find(|known| known.1 == *self);
        out.write_str(name.map_or("", |known| known.0))
    }
}

/// The wagers that a name in a strategy stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BetSelection {
    Bet(Bet),
    /// A line bet or odds on one number: `come 6`.
    OnNumber(Bet, u8),
    /// All of a family: `place`.
    Family(BetFamily),
    /// The one of a family whose number is the point: `place point`.
    OnPoint(BetFamily),
}

impl BetSelection {
    pub fn named(name: &str) -> Result<Self> {
        let unknown = match Bet::named(name) {
            Ok(bet) => return Ok(Self::Bet(bet)),
            Err(unknown) => unknown,
        };
        let words = plain_words(name);
        let words =
            words.split(' ').filter(|word| !["on", "the"].contains(word));
        let words = Vec::from_iter(words);
        let found = match words[..] {
            [word] => BetFamily::named(word).map(Self::Family),
            [word, "point"] => BetFamily::named(word)
                .filter(|family| !family.numbered().is_empty())
                .map(Self::OnPoint),
            _ => Self::on_number(&words),
        };
        found.ok_or(unknown)
    }

    /// Reads words such as `come 6`, `come odds 6` or `come 6 odds`.
    fn on_number(words: &[&str]) -> Option<Self> {
        let index = words.iter().position(|word| word.parse::<u8>().is_ok())?;
        let mut name = words.to_vec();
        let number = name.remove(index).parse().ok()?;
        let bet = Bet::named(&name.join(" ")).ok()?;
        let fits = matches!(bet, Bet::Line(_) | Bet::Odds(_))
            && TOTALS.contains(&number)
            && number != SEVEN;
        fits.then_some(Self::OnNumber(bet, number))
    }

    pub fn includes(self, wager: &Wager, point: u8) -> bool {
        match self {
            Self::Bet(bet) => wager.bet == bet,
            Self::OnNumber(bet, number) => {
                wager.bet == bet && wager.number == number
            }
            Self::Family(family) => {
                BetFamily::of(wager.bet).is_some_and(|(own, _)| own == family)
            }
            Self::OnPoint(family) => {
                BetFamily::of(wager.bet) == Some((family, Some(point)))
            }
        }
    }

    pub fn number(self) -> Option<u8> {
        match self {
            Self::OnNumber(_, number) => Some(number),
            _ => None,
        }
    }

    /// The bets that a `[[bet]]` on this selection makes, each with the point
    /// that it waits for, if any.
    pub fn bets(self) -> Result<Vec<(Bet, Option<u8>)>> {
        let name = quoted(&self.to_string());
        match self {
            Self::Bet(bet)
            | Self::OnNumber(bet @ Bet::Line(Line::DontCome), _) => {
                Ok(vec![(bet, None)])
            }
            Self::OnPoint(family) => Ok(family.numbered()),
            Self::OnNumber(bet, _) => Err(Diagnostic::new(format!(
                "there is no bet {name}: the dice give `{bet}` its number. \
                 To choose one, use `put 6`, or `number` in a line of odds."
            ))),
            Self::Family(family) => {
                let example = match family {
                    BetFamily::Hop => "hop 2-3".into(),
                    BetFamily::Odds => "pass odds".into(),
                    _ => format!("{family} 6"),
                };
                Err(Diagnostic::new(format!(
                    "there is no bet {name}. Say which, as in `{example}`."
                )))
            }
        }
    }
}

impl fmt::Display for BetSelection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bet(bet) => bet.fmt(out),
            Self::OnNumber(bet, number) => write!(out, "{bet} {number}"),
            Self::Family(family) => family.fmt(out),
            Self::OnPoint(family) => write!(out, "{family} point"),
        }
    }
}
