//! Reads the modifiers that follow a die: keep, drop, reroll, explode,
//! min, max and count.

use super::faces::{read_test, refuse_strict_sign, signed_number};
use super::foreign::refuse_foreign_modifier;
use super::pools::{TypedPools, TypedTest};
use super::sequence::{Modifier, Sequence, TypedModifier};
use crate::dice::notation::modifiers::{
    Clamp, Die, Explosion, ExplosionKind, FaceTest, KeepOrDrop, Reroll,
    Scoring, kept,
};
use crate::dice::notation::tree::{Members, Node, Pool, RollGroup};
use crate::text::Result;
use crate::text::grammar::{KEYWORDS, is_in_name};
use crate::text::operators::Comparison;
use crate::text::scanner::Scanner;
use crate::text::user_text::quoted;

/// How each is written; a longer spelling comes before its beginning.
const SPELLINGS: [(&str, Modifier); 23] = [
    ("kl", Modifier::Select { keeps: true, highest: false }),
    ("kh", Modifier::Select { keeps: true, highest: true }),
    ("k", Modifier::Select { keeps: true, highest: true }),
    ("pl", Modifier::Select { keeps: false, highest: false }),
    ("ph", Modifier::Select { keeps: false, highest: true }),
    ("df", Modifier::Failure),
    ("dl", Modifier::Select { keeps: false, highest: false }),
    ("dh", Modifier::Select { keeps: false, highest: true }),
    ("d", Modifier::BareDrop),
    ("ro", Modifier::Reroll { once: true }),
    ("rr", Modifier::Reroll { once: false }),
    ("!!", Modifier::Explode(ExplosionKind::Compounding)),
    ("!p", Modifier::Explode(ExplosionKind::Penetrating)),
    ("!", Modifier::Explode(ExplosionKind::Plain)),
    ("xo", Modifier::Explode(ExplosionKind::Once)),
    ("x", Modifier::Explode(ExplosionKind::Plain)),
    ("min", Modifier::Min),
    ("max", Modifier::Max),
    ("mi", Modifier::Min),
    ("ma", Modifier::Max),
    ("e", Modifier::ExplodeOn),
    ("cs", Modifier::Success),
    ("cf", Modifier::Failure),
];

/// What the reading of an expression gathers besides its tree.
#[derive(Default)]
pub(super) struct Remarks {
    /// On keeps and drops that leave every die, or none.
    pub notes: Vec<String>,
    pub pools: TypedPools,
}

/// Which of the refusals that do not always hold apply to some modifiers.
#[derive(Clone, Copy)]
pub(super) struct ModifierChecks {
    /// Whether the text could be another tool's.
    pub is_pasted: bool,
    /// Whether the dice vary with a given name, so that a count may make sense
    /// at only some of its values.
    pub varies: bool,
    /// Whether the keeps and drops must be able to leave a die.
    pub needs_a_die: bool,
}

/// Adds to `pool` all the modifiers that come next.
pub(super) fn add_to_dice(
    scanner: &mut Scanner,
    remarks: &mut Remarks,
    pool: &mut Pool,
    checks: ModifierChecks,
) -> Result<()> {
    let modifiers = &read_all(scanner, remarks, pool, checks)?;
    let sequence = Sequence { scanner, pool, modifiers };
    sequence.require_order()?;
    sequence.require_clear_selections()?;
    if !checks.varies {
        sequence.refuse_idle_count()?;
        if checks.is_pasted {
            sequence.refuse_critical_mark()?;
        }
    }
    refuse_clash(scanner, pool, checks)
}

/// Adds to `group` the keeps, drops and counts that come next.
pub(super) fn add_to_group(
    scanner: &mut Scanner,
    remarks: &mut Remarks,
    group: &mut RollGroup,
    checks: ModifierChecks,
) -> Result<()> {
    let place = scanner.place();
    let count = match &group.members {
        Members::Listed(members) => Node::Number(members.len() as i64),
        Members::Repeated { count, .. } => count.clone(),
        Members::Joined(_) => Node::Number(i64::MAX),
    };
    // They are read as those of as many dice, whose notes do not apply.
    let mut pool = Pool::new(group.place, count, Die::Numbered(1));
    let noted = remarks.notes.len();
    let modifiers = &read_all(scanner, remarks, &mut pool, checks)?;
    remarks.notes.truncate(noted);
    if !suits_a_group(&pool) {
        let cause = "only keeps, drops and counts go here. Put the other \
                 modifiers right after their dice, as in {d6!, d8!}kh1.";
        return Err(scanner.error_at(place, cause));
    }
    Sequence { scanner, pool: &pool, modifiers }.require_clear_selections()?;
    refuse_clash(scanner, &pool, checks)?;
    group.selections = pool.selections;
    group.scoring = pool.scoring;
    Ok(())
}

