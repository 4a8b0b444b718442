//! What users wrote stays text.

use crate::user::{User, rows};

/// A formula, markup, and characters that steer a terminal.
const NAME: &str = "=1<b>&\u{1b}(0\u{9b}\u{202e}";

/// Asserts that nothing in a text could steer a terminal.
#[track_caller]
fn assert_harmless(text: &str) {
    assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{text:?}");
}

#[test]
fn labels_bands_and_players_stay_text() {
    let user = User::new();
    user.save("p.toml", r#"name = "=1<b>&\u001b(0\u009b\u202e""#);
    for command in [
        format!("roll '{NAME}: d6+n' --for n=1,2 --rounds 9"),
        format!("roll --bands 'a,7:{NAME}' --rounds 30"),
        "monopoly play --players p.toml,trader --games 2 --seed 1".into(),
    ] {
        let text = user.text(&format!("{command} --plot p.svg"));
        assert!(text.contains("=1<b>&"), "{text}");
        assert_harmless(&text);
        assert_harmless(&user.open("p.svg"));
        assert!(!user.open("p.svg").contains("<b>"));
        for row in rows(&user.text(&format!("{command} --format csv"))) {
            assert!(row.values().all(|cell| !cell.starts_with('=')));
        }
    }
}

#[test]
fn a_refused_argument_stays_text() {
    for start in ["", "roll --", "roll --bands ", "craps session pass="] {
        let [_, error] = User::new().run(&format!("{start}'a{NAME}'"), 2);
        assert_harmless(&error);
    }
}

#[test]
fn a_filter_finds_a_name_with_typeset_marks() {
    let user = User::new();
    user.save("t.csv", "who,roll\nO’Neil,6\nAl,1\nO'Neil,2\n");
    let report = user.json("roll d6 --dice t.csv --where who=O’Neil");
    assert_eq!(report["mean"]["simulated"], 4.0);
}

#[test]
fn a_pound_sign_in_windows_1252_is_a_pound_sign() {
    let user = User::new();
    let rules = user.text("monopoly rules uk-classic");
    let latin = Vec::from_iter(rules.chars().map(|letter| letter as u8));
    let text =
        user.save("uk.toml", latin).text("monopoly returns --rules uk.toml");
    assert!(text.contains("£2,060"), "{text}");
}
