//! Tells a comma that may mark thousands from one that only separates a list.

/// The digits after a thousands mark.
const GROUP: usize = 3;
/// Neighbours in a list, as 10 and 100 are, seldom differ by a larger factor.
const LEAP: u32 = 10;

/// A possible thousands mark: the digits on each side of a comma or a point.
pub(crate) struct Mark<'a> {
    lead: &'a str,
    group: &'a str,
}

impl<'a> Mark<'a> {
    /// The digits that end `before` and begin `after`, if they have the shape
    /// of thousands.
    pub fn between(before: &'a str, after: &'a str) -> Option<Self> {
        let is_digit = |letter: char| letter.is_ascii_digit();
        let start = before.trim_end_matches(is_digit);
        let lead = &before[start.len()..];
        let rest = after.trim_start_matches(is_digit);
        let group = &after[..after.len() - rest.len()];
        let is_decimals = start.ends_with('.') && !start.ends_with("..");
        let is_lead = (1..=GROUP).contains(&lead.len())
            && !lead.starts_with('0')
            && !is_decimals;
        (is_lead && group.len() == GROUP).then_some(Self { lead, group })
    }

    /// Whether the digits after the mark cannot be a number alone, as `000`
    /// cannot.
    pub fn is_certain(&self) -> bool {
        self.group.starts_with('0')
    }

    /// Whether the comma before `items[index]` may well mark thousands. In
    /// `50,100` and `1,5,100` it does not; in `1,500` and `50,100, 7` it may.
    pub fn is_likely_in(&self, items: &[&str], index: usize) -> bool {
        let is_spaced = items[1..].iter().any(|item| item.starts_with(' '));
        let is_sides = items[index - 1].ends_with(&format!("d{}", self.lead));
        let value = |digits: &str| digits.parse::<u32>().unwrap_or_default();
        let leaps = value(self.group) > LEAP * value(self.lead);
        self.is_certain()
            || is_spaced
            || leaps && !is_sides && !is_ordered_list(items)
    }

    /// The digits as one number.
    pub(crate) fn as_one(&self) -> String {
        [self.lead, self.group].concat()
    }

    /// Why the comma is refused, and how to write each meaning.
    pub fn cause(&self) -> String {
        let Self { lead, group } = self;
        let one = self.as_one();
        if self.is_certain() {
            return format!(
                "commas part values, so write {lead},{group} as {one}"
            );
        }
        format!(
            "a comma may part values or mark thousands. Write `{one}` for one \
             number, or `{lead}, {group}` for two."
        )
    }
}

/// Whether the items are numbers in order that do not read as one number.
fn is_ordered_list(items: &[&str]) -> bool {
    let number = |item: &&str| item.trim().trim_start_matches('$').parse().ok();
    let numbers: Option<Vec<f64>> = items.iter().map(number).collect();
    let is_one_number =
        items.windows(2).all(|pair| Mark::between(pair[0], pair[1]).is_some());
    let is_ordered = |numbers: Vec<f64>| {
        numbers.is_sorted() || numbers.iter().rev().is_sorted()
    };
    !is_one_number && numbers.is_some_and(is_ordered)
}

/// The thousands mark that the comma between `before` and `after` could be
/// misread as. The only comma of a call, as in `min(cash/2,500)`, cannot be
/// one. Nor can those of `{1,100}`, in a language that `has_tight_lists`.
pub(super) fn in_formula<'a>(
    before: &'a str,
    after: &'a str,
    has_tight_lists: bool,
) -> Option<Mark<'a>> {
    let mark = Mark::between(before, after)?;
    let (earlier, bracket) = items(before.chars().rev(), ")]}", "([{");
    let (later, _) = items(after.chars(), "([{", ")]}");
    let earlier = earlier.iter().rev().map(|item| item.chars().rev().collect());
    let mut all: Vec<String> = earlier.collect();
    let index = all.len();
    all.extend(later);
    let all = Vec::from_iter(all.iter().map(String::as_str));
    let is_tight = !all[1..].iter().any(|item| item.starts_with([' ', '\n']));
    let is_doubtful = match (bracket, &all[..]) {
        (None, _) => true,
        (Some('('), [_, _]) => mark.is_certain(),
        (Some('{'), _) if has_tight_lists && is_tight => mark.is_certain(),
        _ => mark.is_likely_in(&all, index),
    };
    is_doubtful.then_some(mark)
}

/// Splits `letters` at commas up to the bracket that ends the list, and returns
/// that bracket too. An `inward` bracket begins an inner list, and an `outward`
/// one ends it. The letters may run backwards.
fn items(
    letters: impl Iterator<Item = char>,
    inward: &str,
    outward: &str,
) -> (Vec<String>, Option<char>) {
    let mut items = Vec::new();
    let mut item = String::new();
    let mut depth = 0;
    let mut bracket = None;
    for letter in letters {
        depth += i32::from(inward.contains(letter));
        depth -= i32::from(outward.contains(letter));
        if depth < 0 {
            bracket = Some(letter);
            break;
        } else if depth == 0 && letter == ',' {
            items.push(std::mem::take(&mut item));
        } else {
            item.push(letter);
        }
    }
    items.push(item);
    (items, bracket)
}

#[cfg(test)]
mod tests {
    /// Whether any comma of a formula is taken for a thousands mark.
    fn has_mark(text: &str) -> bool {
        text.match_indices(',').any(|(offset, _)| {
            super::in_formula(&text[..offset], &text[offset + 1..], false)
                .is_some()
        })
    }

    #[test]
    fn a_comma_that_could_be_misread_is_found() {
        for text in [
            "1,500 + 2",
            "max(1,000)",
            "min(1,500, cash)",
            "min(cash, 2 * 250,500)",
            "min(cash,1,500)",
            "[500,1,500][step]",
            "d{1..1,500}",
            "x in {1,250,500}",
        ] {
            assert!(has_mark(text), "{text}");
        }
    }

    #[test]
    fn a_plain_list_has_no_mark() {
        for text in [
            "min(cash/2,500)",
            "max(min(d6,100), 2)",
            "[100,300,200,600][step]",
            "[25,50,100][step]",
            "d{1,2,3,100}",
            "{8d6,100}kl1",
            "{0,100}",
            "{1, 500}",
            "{1,5000}",
        ] {
            assert!(!has_mark(text), "{text}");
        }
    }
}
