//! The text of programs as people type it: lines, comments and slips. The
//! means are worked by hand.

use super::{assert_mean, assert_refused, parsed, refusal};
use crate::dice::notation::{Expression, Reading};

#[test]
fn an_error_gives_its_file_and_line() {
    let text = "# Note: it's\r\n\r\nlet a = d6;\r\n\tset b = 1; # no\r\na\r\n";
    let reading = Reading { source: Some("a.dice"), ..Reading::default() };
    let error = Expression::parse_as(text, reading).unwrap_err();
    let message = error.to_string();
    assert!(message.starts_with("a.dice, line 4: there is no name `b`"));
    assert!(message.ends_with("\n    set b = 1;\n        ^"), "{message}");
    let cases = [
        ("let a = d6\n\nlet b = 1;\na", "line 1: a `;` belongs"),
        ("\naxe:\nlet a = d6;\n6/(a - 1)", "line 4: this may divide"),
        ("let a = 1;\nset a = d6r1;\na", "write `set a = d6rr1;`"),
    ];
    assert_refused("", &cases);
}

#[test]
fn comments_and_spare_marks_change_nothing() {
    let text = "\u{feff}# Don't: [\rlet a = 0;#x\n\tset a = d6; # b: 2\na; #\n";
    assert_mean(text, 3.5);
    let read = parsed(text);
    assert_eq!(read.name(), "let a = 0; set a = d6; a;");
    assert_mean("let n = 0; for i in 1..3 do set n = n + d6; end n", 10.5);
    assert_mean("let n = d6; set n = n + 1; n = 2;", 1.0 / 6.0);
    assert_mean("let n = d6; set n = n + 1; n == 2", 1.0 / 6.0);
    assert_mean("d20 # to hit: the orc", 10.5);
    assert_mean("d6[axe #2] + 1", 4.5);
    let labelled = parsed("axe #2: d12 # mine");
    assert_eq!((labelled.name(), &*labelled.text), ("axe #2", "d12"));
}

#[test]
fn a_hash_that_may_repeat_or_label_is_refused() {
    for text in ["3#d20", "6#4d6kh3", "/r 6 # 4d6", "a: 3 #d20", "1d4#d20"] {
        assert!(refusal(text).contains("repeat(3, d20)"), "{text}");
    }
    assert!(refusal("d20 # bonus: 5").contains("comment or be part of"));
}

#[test]
fn each_mistake_is_refused_with_a_fix() {
    let cases = [
        ("while n < 3 do set n = n + 1; n = 3", "has no `end`"),
        ("while n < 3 do set n = n + 1;", "has no `end`"),
        ("set total = 1; n", "let total = 0;"),
        ("for i in 1..2 do given d6 > 1; end; n", "after the `end;`"),
        ("while n < 3 do n = n + 1; end; n", "`set n = n + 1;`"),
        ("n = 4; n", "`set n = n + 1;`"),
        ("n = n + 1;", "`set n = n + 1;`"),
        ("n += 1; n", "`set n = n + 1;`"),
        ("n := 1; n", "`set n = n + 1;`"),
        ("m = 1; m", "`let m = 0;`"),
        ("set n := 1; n", "Write one `=`"),
        ("set n += 1; n", "Write one `=`"),
        ("set n == 1; n", "Write one `=`"),
        ("while n < 3: set n = n + 1; end; n", "`do` belongs"),
        ("set n = choose(0..1); n", "a statement of its own"),
        ("let c = choose(0..1) + 1; c", "a statement of its own"),
        ("let k = join(keep(2d6), d6); k", "a statement of its own"),
        ("if d6 = 6 then set n = 1; n", "`do` in place of `then`"),
        ("for i in 1..2 do if i = 1 then set n = 1; end; n", "write `do`"),
        ("for i in 1..2 do d6; end; n", "nothing is done"),
        ("set n = d6;", "the result is missing"),
        ("set n = d6; end; n", "closes no `do`"),
        ("if d6 > 2 then n", "use `given`"),
    ];
    assert_refused("let n = 0; ", &cases);
    for word in "set while for do end given choose keep".split(' ') {
        let message = refusal(&format!("let {word} = 1; 2"));
        assert!(message.contains("Choose another"), "{message}");
    }
}

#[test]
fn anydice_gets_our_spelling() {
    let cases = [
        ("output 3d6", "`output` is AnyDice's"),
        ("N: 4\noutput Nd6", "line 2: `output`"),
        ("1 + [highest 3 of 4d6]", "write 4d6kh3"),
        ("loop N over {1..3} { output Nd6 }", "for n in 1..10 do"),
        ("function: f N:n { result: N }", "let r = d20;"),
    ];
    assert_refused("", &cases);
    assert_mean("let output = d6;\noutput + 1", 4.5);
}

#[test]
fn a_let_that_was_meant_as_a_set_is_refused() {
    let cases = [
        ("while n < 3 do let n = d6; set m = n; end; m", "use `set`"),
        ("for i in 1..3 do let n = n + 1; set m = n; end; n", "use `set`"),
        ("for i in 1..3 do let n = d6; end; n", "use `set`"),
    ];
    assert_refused("let n = 0; let m = 0; ", &cases);
    let body = "for i in 1..2 do let n = d6; set m = m + n; end;";
    assert_mean(&format!("let n = 1; let m = 0; {body} m + n"), 8.0);
}

