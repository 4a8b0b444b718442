//! Rule sets hold the published cards, and refuse money that makes no sense.

use crate::monopoly::rules::{
    Card, CardMoney, CardMove, HouseRules, Rent, built_in,
};
use crate::monopoly::{RuleSet, Square};

/// A card as the last three columns of cards.csv have it.
fn as_published(rules: &RuleSet, card: Card) -> String {
    let times = match card.rent {
        Rent::Usual => 1,
        Rent::Times(times) | Rent::DiceTimes(times) => times,
    };
    match card.money {
        CardMoney::Collect(amount) => format!("collect,{amount},"),
        CardMoney::Pay(amount) => format!("pay,{amount},"),
        CardMoney::PayEach(amount) => format!("pay each,{amount},"),
        CardMoney::CollectFromEach(each) => {
            format!("collect from each,{each},")
        }
        CardMoney::Repairs { house, hotel } => {
            format!("repairs,{house},{hotel}")
        }
        CardMoney::JailCard => "jail card,,".into(),
        CardMoney::None => match card.action {
            CardMove::AdvanceTo(square) => format!("advance to,{square},"),
            CardMove::BackTo(square) => format!("back to,{square},"),
            CardMove::Back(steps) => format!("back,{steps},"),
            CardMove::Next(group) => {
                format!("next {},{times},", rules.groups[group].name)
            }
            CardMove::Jail => "jail,,".into(),
            other => format!("{other:?}"),
        },
    }
}

/// The official rules with one piece of their text replaced.
fn edited(old: &str, new: &str) -> Result<RuleSet, String> {
    let text = built_in::find("official").unwrap().1;
    assert!(text.contains(old), "{old}");
    RuleSet::from_toml(&text.replace(old, new)).map_err(|e| e.to_string())
}

#[test]
fn every_published_card_is_at_its_place() {
    let mut rows = Vec::new();
    for name in ["official", "uk-classic"] {
        let rules = RuleSet::built_in(name).unwrap();
        for deck in &rules.decks {
            for (index, &card) in (1..).zip(&deck.cards) {
                let card = as_published(&rules, card);
                rows.push(format!("{name},{},{index},{card}", deck.name));
            }
        }
        assert_eq!([4, 38].map(|s| rules.squares[Square(s)].tax), [200, 100]);
        assert_eq!(rules.free_parking, Some(Square(20)));
        assert_eq!(rules.lacks(), None);
    }
    let published = include_str!("../../../../tests/data/monopoly/cards.csv");
    assert_eq!(rows, Vec::from_iter(published.lines().skip(1)));
}

#[test]
fn a_released_rule_set_gets_the_official_amounts_and_a_note() {
    let text = include_str!("../../../../tests/data/release/board.toml");
    let rules = RuleSet::from_toml(text).unwrap();
    assert_eq!(rules.amounts, RuleSet::built_in("official").unwrap().amounts);
    assert_eq!(rules.free_parking, Some(Square(20)));
    assert!(rules.lacks().unwrap().contains("no taxes and no cards"));
}

#[test]
fn each_house_rule_is_turned_on_by_its_name() {
    for name in HouseRules::names() {
        let rules = edited("house = []", &format!("house = ['{name}']"));
        assert_eq!(rules.unwrap().house.names_on(), [name]);
    }
    let all = format!("house = {:?}", HouseRules::names());
    let house = edited("house = []", &all).unwrap().house;
    assert!(!format!("{house:?}").contains("false"), "a rule has no name");
    let rules = edited("house = []", "house = ['No Trades']").unwrap();
    assert!(rules.house.no_trades);
}

#[test]
fn money_that_makes_no_sense_is_refused() {
    for [old, new, cause] in [
        ["house = []", "house = ['jackpt']", "jackpot"],
        ["interest_percent = 10", "interest_percent = 101", "0 to 100"],
        ["{ pay = 15 }", "{ pay = -15 }", "`pay` is -15"],
        ["{ pay = 15 }", "{ pay = 15, back = 1 }", "Split it"],
        ["{ pay = 15 }", "{ pay = 15, collect = 1 }", "Split it"],
        ["price = 400", "price = 400\ntax = 5", "plain"],
        ["tax = 100", "free_parking = true", "second Free Parking"],
    ] {
        let error = edited(old, new).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
