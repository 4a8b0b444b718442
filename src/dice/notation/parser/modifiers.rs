//! Reads the modifiers that follow a die: keep, drop, reroll, explode,
//! min, max and count.

use crate::dice::notation::notes;
use crate::dice::notation::tree::{
    Die, Explosion, Group, Members, Node, Pool, Reroll, Selection, Test,
};
use crate::text::Result;
use crate::text::grammar::{KEYWORDS, is_in_name};
use crate::text::operators::Comparison;
use crate::text::scanner::Scanner;
use crate::text::user_text::quoted;

/// Why `!=` is refused right after dice.
const NOT_EQUAL: &str = "`!=` could mean \"explode on\" or \"not equal\". To \
    explode on a 5, write `!5`; for not equal, put a space before it.";

/// What a spelling in `SPELLINGS` means.
#[derive(Clone, Copy, PartialEq)]
enum Modifier {
    Select {
        keeps: bool,
        highest: bool,
    },
    BareKeep,
    BareDrop,
    Reroll {
        once: bool,
    },
    Explode {
        compounds: bool,
    },
    /// Avrae's `e`, which must name its faces.
    ExplodeOn,
    Min,
    Max,
    Success,
    Failure,
    Refused(&'static str),
}

/// How each is written; a longer spelling comes before its beginning.
const SPELLINGS: [(&str, Modifier); 24] = [
    ("kl", Modifier::Select { keeps: true, highest: false }),
    ("kh", Modifier::Select { keeps: true, highest: true }),
    ("k", Modifier::BareKeep),
    ("pl", Modifier::Select { keeps: false, highest: false }),
    ("ph", Modifier::Select { keeps: false, highest: true }),
    ("df", Modifier::Failure),
    ("dl", Modifier::Select { keeps: false, highest: false }),
    ("dh", Modifier::Select { keeps: false, highest: true }),
    ("d", Modifier::BareDrop),
    ("ro", Modifier::Reroll { once: true }),
    ("rr", Modifier::Reroll { once: false }),
    (
        "r",
        Modifier::Refused(
            "a bare `r` repeats in Roll20 and rerolls once in Foundry. Write \
             `ro` to reroll once, or `rr` to repeat.",
        ),
    ),
    ("!!=", Modifier::Refused(NOT_EQUAL)),
    ("!=", Modifier::Refused(NOT_EQUAL)),
    ("!!", Modifier::Explode { compounds: true }),
    ("!", Modifier::Explode { compounds: false }),
    ("x", Modifier::Explode { compounds: false }),
    ("min", Modifier::Min),
    ("max", Modifier::Max),
    ("mi", Modifier::Min),
    ("ma", Modifier::Max),
    ("e", Modifier::ExplodeOn),
    ("cs", Modifier::Success),
    ("cf", Modifier::Failure),
];

/// Adds to `pool` all the modifiers that come next.
pub(super) fn read_modifiers(
    scanner: &mut Scanner,
    pool: &mut Pool,
    notes: &mut Vec<String>,
) -> Result<()> {
    let mut reader =
        ModifierReader { place: scanner.place(), scanner, pool, notes };
    loop {
        reader.place = reader.scanner.place();
        if reader.sees_keyword() {
            return reader.check();
        }
        let is_x = reader.scanner.sees("x");
        let Some(modifier) = reader.scanner.take_one(&SPELLINGS) else {
            return reader.finish();
        };
        let next = reader.scanner.peek_past_spaces();
        reader.require(
            !(is_x && next.is_some_and(|c| c.is_ascii_digit() || c == '(')),
            "`x` before a number may mean \"times\" or \"explode\". Write `*` \
             to multiply, or `!` to explode.",
        )?;
        reader.add(modifier)?;
    }
}

/// Adds to `group` the keeps, drops and counts that come next.
pub(super) fn read_group_modifiers(
    scanner: &mut Scanner,
    group: &mut Group,
) -> Result<()> {
    let place = scanner.place();
    let count = match &group.members {
        Members::Listed(members) => Node::Number(members.len() as i64),
        Members::Repeated { count, .. } => count.clone(),
    };
    // They are read as those of as many dice, whose notes do not apply.
    let mut dice = Pool::new(group.place, count, Die::Numbered(1));
    read_modifiers(scanner, &mut dice, &mut Vec::new())?;
    if !dice.is_fixed() || dice.min.or(dice.max).is_some() {
        let cause = "only keeps, drops and counts go here. Put the other \
                     modifiers right after their dice, as in {d6!, d8!}kh1.";
        return Err(scanner.error_at(place, cause));
    }
    group.selections = dice.selections;
    group.success = dice.success;
    group.failure = dice.failure;
    Ok(())
}

/// A whole number that must come next, as in the `example`.
pub(super) fn signed_number(
    scanner: &mut Scanner,
    example: &str,
) -> Result<i64> {
    let sign = if scanner.take("-") { -1 } else { 1 };
    let number = scanner.number()?.map(|number| sign * number);
    number.ok_or_else(|| {
        scanner.error(format!("a number belongs right here, as in {example}"))
    })
}

/// Reads the modifiers of one pool.
struct ModifierReader<'a> {
    scanner: &'a mut Scanner,
    pool: &'a mut Pool,
    notes: &'a mut Vec<String>,
    /// Where the modifier being read begins.
    place: usize,
}

