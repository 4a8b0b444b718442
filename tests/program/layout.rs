//! Reports are short, and fit a terminal.

use crate::user::User;

#[test]
fn the_walk_has_every_square_and_ends_with_the_top_five() {
    for rules in ["basic", "extended", "official", "uk-classic"] {
        let text = User::new()
            .text(&format!("monopoly --laps 1000 --seed 1 --rules {rules}"));
        let numbers = text.lines().filter_map(|line| {
            line.split_whitespace().next()?.parse::<u8>().ok()
        });
        assert!(numbers.eq(0..40), "{text}");
        let heading = text.lines().rev().nth(7).unwrap();
        assert!(heading.contains("Top in this run"), "{text}");
    }
}

#[test]
fn edges_fit_and_equal_hops_share_a_row() {
    let printed = User::new().run("craps edges --bets 100 --seed 1", 0);
    for line in printed.iter().flat_map(|text| text.lines()) {
        assert!(line.chars().count() <= 80, "{line}");
    }
    let [text, _] = printed;
    let hops = Vec::from_iter(text.lines().filter(|l| l.contains("hops like")));
    assert_eq!(hops.len(), 2);
    assert!(hops[0].starts_with("15 hops") && hops[0].contains("11.111%"));
    assert!(hops[1].starts_with("6 hops") && hops[1].contains("13.889%"));
}

#[test]
fn the_bars_of_edges_have_their_values() {
    let user = User::new();
    user.text("craps edges --exact --plot edges.svg");
    let picture = user.open("edges.svg");
    assert!(picture.contains("1.41%") && picture.contains("16.67%"));
    assert_eq!(picture.matches("hop").count(), 2);
}
