//! Payouts as people write them: `34`, `7.5`, `"34:1"`, `"35 for 1"`.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::text::as_typed;

/// The digits between two commas of a large number.
const GROUP: usize = 3;

pub(super) type PayEntries = BTreeMap<Spanned<String>, Spanned<WrittenPay>>;

pub(super) enum WrittenPay {
    One(String),
    ByNumber(PayEntries),
}

impl<'de> Deserialize<'de> for WrittenPay {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(PayVisitor)
    }
}

struct PayVisitor;

impl<'de> Visitor<'de> for PayVisitor {
    type Value = WrittenPay;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a payout such as 30, or { 4 = 24, 5 = 249, 6 = 999 },")
    }

    fn visit_i64<E>(self, number: i64) -> Result<WrittenPay, E> {
        Ok(WrittenPay::One(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<WrittenPay, E> {
        Ok(WrittenPay::One(number.to_string()))
    }

    fn visit_str<E>(self, text: &str) -> Result<WrittenPay, E> {
        Ok(WrittenPay::One(text.into()))
    }

    fn visit_map<A: MapAccess<'de>>(
        self,
        keys: A,
    ) -> Result<WrittenPay, A::Error> {
        PayEntries::deserialize(MapAccessDeserializer::new(keys))
            .map(WrittenPay::ByNumber)
    }
}

/// What a payout wins for each dollar, if it has one meaning. One that is
/// "for" so much counts the stake, which is no part of the win.
pub(super) fn to_one(text: &str) -> Option<f64> {
    let text = String::from_iter(text.chars().map(as_typed)).to_lowercase();
    let text = text.replace("-for-", "for").replace("-to-", "to");
    let ratio = |joint| {
        let (won, staked) = text.split_once(joint)?;
        let staked = number(staked).filter(|&staked| staked > 0.0)?;
        Some(number(won)? / staked)
    };
    number(&text)
        .or_else(|| ratio("for").map(|returned| returned - 1.0))
        .or_else(|| ["to", ":", "/", "-"].into_iter().find_map(ratio))
}

/// Reads `7.5` or `2,000`, but not `7,5` or `2.000`.
fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let is_grouped = whole.split(',').skip(1).all(|part| part.len() == GROUP);
    let number = text.replace(',', "").parse::<f64>().ok()?;
    (is_grouped && decimals.len() != GROUP && number.is_finite())
        .then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_payout_is_read_only_if_it_has_one_meaning() {
        let same = "34|34:1|34 TO 1|34-1|34/1|35 for 1|35-for-1|68 : 2|34.0";
        for text in same.split('|') {
            assert_eq!(to_one(text), Some(34.0), "{text}");
        }
        assert_eq!(to_one("2,000 to 1"), Some(2000.0));
        assert_eq!(to_one("15 for 2"), Some(6.5));
        for text in "34x|$34|7,5|2.000|34:0|34:1:1|inf|nan|34 to|".split('|') {
            assert_eq!(to_one(text), None, "{text}");
        }
    }
}
