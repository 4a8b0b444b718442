//! The bets and their names.

use std::fmt;

use crate::dice::pair::{Pair, TOTALS};
use crate::text::{Diagnostic, Help, plain_words, quoted};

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
    Pass,
    DontPass,
    Come,
    DontCome,
    /// Used only for odds. The flat bets are `Bet::Put`.
    Put,
}

impl Line {
    const ALL: [Self; 4] =
        [Self::Pass, Self::DontPass, Self::Come, Self::DontCome];

    pub fn is_dont(self) -> bool {
        matches!(self, Self::DontPass | Self::DontCome)
    }

    /// Whether the bet is made while the table has a point.
    pub fn is_come(self) -> bool {
        matches!(self, Self::Come | Self::DontCome | Self::Put)
    }

    pub fn name(self) -> &'static str {
        ["pass", "dont pass", "come", "dont come", "put"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Bet {
    /// The flat bet on a line.
    Line(Line),
    /// The odds behind a line bet.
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
    AnySeven,
    AnyCraps,
    /// Two, three, eleven or twelve on the next roll.
    Total(u8),
    /// Any craps and eleven.
    CAndE,
    /// Two, three, eleven and twelve.
    Horn,
    /// The horn and any 7.
    World,
    /// Two given faces on the next roll, the lower first.
    Hop([u8; 2]),
    /// Several different points made by one shooter.
    Fire,
    AllSmall,
    AllTall,
    /// Both `AllSmall` and `AllTall`.
    MakeEmAll,
    /// A come bet set straight on its number.
    Put(u8),
    /// A number so many times before a 7: twice for 2, up to six times for 6.
    Repeater(u8),
}

impl Bet {
    /// Every bet of any table. New ones go last, since a bet's index here picks
    /// its dice in the table of edges.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::from(Line::ALL.map(Self::Line));
        all.extend(Line::ALL.map(Self::Odds));
        let numbers = || TOTALS.filter(|&total| total != SEVEN);
        for kind in [Self::Place, Self::Buy, Self::Lay] {
            all.extend(numbers().map(kind));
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
        all.extend(numbers().map(Self::Put));
        all.push(Self::Odds(Line::Put));
        all.extend(numbers().map(Self::Repeater));
        all
    }

    pub fn named(name: &str) -> Result<Self, Diagnostic> {
        let normalized = |name: &str| {
            let words = plain_words(&name.replace('&', " and "));
            words.split(' ').map(canonical_word).collect::<String>()
        };
        let wanted = normalized(name);
        let all = Self::all();
        let is_called = |bet: Self| normalized(&bet.to_string()) == wanted;
        let has_name = |&&bet: &&Self| match bet {
            Self::Hop([a, b]) => is_called(bet) || is_called(Self::Hop([b, a])),
            _ => is_called(bet),
        };
        all.iter().find(has_name).copied().ok_or_else(|| {
            let cause = format!("there is no bet {}.", quoted(name));
            let names = all.iter().map(Self::to_string);
            Diagnostic::new(cause).with_suggestion(name, names, Help::BetNames)
        })
    }

    pub fn is_one_roll(self) -> bool {
        use Bet::{AnyCraps, AnySeven, CAndE, Field, Hop, Horn, Total, World};
        let is_split = matches!(self, CAndE | Horn | World);
        is_split
            || matches!(self, Field | AnySeven | AnyCraps | Total(_) | Hop(_))
    }

    /// Whether this is a side bet, which follows a whole run of rolls.
    pub fn is_side(self) -> bool {
        use Bet::{AllSmall, AllTall, Fire, MakeEmAll, Repeater};
        matches!(self, Fire | AllSmall | AllTall | MakeEmAll | Repeater(_))
    }

    /// Whether the bet stays up until it is decided when a session ends.
    pub fn is_rolled_out(self) -> bool {
        self.is_contract() || matches!(self, Self::Line(_) | Self::Odds(_))
    }

    /// Whether the rules keep a player from taking the bet down once it stands.
    pub fn is_contract(self) -> bool {
        self.is_side()
            || matches!(
                self,
                Self::Line(Line::Pass | Line::Come) | Self::Put(_)
            )
    }

    /// Whether a player may call the bet on or off.
    pub fn can_be_off(self) -> bool {
        match self {
            Self::Line(_) | Self::Put(_) => false,
            Self::Odds(line) => line.is_come(),
            _ => !self.is_one_roll() && !self.is_side(),
        }
    }

    /// Whether the bet works on a come-out roll unless the player says
    /// otherwise.
    pub fn works_on_come_out(self) -> bool {
        !matches!(
            self,
            Self::Place(_)
                | Self::Buy(_)
                | Self::Hard(_)
                | Self::Odds(Line::Come | Line::Put)
        )
    }

    /// Whether a total alone cannot settle the bet.
    pub fn needs_faces(self) -> bool {
        match self {
            Self::Hop([low, high]) => !HORN.contains(&(low + high)),
            _ => matches!(self, Self::Hard(_)),
        }
    }
}

fn canonical_word(word: &str) -> &str {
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
