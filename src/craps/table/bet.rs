//! The bets and their names.

use std::fmt;

use crate::dice::pair::{Pair, TOTALS};
use crate::text::user_text::{plain_words, quoted};
use crate::text::{Diagnostic, Help};

/// The total that ends a shooter's turn.
pub(crate) const SEVEN: u8 = 7;
/// The totals that lose a pass bet on the come-out.
pub(crate) const CRAPS: [u8; 3] = [2, 3, 12];
/// The totals of a horn bet, which are points only at a crapless table.
pub(crate) const HORN: [u8; 4] = [2, 3, 11, 12];
const HORN_NAMES: [&str; 4] = ["two", "three", "eleven", "twelve"];
const BIG: [u8; 2] = [6, 8];
const HARDWAYS: [u8; 4] = [4, 6, 8, 10];

/// A bet that gets a point of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Line {
    /// For the shooter, from the come-out.
    Pass,
    /// Against the shooter, from the come-out.
    DontPass,
    /// As pass, from any later roll.
    Come,
    /// As don't pass, from any later roll.
    DontCome,
    /// It has only odds. Its flat bets are `Bet::Put`.
    Put,
}

impl Line {
    const ALL: [Self; 4] =
        [Self::Pass, Self::DontPass, Self::Come, Self::DontCome];

    /// Whether it bets against the shooter.
    pub fn is_dont(self) -> bool {
        matches!(self, Self::DontPass | Self::DontCome)
    }

    /// Whether it is made while the table has a point.
    pub(crate) fn is_come(self) -> bool {
        matches!(self, Self::Come | Self::DontCome | Self::Put)
    }

    /// Its name.
    fn name(self) -> &'static str {
        ["pass", "dont pass", "come", "dont come", "put"][self as usize]
    }
}

/// A kind of bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Bet {
    /// The flat bet on a line.
    Line(Line),
    /// The odds behind it.
    Odds(Line),
    /// A number before a 7, at the house's odds.
    Place(u8),
    /// A number before a 7, at true odds less commission.
    Buy(u8),
    /// A 7 before a number, at true odds less commission.
    Lay(u8),
    /// 2, 3, 4, 9, 10, 11 or 12 on the next roll.
    Field,
    /// A 6 or an 8 before a 7, at even money.
    Big(u8),
    /// A number as a double, before a 7 or its other ways.
    Hard(u8),
    /// A 7 on the next roll.
    AnySeven,
    /// 2, 3 or 12 on the next roll.
    AnyCraps,
    /// Two, three, eleven or twelve on the next roll.
    Total(u8),
    /// Any craps and eleven.
    CAndE,
    /// Two, three, eleven and twelve.
    Horn,
    /// The horn and any 7.
    World,
    /// The lower face comes first.
    Hop([u8; 2]),
    /// Several different points made by one shooter.
    Fire,
    /// Each of 2 to 6 before a 7.
    AllSmall,
    /// Each of 8 to 12 before a 7.
    AllTall,
    /// Every other total before a 7.
    MakeEmAll,
    /// A come bet set straight on its number.
    Put(u8),
    /// A number so many times before a 7: twice for 2, up to six times for 6.
    Repeater(u8),
}