#[test]
fn dice_whose_members_are_read_never_become_a_total() {
    let cases = [
        (
            "set p = if p = 1 then (let n = 2; nd2) else p; highest(p)",
            "is one number",
        ),
        ("set p = {2d2, d2}; matches(p)", "join(2d2, d2)"),
        ("let q = {2d2, d2}; set p = q; matches(p)", "join(2d2, d2)"),
        ("let q = {2d2, d2}; let k = keep(q); k", "join(2d2, d2)"),
        (
            "let q = 0; set q = 2d2; highest(join(p, q))",
            "begin the name as a pool",
        ),
    ];
    assert_refused("let p = d2; ", &cases);
    assert_mean("let p = 0d6; set p = 2d2; highest(p)", 1.75);
    assert_mean("let p = 0; set p = 2d2 + 0; highest(join(p, 1))", 3.0);
    assert_mean("let p = d2; set p = {2d2, d2}; p", 4.5);
}

#[test]
fn a_hand_is_neither_added_up_nor_doubled_without_end() {
    let cases = [
        ("set held = held + (n)d6; highest(held)", "write join(p, 2d6)"),
        (
            "for i in 1..40 do set held = join(held, held); end; \
                 count(held > 3)",
            "limit of 100,000 members",
        ),
    ];
    assert_refused("let held = 2d6; let n = d2; ", &cases);
}

#[test]
fn only_a_range_with_a_name_may_be_empty() {
    let sum = |range| {
        format!("let n = 0; let t = 0; for i in {range} do set t = i; end; t")
    };
    assert!(refusal(&sum("10..1")).contains("only counts up"));
    assert_mean(&sum("1..n"), 0.0);
}

#[test]
fn a_mistake_in_a_game_is_refused_with_a_fix() {
    let cases = [
        ("let c = choose(1..3) where c > a; c", "when `a` is"),
        ("let c = choose(1..3) where c > d6; c", "cannot roll dice"),
        ("let c = choose(0d6); c", "nothing to choose"),
        ("let c = choose(5); c", "a range or a pool belongs"),
        ("let c = keep(1..3); c", "`keep` takes a pool"),
        ("let c = choose(0..1); given c = 1; c", "cannot have `given`"),
        ("for x in 3 do set a = x; end; a", "a range or a pool belongs"),
        ("for i in 1..3 do set i = 3; end; a", "cannot be set"),
        ("if a = 6 do set a = 1; a", "has no `end`"),
        ("if a = 6 do let m = 1; end; m", "`m` is not"),
        ("pick(a, 1, 2, 3, 4, 5)", "value number 6"),
        ("pick(a)", "the values to pick from"),
        ("without(3, 2d6)", "`without` takes a pool"),
        ("d(a - 1)", "a die with 0 sides"),
    ];
    assert_refused("let a = d6; ", &cases);
}

#[test]
fn the_words_of_games_may_be_names() {
    for word in ["pick", "rival", "where", "without"] {
        let text = format!("let {word} = d6; let b = {word}; b + {word}");
        assert_mean(&text, 7.0);
    }
}

#[test]
fn a_program_is_spared_the_refusals_for_pasted_rolls() {
    assert_mean("let n = 1; while d6>3 do set n = n+1; end; n", 2.0);
    assert_mean("let a = 2d6; given a>=5; a=6", 5.0 / 30.0);
    assert_mean("let a = 0; let b = 0; set a=d6/2*2,b=100; a+b", 103.0);
    assert!(refusal("let a = 0; set a = 3/2*d6; a").contains("3*d6/2"));
}

#[test]
fn the_examples_are_programs() {
    assert_mean(include_str!("../../../../examples/bayes.dice"), 2.0 / 13.0);
    let ruin = 1.0 / (1.0 + 0.9_f64.powi(10));
    assert_mean(include_str!("../../../../examples/ruin.dice"), ruin);
    for text in [
        include_str!("../../../../examples/risk.dice"),
        include_str!("../../../../examples/pig.dice"),
        include_str!("../../../../examples/full_house.dice"),
    ] {
        assert!(parsed(text).is_program());
    }
}

#[test]
fn the_largest_texts_are_read() {
    let sum = format!("set a = a{};\n", "+1".repeat(490));
    assert_mean(&format!("let a = d2; {} a", sum.repeat(20)), 9801.5);
    let lets = "let a=a+1;".repeat(199);
    assert_mean(&format!("let a = d2; {lets} a"), 200.5);
    let each = |form: &str, between| {
        let one = |n: usize| form.replace('N', &n.to_string());
        Vec::from_iter((0..120).map(one)).join(between)
    };
    let [lets, sets] = [each("let aN=0;", ""), each("aN=N", ",")];
    assert_mean(&format!("{lets} set {sets}; a119 + d2"), 120.5);
    let cases: [(&str, _); 4] = [
        (&"1+".repeat(9000), "limit of 1,000 characters"),
        (&"let b = 1;".repeat(200), "limit of 200 names"),
        (&"set a = 1;".repeat(2000), "limit of 20,000"),
        (&"while a do ".repeat(1000), "levels of nesting"),
    ];
    assert_refused("let a = 1; ", &cases);
}
