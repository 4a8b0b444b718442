//! The first sentence of a report gives the right impression.

use crate::user::User;

/// An expression that is too long to serve as a name.
const LONG: &str =
    "let a = d20; if a = 20 then 4d6 else if a > 9 then 2d6 else 0";

/// All that a command prints, with single spaces between its words.
fn words(arguments: &str) -> String {
    let printed = User::new().run(arguments, 0).join(" ");
    Vec::from_iter(printed.split_whitespace()).join(" ")
}

/// Asserts how the report of `roll` begins.
#[track_caller]
fn assert_leads(arguments: &str, start: &str) {
    let text = words(&format!("roll {arguments} --seed 1"));
    assert!(text.starts_with(start), "{text}");
}

#[test]
fn the_likelier_winner_leads_in_either_order() {
    // A d12 ties any total once in 12, and is below a mean of 7 six times.
    let start = "2d6 beats d12 with a chance of 50.00%, loses with 41.67%";
    for pair in ["2d6 --versus d12", "d12 --versus 2d6"] {
        assert_leads(pair, start);
        assert_leads(&format!("{pair} --rounds 5"), start);
        assert_leads(
            &format!("{pair} --at-least 10"),
            "The chance of at least 10 is 25.00% with d12 and 16.67% with 2d6.",
        );
    }
    assert_leads("d4 --versus d{1..4} --versus d8", "d8 beats each");
}

#[test]
fn no_winner_is_named_without_a_clear_lead() {
    assert_leads("2d6 --versus d13", "d13 and 2d6 are evenly matched");
    let unsolved = "1000d1000kh500 --versus 1000d1000dl500 --rounds 30";
    assert_leads(unsolved, "This run cannot tell");
}

#[test]
fn conditions_are_compared_by_their_chances() {
    // 11 faces of 20 hit, and with two dice 1 - (9/20)^2.
    let pair = "'one: d20+5 >= 15' --versus 'two: 2d20kh1+5 >= 15'";
    assert_leads(pair, "two is likelier: 79.75%, against 55.00% for one.");
    let three = format!("{pair} --versus 'six: d6 = 6'");
    assert_leads(&three, "two is the likeliest: 79.75%, against 55.00%");
    assert_leads("d6=6 --versus 2d6=7", "They are equally likely: 16.67%");
    assert!(!words(&format!("roll {three}")).contains("beats"));
    let user = User::new();
    user.text(&format!("roll {pair} --exact --plot p.svg"));
    let svg = user.open("p.svg");
    assert!(svg.contains("79.75%") && svg.contains("55.00%"));
    assert!(!svg.contains("Total"));
}

#[test]
fn a_question_about_the_totals_of_a_condition_is_refused() {
    let user = User::new();
    for option in ["--at-least 15", "--at-most 0", "--bands a,1:b"] {
        for roll in ["d20>=9", "d6 --versus d6=1", "d6=n --for n=1,2"] {
            let command = format!("roll {roll} {option}");
            user.assert_refused(&command, "is a condition");
        }
        let [_, error] = user.run(&format!("roll d6=1 {option}"), 2);
        let ways = error.lines().skip(1).filter_map(|l| l.split_once(": "));
        let pasted = ways.map(|(_, way)| user.text(&format!("roll {way}")));
        assert_eq!(pasted.filter(|t| t.starts_with("The chance")).count(), 3);
    }
}

#[test]
fn a_long_expression_is_echoed_once() {
    let options = "|--exact|--rounds 1|--rounds 5|--repeat 3|--at-least 9|\
                   --rounds 2 --bands a,7:b|--versus d6|--versus d6 --rounds 5|\
                   --versus d6 --versus d8|--versus d6+n --for n=1,2";
    for option in options.split('|') {
        let text = words(&format!("roll '{LONG}' {option}"));
        assert_eq!(text.matches("let a = d20").count(), 1, "{text}");
        assert!(text.contains(LONG), "{text}");
    }
    let condition = words(&format!("roll '({LONG}) > 9'"));
    assert_eq!(condition.matches("let a = d20").count(), 1, "{condition}");
}

#[test]
fn the_walk_leads_with_the_figure_that_is_asked_for() {
    // Squares 18 and 29 of the basic rules in monopoly/exact_squares.csv.
    let text = words("monopoly --rules basic --exact");
    assert!(text.contains("most visited property is Tennessee Avenue"));
    let text = words("monopoly --rules basic --exact --per trip");
    assert!(text.contains("is Marvin Gardens, with 16.66% of trips"), "{text}");
}
