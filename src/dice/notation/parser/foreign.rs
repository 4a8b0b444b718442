//! Refuses modifiers that only other tools have, or that they read in two
//! ways.

use super::ambiguity::{Ambiguity, COUNT, Edit, Meaning};
use super::faces::read_test;
use super::pools::TypedTest;
use crate::dice::notation::{FaceTest, Pool};
use crate::text::Result;
use crate::text::grammar::{KEYWORDS, is_in_name};
use crate::text::operators::Comparison;
use crate::text::scanner::Scanner;

const REPEAT: Meaning = ("reroll as Roll20 does", "2d6rr1");
const ONCE: Meaning = ("reroll as Foundry does", "2d6ro1");
const MULTIPLY: Meaning = ("multiply", "3d6*10");
const EXPLODE: Meaning = ("explode on that face", "3d6!5");
const UNEQUAL: Meaning = ("test that the total differs", "d6 != 5");
const FAILURES: Meaning = ("take away failures", "6d10cs>=8cf1");
const UNSORTED: Meaning = ("roll the same dice", "8d6");
const HIGHEST: Meaning = ("test the highest die", "4d6kh1 > 3");
const KEEP_FACES: Meaning =
    ("add up the dice that pass", "let p = 4d6; highest(p, count(p > 3))");
const DROP_FACES: Meaning =
    ("drop the dice that pass", "let p = 4d6; p - lowest(p, count(p < 3))");
const ADD_DIE: Meaning =
    ("add one die if any passes", "let p = 2d6; p + (count(p = 6) > 0)d6");
const PARITY: Meaning = ("count such faces", "count(3d6 in {2, 4, 6})");

pub(super) fn refuse_foreign_modifier(
    scanner: &Scanner,
    pool: &Pool,
) -> Result<()> {
    let word = foreign_word(scanner);
    let mut after = scanner.clone();
    after.skip(word.chars().count());
    let next = after.peek_past_spaces().unwrap_or(' ');
    let is_signed = Comparison::SIGNS.iter().any(|(sign, _)| after.sees(sign));
    let test = read_test(&mut after).ok().flatten();
    let modifier = ForeignModifier { scanner, pool, test, after };
    let has_test = test.is_some();
    let ambiguity = match word.as_str() {
        "r" => modifier.bare_reroll(),
        "x" if next.is_ascii_digit() || next == '(' => {
            modifier.times_or_explode()
        }
        "!=" | "!!=" => modifier.explode_or_unequal(&word),
        "f" if has_test => modifier.failure(),
        "s" | "sa" | "sd" if !has_test => modifier
            .because("`s` only sorts the dice in Roll20's chat.")
            .offer(UNSORTED, modifier.replaced_by(String::new())),
        "k" if has_test && is_signed => modifier.keep_faces(),
        "p" if has_test => modifier
            .because("`p` before a face is Avrae's.")
            .example(DROP_FACES),
        "ra" if has_test => {
            modifier.because("`ra` is Avrae's.").example(ADD_DIE)
        }
        "even" | "odd" => {
            modifier.because("`even` and `odd` are Foundry's.").example(PARITY)
        }
        "" if !pool.modifiers.scoring.counts() => {
            return refuse_roll20_count(scanner);
        }
        _ => return Ok(()),
    };
    ambiguity.refuse()
}

fn foreign_word(scanner: &Scanner) -> String {
    let sees = |word: &&str| scanner.sees(word);
    if ["ro", "rr"].iter().any(sees) {
        return "ro".into();
    }
    let known = ["ra", "r", "!=", "!!="].into_iter().find(sees);
    let letters = || scanner.peek_while(char::is_alphabetic);
    known.map_or_else(letters, String::from)
}

/// Refuses the `>8f1` of `6d10>8f1`, where a modifier follows a comparison.
fn refuse_roll20_count(scanner: &Scanner) -> Result<()> {
    let Some((typed, rest)) = TypedTest::ahead(scanner) else { return Ok(()) };
    let word = rest.split(|letter| !is_in_name(letter)).next().unwrap_or("");
    let is_modifier = rest.starts_with(|c: char| c.is_alphabetic() || c == '!');
    if !is_modifier || KEYWORDS.contains(&word) {
        return Ok(());
    }
    Ambiguity::new(scanner, typed.span.start, "this is how Roll20 counts dice.")
        .offer(COUNT, typed.as_count())
        .refuse()
}

/// A modifier that comes next after a pool, read ahead of the parser.
struct ForeignModifier<'a> {
    scanner: &'a Scanner,
    pool: &'a Pool,
    test: Option<FaceTest>,
    /// The text after the modifier's word and its test.
    after: Scanner,
}

impl<'a> ForeignModifier<'a> {
    fn because(&self, cause: &str) -> Ambiguity<'a> {
        Ambiguity::new(self.scanner, self.scanner.place(), cause)
    }

    fn replaced_by(&self, text: String) -> Edit {
        (self.scanner.place()..self.after.place(), text)
    }

    /// The edit that explodes on the modifier's number, if that is a face and
    /// does not count further dice.
    fn as_explosion(&self, sign: &str) -> Option<Edit> {
        let face = self.test?.number;
        (self.pool.spans(face) && !self.after.sees("d"))
            .then(|| self.replaced_by(format!("{sign}{face}")))
    }

    /// The refusal of `2d6r<2`. With no test, both tools reroll ones.
    fn bare_reroll(&self) -> Ambiguity<'a> {
        let test = self.test.unwrap_or(FaceTest::equal_to(1));
        let repeated = format!("rr{}", test.inclusive().tight());
        let once = format!("ro{}", test.unambiguous().tight());
        let cause = "a bare `r` repeats in Roll20 and rerolls once in Foundry.";
        self.because(cause)
            .offer(REPEAT, self.replaced_by(repeated))
            .offer(ONCE, self.replaced_by(once))
    }

    /// The refusal of `3d6x10`. After a reroll, `e` spares the extra dice as
    /// `x` would.
    fn times_or_explode(&self) -> Ambiguity<'a> {
        let sign = if self.pool.modifiers.reroll.is_some() { "e" } else { "!" };
        let factor = self.test.map_or(String::new(), FaceTest::tight);
        self.because("`x` before a number may mean \"times\" or \"explode\".")
            .offer(MULTIPLY, self.replaced_by(format!("*{factor}")))
            .offer(EXPLODE, self.as_explosion(sign))
    }

    /// The refusal of `1d6!=5`, whose `word` is `!=` or `!!=`.
    fn explode_or_unequal(&self, word: &str) -> Ambiguity<'a> {
        let sign = word.trim_end_matches('=');
        let number = self.test.map_or(String::new(), FaceTest::tight);
        let unequal = format!("{} != {number}", &sign[1..]);
        self.because("`!=` could mean \"explode on\" or \"not equal\".")
            .offer(EXPLODE, self.as_explosion(sign))
            .offer(UNEQUAL, self.replaced_by(unequal))
    }

    fn failure(&self) -> Ambiguity<'a> {
        let text = self.test.map(|on| format!("cf{}", on.inclusive().tight()));
        self.because("`f` is Roll20's.")
            .offer(FAILURES, text.map(|text| self.replaced_by(text)))
    }

    fn keep_faces(&self) -> Ambiguity<'a> {
        let text = self.test.map(|test| format!("kh1 {}", test.spaced()));
        self.because("`k` keeps the highest die, but Avrae keeps by face.")
            .example(KEEP_FACES)
            .offer(HIGHEST, text.map(|text| self.replaced_by(text)))
    }
}