/// Whether a pool has no modifiers but keeps, drops and counts.
fn suits_a_group(pool: &Pool) -> bool {
    matches!(
        pool,
        Pool {
            place: _,
            count: _,
            die: _,
            sides: _,
            reroll: None,
            explosion: None,
            clamp: Clamp { min: None, max: None },
            selections: _,
            scoring: _
        }
    )
}

/// Reads modifiers into a pool one by one, and lists them.
fn read_all(
    scanner: &mut Scanner,
    remarks: &mut Remarks,
    pool: &mut Pool,
    checks: ModifierChecks,
) -> Result<Vec<TypedModifier>> {
    let mut modifiers = Vec::new();
    while !KEYWORDS.contains(&scanner.peek_while(is_in_name).as_str()) {
        refuse_foreign_modifier(scanner, pool)?;
        let place = scanner.place();
        let Some(modifier) = modifier(scanner) else {
            refuse_word(scanner)?;
            break;
        };
        let reader = ModifierReader { scanner, remarks, pool, checks, place };
        modifiers.push(reader.read(modifier)?);
    }
    Ok(modifiers)
}

/// Steps over the spelling of a modifier. `!pl1` is `!` and then `pl1`.
fn modifier(scanner: &mut Scanner) -> Option<Modifier> {
    if scanner.sees("!pl") || scanner.sees("!ph") {
        scanner.take("!");
        return Some(Modifier::Explode(ExplosionKind::Plain));
    }
    scanner.take_one(&SPELLINGS)
}

/// Refuses any letters that come next, which are no modifier.
fn refuse_word(scanner: &Scanner) -> Result<()> {
    let word = scanner.peek_while(char::is_alphabetic);
    if word.is_empty() {
        return Ok(());
    }
    Err(scanner.error(format!(
        "{} is not a modifier. Use kh, kl, dh, dl, ro, rr, !, !!, !p, xo, \
         min, max, cs or cf.",
        quoted(&word)
    )))
}

/// Refuses modifiers that clash.
fn refuse_clash(
    scanner: &Scanner,
    pool: &Pool,
    checks: ModifierChecks,
) -> Result<()> {
    let Clamp { min, max } = pool.clamp;
    let Scoring { success, failure } = pool.scoring;
    let cause = if min.zip(max).is_some_and(|(a, b)| a > b) {
        "`min` is above `max`. Swap them."
    } else if success.is_none() && failure.is_some() {
        "`cf` takes failures from successes, so it needs `cs`, as in \
             6d10cs>=6cf1. To count ones alone, write cs=1."
    } else if checks.needs_a_die && leaves_no_die(pool) {
        "these keeps and drops leave no die. Each applies to what the one \
         before it leaves, so 4d6kh3dh1 keeps the middle two."
    } else {
        return Ok(());
    };
    Err(scanner.error_at(pool.place, cause))
}

/// Whether there are dice, and the keeps and drops never leave one.
fn leaves_no_die(pool: &Pool) -> bool {
    pool.count.number() != Some(0) && pool.most_kept() == 0
}

/// Reads what follows the spelling of one modifier.
struct ModifierReader<'a> {
    scanner: &'a mut Scanner,
    remarks: &'a mut Remarks,
    pool: &'a mut Pool,
    checks: ModifierChecks,
    /// Where the modifier begins.
    place: usize,
}

