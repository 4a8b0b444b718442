//! Numbers as people type them on a command line.

use std::ops::RangeInclusive;

use crate::cli::limits;
use crate::dice::pair::TOTALS;
use crate::text::{as_typed, commas};

/// The letters that multiply a count, and their powers of ten.
const SUFFIXES: [(char, u32); 3] = [('k', 3), ('m', 6), ('b', 9)];
/// The digits between two commas.
const GROUP: usize = 3;

/// A number of rounds, games, laps or the like.
pub(super) fn count(text: &str) -> Result<u64, String> {
    within(1..=limits::COUNT)(text)
}

pub(super) fn seed(text: &str) -> Result<u64, String> {
    within(0..=u64::MAX)(text)
}

/// Whole dollars, with or without their sign.
pub(super) fn dollars(text: &str) -> Result<i64, String> {
    let amount = text.trim().trim_start_matches('$').trim_end_matches(".00");
    within(1..=crate::craps::limits::BANKROLL as u64)(amount)
        .map(|amount| amount as i64)
}

/// A total of any dice, which may be negative.
pub(super) fn signed(text: &str) -> Result<i64, String> {
    let text: String = text.trim().chars().map(as_typed).collect();
    let size = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let size = within(0..=i64::MAX as u64)(size)? as i64;
    Ok(if text.starts_with('-') { -size } else { size })
}

/// A total of two six-sided dice.
pub(super) fn total(text: &str) -> Result<u8, String> {
    let total = text.trim().parse().ok().filter(|total| TOTALS.contains(total));
    total.ok_or_else(|| "two dice total a whole number from 2 to 12".into())
}

/// Any number of totals of two dice.
#[derive(Clone)]
pub(super) struct TotalList(pub Vec<u8>);

/// Reads `7,11`, `{7, 11}` or `none`.
pub(super) fn totals(text: &str) -> Result<TotalList, String> {
    let words = text.split([',', ' ', '{', '}', '[', ']']);
    let words = words.filter(|word| !word.is_empty() && *word != "none");
    words.map(total).collect::<Result<_, _>>().map(TotalList)
}

/// A parser of the whole numbers in a `range`.
pub(super) fn within(
    range: RangeInclusive<u64>,
) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let number = whole(&text.trim().to_lowercase())?;
        let number = number.and_then(|number| u64::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let low = commas(range.start());
            let high = commas(range.end());
            format!("give a whole number from {low} to {high}")
        })
    }
}

/// Reads `1000`, `1_000`, `1,000`, `1e3`, `1k` or `1.5m`. Gives `None` for
/// anything else, and an error for what could be read in two ways.
fn whole(text: &str) -> Result<Option<u128>, String> {
    let suffixed = |&(letter, power): &(char, u32)| {
        Some((text.strip_suffix(letter)?, Some(power)))
    };
    let (digits, power) = match text.split_once('e') {
        Some((digits, power)) => (digits, power.parse().ok()),
        None => SUFFIXES.iter().find_map(suffixed).unwrap_or((text, Some(0))),
    };
    let (units, decimals) = digits.split_once('.').unwrap_or((digits, ""));
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let plain = format!("{}{decimals}", units.replace([',', '_'], ""));
    let mut groups = units.split(',').map(str::len);
    let first_fits =
        groups.next().is_some_and(|first| (1..=GROUP).contains(&first));
    let misgrouped =
        units.contains(',') && !(first_fits && groups.all(|n| n == GROUP));
    // `1.000` is a thousand in much of Europe, but `1.000k` is not.
    let dotted =
        digits == text && decimals.split('.').all(|part| part.len() == GROUP);
    if !is_digits(&plain.replace('.', "")) {
        return Ok(None);
    } else if misgrouped || dotted {
        return Err(
            "this is ambiguous. Write it without the mark, or as in 1,000 or \
             1k"
            .into(),
        );
    }
    let number = plain.parse::<u128>().ok().zip(power);
    Ok(number.and_then(|(number, power)| {
        let scaled = number.checked_mul(10_u128.checked_pow(power)?)?;
        let divisor = 10_u128.checked_pow(decimals.len() as u32)?;
        scaled.is_multiple_of(divisor).then(|| scaled / divisor)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_can_be_typed_in_many_ways() {
        for text in [
            "1000000",
            "1_000_000",
            "1,000,000",
            "1e6",
            "1M",
            "1000k",
            "0.001B",
            "1.0E+6",
        ] {
            assert_eq!(count(text), Ok(1_000_000), "{text}");
        }
    }

    #[test]
    fn what_is_ambiguous_or_no_count_is_refused() {
        for text in ["1.000", "1.000.000", "1,5", "1,5k", "10,00"] {
            assert!(count(text).unwrap_err().contains("ambiguous"), "{text}");
        }
        for text in
            ["0", "-5", "1.5", "1e16", "1e999", "1e-3", "", "k", "ten", "1e"]
        {
            assert!(count(text).unwrap_err().contains("from 1 to"), "{text}");
        }
    }
}
