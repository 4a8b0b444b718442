//! The words that have a meaning in a header, or at the start of a row.

use crate::text::plain_words;

/// Words in the name of a column that says how often something was rolled.
const COUNTS: &str = "count counts freq frequency frequencies observed times \
    tally occurrences";
/// Words in the name of a column that is worked out from the counts.
const DERIVED: &str = "expected theoretical cumulative relative percent";
/// Names of a column that may only number or label the rows.
const INDEXES: &str = "index unnamed0 rownames row round throw trial turn \
    game no id rollnumber rollno attempt name student player";
/// Names of a column of faces, before its number.
const DICE: [&str; 3] = ["die", "dice", "d"];
/// The labels of rows that sum up a table.
const SUMMARIES: &str = "total totals grand sum average avg mean median mode \
    count stdev standard ones twos threes fours fives sixes";
/// Labels that sum up only a table of numbered rows, as Max is also a name.
const EXTREMES: &str = "min max minimum maximum";

/// What a column holds, going by its name.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    /// One die's face, under a name with this number: `die_1`, `d20`.
    Die(u32),
    Total,
    /// `roll` or `result`.
    Roll,
    /// `face`, which is what a tally calls its values.
    Face,
    Count,
    Index,
    #[default]
    Unknown,
}

impl Role {
    pub fn of(name: &str) -> Self {
        let words = plain_words(name);
        let key = words.replace(' ', "");
        let has = |list| words.split(' ').any(|word| is_in(list, word));
        let number = |stem| key.strip_prefix(stem)?.parse().ok();
        let die = DICE.into_iter().find_map(number);
        match key.as_str() {
            "total" | "totals" | "sum" => Self::Total,
            "roll" | "result" => Self::Roll,
            "face" => Self::Face,
            "n" => Self::Count,
            _ if name == "#" || is_in(INDEXES, &key) => Self::Index,
            _ if has(COUNTS) && !has(DERIVED) => Self::Count,
            _ => die.map_or(Self::Unknown, Self::Die),
        }
    }
}

/// A name as it is compared: in lower case and without punctuation.
pub(super) fn key(name: &str) -> String {
    plain_words(name).replace(' ', "")
}

/// Whether a row with this `label` sums up the others. If the rows above are
/// `numbered`, no label can be a person's name, so the first word is enough.
pub(super) fn sums_up(label: &str, numbered: bool) -> bool {
    if !label.starts_with(char::is_alphabetic) {
        return false;
    }
    let words = plain_words(label).replace("grand ", "");
    let words = words.trim_end_matches(" deviation");
    let first = words.split(' ').next().unwrap_or_default();
    is_in(SUMMARIES, words)
        || numbered && (is_in(SUMMARIES, first) || is_in(EXTREMES, first))
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