impl ModifierReader<'_> {
    /// Reads the rest of one modifier into the pool.
    fn add(&mut self, modifier: Modifier) -> Result<()> {
        let repeated = match modifier {
            Modifier::Refused(cause) => return self.require(false, cause),
            Modifier::Select { keeps, highest } => {
                return self.select(keeps, highest);
            }
            Modifier::BareKeep => return self.bare_keep(),
            Modifier::BareDrop => return self.bare_drop(),
            Modifier::Reroll { once } => return self.reroll(once),
            Modifier::Explode { compounds } => {
                let highest = self.pool.die.face(self.pool.die.sides());
                let on = self.test()?.unwrap_or(Test::equal_to(highest));
                self.explode(Explosion { compounds, on })
            }
            Modifier::ExplodeOn => self.explode_on()?,
            Modifier::Min => {
                let min = signed_number(self.scanner, "8d6min2")?;
                self.pool.min.replace(min).is_some()
            }
            Modifier::Max => {
                let max = signed_number(self.scanner, "8d6max5")?;
                self.pool.max.replace(max).is_some()
            }
            Modifier::Success => {
                let test = self.required_test("10d10cs>=8")?;
                self.pool.success.replace(test).is_some()
            }
            Modifier::Failure => {
                let test = self.required_test("6d10cs>=6cf1")?;
                self.pool.failure.replace(test).is_some()
            }
        };
        self.require(!repeated, "these dice have such a modifier already")
    }

    /// Sets the explosion, and says whether there was one already.
    fn explode(&mut self, explosion: Explosion) -> bool {
        self.note_order();
        self.pool.explosion.replace(explosion).is_some()
    }

    /// The same for `e`. Roll20 has none, so a strict test draws no note.
    fn explode_on(&mut self) -> Result<bool> {
        let noted = self.notes.len();
        let on = self.required_test("3d6e6")?;
        self.notes.truncate(noted);
        Ok(self.explode(Explosion { compounds: false, on }))
    }

    /// Notes a reroll or explosion typed after what it comes before.
    fn note_order(&mut self) {
        let is_bounded = self.pool.min.or(self.pool.max).is_some();
        if is_bounded || !self.pool.selections.is_empty() {
            self.notes.push(notes::ORDER.into());
        }
    }

    /// `k` keeps the highest, but Avrae's `k>3` keeps by face.
    fn bare_keep(&mut self) -> Result<()> {
        if Comparison::SIGNS.iter().any(|(sign, _)| self.scanner.sees(sign)) {
            self.notes.push(notes::KEEP_BY_FACE.into());
        }
        self.select(true, true)
    }

    /// The count after `kh`, `kl`, `dh` or `dl`.
    fn select(&mut self, keeps: bool, highest: bool) -> Result<()> {
        let count = self.scanner.number()?.unwrap_or(1);
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        let selection = Selection { keeps, highest, count };
        if let Some(dice) = self.dice_left() {
            if selection.leaves(dice) == 0 {
                self.notes.push("This leaves no dice, so they add 0.".into());
            } else if count > dice {
                self.notes.push(format!(
                    "There are only {dice} dice to keep, so all are kept."
                ));
            }
        }
        self.pool.selections.push(selection);
        Ok(())
    }

    /// `d1` drops the lowest, but `2d6d6` is more likely a missing `+`.
    fn bare_drop(&mut self) -> Result<()> {
        self.select(false, false)?;
        self.require(
            self.dice_left() != Some(0),
            "`d` here would drop every die. To add more dice, write `+` first.",
        )
    }

    /// The dice that the selections so far leave, without explosions.
    fn dice_left(&self) -> Option<usize> {
        let dice = usize::try_from(self.pool.count.number()?).ok()?;
        let left = self.pool.selections.iter().fold(dice, |n, s| s.leaves(n));
        (left == 0 || self.pool.explosion.is_none()).then_some(left)
    }

    /// The test after `ro` or `rr`. Several of one kind add up.
    fn reroll(&mut self, once: bool) -> Result<()> {
        let test = self.required_test("2d6ro1 or 2d6rr<=2")?;
        self.note_order();
        let reroll =
            self.pool.reroll.get_or_insert(Reroll { once, on: vec![] });
        reroll.on.push(test);
        let same = reroll.once == once;
        self.require(same, "`ro` and `rr` do not mix. Use one of them.")
    }

    /// A test such as `>=8`, or a bare number, if one comes next.
    fn test(&mut self) -> Result<Option<Test>> {
        let Some(how) = self.scanner.take_one(&Comparison::SIGNS) else {
            let number = self.scanner.number()?;
            return Ok(number.map(Test::equal_to));
        };
        if self.scanner.peek().is_some_and(char::is_alphabetic) {
            return Err(self.scanner.error(
                "a modifier takes a plain number. To count against a name or \
                 a roll, write count(10d10 >= t).",
            ));
        }
        let number = signed_number(self.scanner, "1d10!>=9")?;
        self.notes.extend(notes::strict(how, number));
        Ok(Some(Test { how, number }))
    }

    /// A test that must come next, as in the `example`.
    fn required_test(&mut self, example: &str) -> Result<Test> {
        self.test()?.ok_or_else(|| {
            self.scanner.error(format!("say on which faces, as in {example}"))
        })
    }

    /// Whether a word such as `else` comes next, typed with no space.
    fn sees_keyword(&self) -> bool {
        KEYWORDS.contains(&self.scanner.peek_while(is_in_name).as_str())
    }

    /// Refuses a letter that is no modifier, and then checks the rest.
    fn finish(&mut self) -> Result<()> {
        let word = self.scanner.take_while(char::is_alphabetic);
        self.require(
            word.is_empty(),
            &format!(
                "{} is not a modifier. Use kh, kl, dh, dl, ro, rr, !, !!, \
                 min, max, cs or cf.",
                quoted(&word)
            ),
        )?;
        self.check()
    }

    /// Refuses modifiers that clash.
    fn check(&mut self) -> Result<()> {
        self.notes.extend(notes::on_count(self.pool, self.dice_left()));
        self.place = self.pool.place;
        let Pool { min, max, success, failure, .. } = *self.pool;
        self.require(
            min.zip(max).is_none_or(|(min, max)| min <= max),
            "`min` is above `max`. Swap them.",
        )?;
        self.require(
            success.is_some() || failure.is_none(),
            "`cf` takes failures from successes, so it needs `cs`, as in \
             6d10cs>=6cf1. To count ones alone, write cs=1.",
        )
    }

    /// Refuses the modifier unless `holds`.
    fn require(&self, holds: bool, cause: &str) -> Result<()> {
        if holds {
            Ok(())
        } else {
            Err(self.scanner.error_at(self.place, cause))
        }
    }
}
