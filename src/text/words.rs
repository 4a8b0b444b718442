//! Numbers and lists as people write them.

const MAX_DECIMALS: usize = 9;

/// A number with commas between its thousands: `1,234.5`.
pub(crate) fn commas(number: impl ToString) -> String {
    let mut text = number.to_string();
    let first = usize::from(text.starts_with('-'));
    let mut end = text.find('.').unwrap_or(text.len());
    while end > first + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

/// A number to `decimals` places, with commas, and never `-0.0`.
pub(crate) fn decimal(number: f64, decimals: usize) -> String {
    let size = format!("{:.decimals$}", number.abs());
    let is_zero = size.bytes().all(|byte| matches!(byte, b'0' | b'.'));
    let sign = if number < 0.0 && !is_zero { "-" } else { "" };
    format!("{sign}{}", commas(size))
}

/// A number to at most `decimals` places: `3.5`, not `3.500`.
pub(crate) fn short_decimal(number: f64, decimals: usize) -> String {
    let text = decimal(number, decimals.max(1));
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// As `short_decimal`, but a small number always keeps two significant digits.
pub(crate) fn significant(number: f64, decimals: usize) -> String {
    const TINY: f64 = 1e-8;
    if number != 0.0 && number.abs() < TINY {
        return format!("{number:.2e}");
    }
    short_decimal(number, decimals_for(number.abs(), 0).max(decimals))
}

/// A chance as a percentage. What is merely unlikely never reads as 0%, nor
/// what is merely likely as 100%.
pub(crate) fn percent(chance: f64, decimals: usize) -> String {
    let step = libm::pow(10.0, -(decimals as f64));
    let value = 100.0 * chance;
    if value > 0.0 && value < step / 2.0 {
        format!("<{}%", decimal(step, decimals))
    } else if value < 100.0 && value > 100.0 - step / 2.0 {
        format!(">{}%", decimal(100.0 - step, decimals))
    } else {
        format!("{}%", decimal(value, decimals))
    }
}

/// A chance for a sentence: a percentage, or "1 in N" when it is slim.
pub(crate) fn chance(chance: f64) -> String {
    const SLIM: f64 = 1e-4;
    const REMOTE: f64 = 1e-12;
    if chance <= 0.0 || chance >= SLIM {
        percent(chance, 2)
    } else if chance >= REMOTE {
        format!("1 in {}", decimal(1.0 / chance, 0))
    } else {
        format!("{chance:.2e}")
    }
}

/// Rounds the ends of a range outward, so that the range as printed holds the
/// range as computed.
pub(crate) fn rounded_outward(
    (low, high): (f64, f64),
    decimals: usize,
) -> (f64, f64) {
    let scale = libm::pow(10.0, decimals as f64);
    let down = |end: f64| {
        // Flooring would take 2.3, which times 100 is 229.999…, to 2.29.
        let nearest = (end * scale).round();
        (nearest - f64::from(nearest / scale > end)) / scale
    };
    (down(low), -down(-high))
}

/// A range of chances as percentages, rounded outward: `2.85% to 3.76%`.
pub(crate) fn percent_range(range: (f64, f64), decimals: usize) -> String {
    let (low, high) = rounded_outward(range, decimals + 2);
    format!("{} to {}", percent(low, decimals), percent(high, decimals))
}

/// Dollars, with the sign in front: `-$0.25`.
pub(crate) fn money(amount: f64, decimals: usize) -> String {
    let text = decimal(amount, decimals);
    match text.strip_prefix('-') {
        Some(size) => format!("-${size}"),
        None => format!("${text}"),
    }
}

pub(crate) fn dollars(amount: i64) -> String {
    money(amount as f64, 0)
}

/// Whole dollars won or lost: `+$9`, `-$41`, `$0`.
pub(crate) fn signed_dollars(amount: i64) -> String {
    format!("{}{}", if amount > 0 { "+" } else { "" }, dollars(amount))
}

/// The decimals that show two digits of `margin`, and at least `fewest`.
pub(crate) fn decimals_for(margin: f64, fewest: usize) -> usize {
    if margin <= 0.0 {
        return fewest;
    }
    let wanted = 1.0 - libm::floor(libm::log10(margin));
    (wanted as usize).clamp(fewest, MAX_DECIMALS)
}

/// A count and its noun: `1 game`, `1,000 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", commas(count), if count == 1 { "" } else { "s" })
}

/// A list for a sentence: `a, b and c`.
pub(crate) fn listed(
    items: impl IntoIterator<Item: ToString>,
    conjunction: &str,
) -> String {
    let mut items = Vec::from_iter(items.into_iter().map(|i| i.to_string()));
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    format!("{} {conjunction} {last}", items.join(", "))
}

pub(crate) fn joined(
    items: impl IntoIterator<Item: ToString>,
    separator: &str,
) -> String {
    Vec::from_iter(items.into_iter().map(|i| i.to_string())).join(separator)
}

/// A list for a sentence that names only the first few: `a, b and 7 more`.
pub(crate) fn listed_briefly(
    items: impl IntoIterator<Item: ToString>,
) -> String {
    const NAMED: usize = 4;
    let mut items = Vec::from_iter(items.into_iter().map(|i| i.to_string()));
    if items.len() > NAMED {
        let more = items.split_off(NAMED - 1).len();
        items.push(format!("{more} more"));
    }
    listed(items, "and")
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!(commas(-123_456), "-123,456");
        assert_eq!(decimal(1234.567, 1), "1,234.6");
        assert_eq!(decimal(-0.0004, 2), "0.00");
        assert_eq!(short_decimal(350.0, 4), "350");
        assert_eq!(money(-0.026, 3), "-$0.026");
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
    }

    #[test]
    fn a_printed_range_holds_the_computed_one() {
        assert_eq!(rounded_outward((9.69, 19.2), 0), (9.0, 20.0));
        assert_eq!(rounded_outward((-0.121, -0.119), 2), (-0.13, -0.11));
        assert_eq!(rounded_outward((2.3, 2.3), 2), (2.3, 2.3));
        assert_eq!(percent_range((0.0286, 0.9991), 1), "2.8% to 100.0%");
    }

    #[test]
    fn rounding_never_makes_a_chance_certain_or_impossible() {
        assert_eq!(percent(1e-9, 1), "<0.1%");
        assert_eq!(percent(1.0 - 1e-9, 1), ">99.9%");
        assert_eq!(percent(0.0, 1), "0.0%");
        assert_eq!(chance(1.0 / 46_656.0), "1 in 46,656");
    }
}