impl Bet {
    /// Every bet of any table. New ones go last, since a bet's place here
    /// picks its dice in the table of edges.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::from(Line::ALL.map(Self::Line));
        all.extend(Line::ALL.map(Self::Odds));
        for kind in [Self::Place, Self::Buy, Self::Lay] {
            all.extend(TOTALS.filter(|&total| total != SEVEN).map(kind));
        }
        all.push(Self::Field);
        all.extend(BIG.map(Self::Big));
        all.extend(HARDWAYS.map(Self::Hard));
        all.extend([Self::AnySeven, Self::AnyCraps]);
        all.extend(HORN.map(Self::Total));
        all.extend([Self::CAndE, Self::Horn, Self::World]);
        let hops = Pair::ALL.into_iter().filter(|&pair| pair == pair.sorted());
        all.extend(hops.map(|pair| Self::Hop(pair.0)));
        all.extend([
            Self::Fire,
            Self::AllSmall,
            Self::AllTall,
            Self::MakeEmAll,
        ]);
        all.extend(TOTALS.filter(|&total| total != SEVEN).map(Self::Put));
        all.push(Self::Odds(Line::Put));
        all.extend(TOTALS.filter(|&total| total != SEVEN).map(Self::Repeater));
        all
    }

    /// The bet with this name, whatever its case and punctuation.
    pub fn named(name: &str) -> Result<Self, Diagnostic> {
        let normalized = |name: &str| {
            let words = plain_words(&name.replace('&', " and "));
            words.split(' ').map(usual_word).collect::<String>()
        };
        let wanted = normalized(name);
        let all = Self::all();
        let has_name = |bet: &&Self| {
            let reversed = match **bet {
                Self::Hop([low, high]) => Self::Hop([high, low]),
                bet => bet,
            };
            [**bet, reversed]
                .iter()
                .any(|b| normalized(&b.to_string()) == wanted)
        };
        all.iter().find(has_name).copied().ok_or_else(|| {
            let cause = format!("there is no bet {}.", quoted(name));
            let names = all.iter().map(Self::to_string);
            Diagnostic::new(cause).with_suggestion(name, names, Help::BetNames)
        })
    }

    /// Whether the next roll decides it.
    pub(crate) fn is_one_roll(self) -> bool {
        use Bet::{AnyCraps, AnySeven, CAndE, Field, Hop, Horn, Total, World};
        matches!(
            self,
            Field
                | AnySeven
                | AnyCraps
                | Total(_)
                | CAndE
                | Horn
                | World
                | Hop(_)
        )
    }

    /// Whether it is a side bet, which follows a whole run of rolls.
    pub(crate) fn is_side(self) -> bool {
        matches!(
            self,
            Self::Fire
                | Self::AllSmall
                | Self::AllTall
                | Self::MakeEmAll
                | Self::Repeater(_)
        )
    }

    /// Whether it must be rolled out when a session ends.
    pub(crate) fn is_rolled_out(self) -> bool {
        self.is_contract() || matches!(self, Self::Line(_) | Self::Odds(_))
    }

    /// Whether the rules keep a player from taking it down once it stands.
    pub(crate) fn is_contract(self) -> bool {
        self.is_side()
            || matches!(
                self,
                Self::Line(Line::Pass | Line::Come) | Self::Put(_)
            )
    }

    /// Whether a player may call it on or off.
    pub(crate) fn can_be_off(self) -> bool {
        match self {
            Self::Line(_) | Self::Put(_) => false,
            Self::Odds(line) => line.is_come(),
            _ => !self.is_one_roll() && !self.is_side(),
        }
    }

    /// Whether it works on a come-out roll unless the player says otherwise.
    pub(crate) fn works_on_come_out(self) -> bool {
        !matches!(
            self,
            Self::Place(_)
                | Self::Buy(_)
                | Self::Hard(_)
                | Self::Odds(Line::Come | Line::Put)
        )
    }

    /// Whether a total alone cannot settle it.
    pub(crate) fn needs_faces(self) -> bool {
        match self {
            Self::Hop([low, high]) => !HORN.contains(&(low + high)),
            _ => matches!(self, Self::Hard(_)),
        }
    }
}

/// Maps a players' synonym to the word that the bets' names use.
fn usual_word(word: &str) -> &str {
    match word {
        "line" | "bet" | "the" => "",
        "seven" => "7",
        "yo" => "eleven",
        "whirl" => "world",
        "hardway" => "hard",
        word => word,
    }
}

impl fmt::Display for Bet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match *self {
            Self::Odds(line) => return write!(out, "{} odds", line.name()),
            Self::Place(number) => return write!(out, "place {number}"),
            Self::Buy(number) => return write!(out, "buy {number}"),
            Self::Lay(number) => return write!(out, "lay {number}"),
            Self::Put(number) => return write!(out, "put {number}"),
            Self::Big(number) => return write!(out, "big {number}"),
            Self::Hard(number) => return write!(out, "hard {number}"),
            Self::Repeater(number) => return write!(out, "repeater {number}"),
            Self::Hop([low, high]) => return write!(out, "hop {low}-{high}"),
            Self::Line(line) => line.name(),
            Self::Field => "field",
            Self::AnySeven => "any 7",
            Self::AnyCraps => "any craps",
            Self::Total(total) => {
                HORN_NAMES[HORN.partition_point(|&t| t < total)]
            }
            Self::CAndE => "c and e",
            Self::Horn => "horn",
            Self::World => "world",
            Self::Fire => "fire",
            Self::AllSmall => "all small",
            Self::AllTall => "all tall",
            Self::MakeEmAll => "make em all",
        })
    }
}
