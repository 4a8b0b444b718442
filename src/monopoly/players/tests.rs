//! Players' files, right and wrong.

use std::path::Path;

use super::*;
use crate::files::toml::Document;

fn read(text: &str) -> Result<Style> {
    Style::read(&Document::new("mine.toml", text), "mine")
}

#[test]
fn a_key_left_out_takes_the_traders_value() {
    let expected = Style {
        name: "mine".into(),
        description: String::new(),
        source: "mine.toml".into(),
        reserve: 321,
        ..load(Path::new("trader")).unwrap()
    };
    assert_eq!(read("Reserve = '$321'").unwrap(), expected);
}

#[test]
fn simple_is_the_textbook_player() {
    let simple = load(Path::new("Simple")).unwrap();
    assert_eq!([simple.reserve, simple.cover_rent], [200, 100]);
    assert_eq!([simple.bid, simple.trade, simple.build_to], [0, 0, 5]);
    assert_eq!(simple.stay_in_jail, Some(0));
    assert!(simple.textbook && !simple.mortgages);
}

#[test]
fn words_stand_for_numbers() {
    let text = "stay_in_jail = 'Never'\nbid = '85%'\ntrade = 'never'\n\
                skip = 'Light-Blue'\norder = 'Textbook'";
    let style = read(text).unwrap();
    assert_eq!([style.bid, style.trade], [85, 0]);
    assert_eq!(style.stay_in_jail, None);
    assert!(style.skips("light blue") && !style.skips("dark blue"));
    assert!(style.textbook);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (line, words) in [
        ("build_to = 6", "Use 0 to 5"),
        ("build_to = 'castle'", "\"hotel\""),
        ("reserve = -1", "Use 0 to"),
        ("reserve = '50%'", "an amount"),
        ("bid = '-5%'", "Use 0 to 1,000"),
        ("resrve = 1", "`reserve`"),
        ("skip = [1]", "text in quotes, or a list"),
        ("order = 'random'", "`textbook`"),
    ] {
        let error = read(&format!("\n{line}")).unwrap_err().to_string();
        assert!(error.starts_with("mine.toml, line 2: "), "{error}");
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_skipped_group_must_be_on_the_board() {
    let rules = RuleSet::built_in("official").unwrap();
    let check = |text| read(text).unwrap().check(&rules);
    assert_eq!(check("skip = ['green', 'utility']"), Ok(()));
    let error = check("skip = ['grean']").unwrap_err().to_string();
    assert!(error.ends_with("Did you mean `green`?"), "{error}");
}