impl ModifierReader<'_> {
    /// Reads the rest of the modifier into the pool.
    fn read(mut self, modifier: Modifier) -> Result<TypedModifier> {
        let mut selection = None;
        match modifier {
            Modifier::Select { keeps, highest } => {
                selection = Some(self.select(keeps, highest)?);
            }
            Modifier::BareDrop => selection = Some(self.bare_drop()?),
            Modifier::Reroll { once } => self.reroll(once)?,
            Modifier::Explode(kind) => self.explode(kind, None)?,
            Modifier::ExplodeOn => {
                self.explode(ExplosionKind::Plain, Some("3d6e6"))?;
            }
            Modifier::Min | Modifier::Max => {
                self.bound(modifier == Modifier::Min)?;
            }
            Modifier::Success | Modifier::Failure => {
                self.count(modifier == Modifier::Success)?;
            }
        }
        let span = self.place..self.scanner.place();
        Ok(TypedModifier { modifier, span, selection })
    }

    /// The number after `min` or `max`.
    fn bound(&mut self, is_min: bool) -> Result<()> {
        let example = if is_min { "8d6min2" } else { "8d6max5" };
        let number = signed_number(self.scanner, example)?;
        let Clamp { min, max } = &mut self.pool.clamp;
        let old = if is_min { min } else { max }.replace(number);
        self.require_first(old)
    }

    /// The test after `cs` or `cf`.
    fn count(&mut self, is_success: bool) -> Result<()> {
        let example = if is_success { "10d10cs>=8" } else { "6d10cs>=6cf1" };
        let test = self.required_test(example)?;
        let Scoring { success, failure } = &mut self.pool.scoring;
        let old = if is_success { success } else { failure }.replace(test);
        self.require_first(old)
    }

    /// The test of an explosion. It must be typed if there is an `example`.
    fn explode(
        &mut self,
        kind: ExplosionKind,
        example: Option<&str>,
    ) -> Result<()> {
        let start = self.scanner.place();
        let is_signed = matches!(self.scanner.peek(), Some('<' | '>' | '='));
        let is_roll20s = self.scanner.typed(self.place..start).starts_with('!');
        let typed = match example {
            Some(example) => Some(self.required_test(example)?),
            None => read_test(self.scanner)?,
        };
        let highest = self.pool.die.face(self.pool.die.sides());
        let on = typed.unwrap_or(FaceTest::equal_to(highest));
        let old = self.pool.explosion.replace(Explosion { kind, on });
        self.require_first(old)?;
        if is_signed {
            let typed =
                TypedTest { test: on, span: start..self.scanner.place() };
            typed.refuse_beyond_faces(self.scanner, self.pool)?;
            self.remarks.pools.explosion_tests.insert(self.pool.place, start);
        }
        if is_roll20s {
            self.refuse_strict(on, start)?;
        }
        Ok(())
    }

    /// The test after `ro` or `rr`. Several of one kind add up.
    fn reroll(&mut self, once: bool) -> Result<()> {
        let start = self.scanner.place();
        let test = self.required_test("2d6ro1 or 2d6rr<=2")?;
        if once {
            self.refuse_strict(test, start)?;
        } else if test.how == Comparison::Equal && self.checks.is_pasted {
            TypedTest::refuse_after_limit(self.scanner, self.pool)?;
        }
        let reroll =
            self.pool.reroll.get_or_insert(Reroll { once, on: vec![] });
        reroll.on.push(test);
        let same = reroll.once == once;
        self.require(same, "`ro` and `rr` do not mix. Use one of them.")
    }

    /// Refuses `<` or `>` in the test, typed from `start`, of a modifier that
    /// Roll20 shares with strict tools.
    fn refuse_strict(&self, test: FaceTest, start: usize) -> Result<()> {
        let span = start..self.scanner.place();
        let spellings =
            [test.inclusive(), test.unambiguous()].map(FaceTest::tight);
        refuse_strict_sign(self.scanner, test, span, spellings)
    }

    /// The count after `kh`, `kl`, `dh` or `dl`.
    fn select(&mut self, keeps: bool, highest: bool) -> Result<KeepOrDrop> {
        let count = self.scanner.number()?.unwrap_or(1);
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        let selection = KeepOrDrop { keeps, highest, count };
        if let Some(dice) = self.dice_left() {
            let notes = &mut self.remarks.notes;
            if selection.leaves(dice) == 0 {
                notes.push("This leaves no dice, so they add 0.".into());
            } else if count > dice {
                notes.push(format!(
                    "There are only {dice} dice to keep, so all are kept."
                ));
            }
        }
        self.pool.selections.push(selection);
        Ok(selection)
    }

    /// `d1` drops the lowest, but `2d6d6` is more likely a missing `+`.
    fn bare_drop(&mut self) -> Result<KeepOrDrop> {
        let selection = self.select(false, false)?;
        self.require(
            self.dice_left() != Some(0),
            "`d` here would drop every die. To add more dice, write `+` first.",
        )?;
        Ok(selection)
    }

    /// The dice that the selections so far leave, without explosions.
    fn dice_left(&self) -> Option<usize> {
        let dice = usize::try_from(self.pool.count.number()?).ok()?;
        let left = kept(&self.pool.selections, dice);
        (left == 0 || self.pool.explosion.is_none()).then_some(left)
    }

    /// A test that must come next, as in the `example`.
    fn required_test(&mut self, example: &str) -> Result<FaceTest> {
        let scanner = &mut *self.scanner;
        read_test(scanner)?.ok_or_else(|| {
            scanner.error(format!("say on which faces, as in {example}"))
        })
    }

    /// Refuses the modifier if it has replaced an `old` one.
    fn require_first<T>(&self, old: Option<T>) -> Result<()> {
        self.require(old.is_none(), "these dice have such a modifier already")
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
