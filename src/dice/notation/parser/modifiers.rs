//! Reads the modifiers that follow a die: keep, drop, reroll, explode,
//! min, max and count.

use super::DiceParser;
use super::faces::{read_test, signed_number};
use super::foreign::refuse_foreign_modifier;
use super::pools::TypedTest;
use super::sequence::{Modifier, Sequence, TypedModifier};
use crate::dice::notation::{
    Clamp, Die, Explosion, ExplosionKind, FaceTest, KeepOrDrop, Members,
    Modifiers, Node, Pool, Reroll, RollGroup, Scoring, kept,
};
use crate::text::grammar::{KEYWORDS, is_in_name};
use crate::text::operators::Comparison;
use crate::text::scanner::Scanner;
use crate::text::{Result, quoted};

const REPEATED: &str = "these dice have such a modifier already";

/// A longer spelling comes before any that it begins with.
const SPELLINGS: [(&str, Modifier); 23] = [
    ("kl", Modifier::Select { keeps: true, highest: false }),
    ("kh", Modifier::Select { keeps: true, highest: true }),
    ("k", Modifier::Select { keeps: true, highest: true }),
    ("pl", Modifier::Select { keeps: false, highest: false }),
    ("ph", Modifier::Select { keeps: false, highest: true }),
    ("df", Modifier::Count { is_success: false }),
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
    ("min", Modifier::Bound { is_min: true }),
    ("max", Modifier::Bound { is_min: false }),
    ("mi", Modifier::Bound { is_min: true }),
    ("ma", Modifier::Bound { is_min: false }),
    ("e", Modifier::ExplodeOn),
    ("cs", Modifier::Count { is_success: true }),
    ("cf", Modifier::Count { is_success: false }),
];

impl DiceParser<'_> {
    pub fn dice_modifiers(&mut self, pool: &mut Pool) -> Result<()> {
        let modifiers = &self.modifiers(pool)?;
        let sequence = Sequence { scanner: self.scanner, pool, modifiers };
        sequence.require_order()?;
        sequence.require_clear_selections()?;
        // Where the dice vary, a count may make sense for only some of them.
        if pool.sides.is_none() && !self.scope.uses_parameter_since(pool.offset)
        {
            sequence.refuse_useless_count()?;
            if self.is_pasted {
                sequence.refuse_critical_mark()?;
            }
        }
        self.refuse_clash(pool)?;
        let Modifiers { reroll, explosion, .. } = &pool.modifiers;
        let repeats = reroll.as_ref().is_some_and(|reroll| !reroll.once);
        let ends = pool.sides.is_none() || !repeats && explosion.is_none();
        let cause = "a die whose sides are worked out cannot explode or take \
            `rr`. Choose among dice, as in pick(n, d4!, d6!, d8!).";
        self.require(ends, pool.offset, cause)
    }

    pub fn group_modifiers(&mut self, group: &mut RollGroup) -> Result<()> {
        let offset = self.scanner.place();
        let count = match &group.members {
            Members::Listed(members) => Node::Number(members.len() as i64),
            Members::Repeated { count, .. } => count.clone(),
            Members::Joined(_) => Node::Number(i64::MAX),
        };
        // They are read as those of as many dice, whose notes do not apply.
        let mut pool = Pool::new(group.offset, count, Die::Numbered(1));
        let noted = self.notes.len();
        let modifiers = &self.modifiers(&mut pool)?;
        self.notes.truncate(noted);
        let cause = "only keeps, drops and counts go here. Put the other \
            modifiers right after their dice, as in {d6!, d8!}kh1.";
        self.require(!pool.modifiers.changes_dice(), offset, cause)?;
        Sequence { scanner: self.scanner, pool: &pool, modifiers }
            .require_clear_selections()?;
        self.refuse_clash(&pool)?;
        group.selections = pool.modifiers.selections;
        group.scoring = pool.modifiers.scoring;
        Ok(())
    }

    fn modifiers(&mut self, pool: &mut Pool) -> Result<Vec<TypedModifier>> {
        let mut modifiers = Vec::new();
        while !KEYWORDS.contains(&&*self.scanner.peek_while(is_in_name)) {
            refuse_foreign_modifier(self.scanner, pool)?;
            let offset = self.scanner.place();
            let Some(modifier) = self.spelling()? else { break };
            let selections = pool.modifiers.selections.len();
            self.modifier(pool, modifier, offset)?;
            let span = offset..self.scanner.place();
            let selection = pool.modifiers.selections.get(selections).copied();
            modifiers.push(TypedModifier { modifier, span, selection });
        }
        Ok(modifiers)
    }

    /// Steps over the spelling of a modifier. Any other letters are refused.
    fn spelling(&mut self) -> Result<Option<Modifier>> {
        // `!pl1` is `!` and then `pl1`, not `!p`.
        if self.scanner.sees("!pl") || self.scanner.sees("!ph") {
            self.scanner.take("!");
            return Ok(Some(Modifier::Explode(ExplosionKind::Plain)));
        }
        let word = self.scanner.peek_while(char::is_alphabetic);
        let modifier = self.scanner.take_one(&SPELLINGS);
        if modifier.is_some() || word.is_empty() {
            return Ok(modifier);
        }
        Err(self.scanner.error(format!(
            "{} is not a modifier. Use kh, kl, dh, dl, ro, rr, !, !!, !p, xo, \
             min, max, cs or cf.",
            quoted(&word)
        )))
    }

    fn modifier(
        &mut self,
        pool: &mut Pool,
        modifier: Modifier,
        offset: usize,
    ) -> Result<()> {
        let Modifiers { clamp, scoring, .. } = &mut pool.modifiers;
        let is_first = match modifier {
            Modifier::Select { keeps, highest } => {
                return self.select(pool, keeps, highest);
            }
            Modifier::BareDrop => return self.bare_drop(pool, offset),
            Modifier::Reroll { once } => {
                return self.reroll(pool, once, offset);
            }
            Modifier::Explode(kind) => return self.explode(pool, kind, offset),
            Modifier::ExplodeOn => {
                required_test(&mut self.scanner.clone(), "3d6e6")?;
                return self.explode(pool, ExplosionKind::Plain, offset);
            }
            Modifier::Bound { is_min } => {
                let (bound, example) = if is_min {
                    (&mut clamp.min, "8d6min2")
                } else {
                    (&mut clamp.max, "8d6max5")
                };
                bound.replace(signed_number(self.scanner, example)?).is_none()
            }
            Modifier::Count { is_success } => {
                let (test, example) = if is_success {
                    (&mut scoring.success, "10d10cs>=8")
                } else {
                    (&mut scoring.failure, "6d10cs>=6cf1")
                };
                test.replace(required_test(self.scanner, example)?).is_none()
            }
        };
        self.require(is_first, offset, REPEATED)
    }

    /// Reads any test of an explosion. With none, the highest face explodes.
    fn explode(
        &mut self,
        pool: &mut Pool,
        kind: ExplosionKind,
        offset: usize,
    ) -> Result<()> {
        let start = self.scanner.place();
        let is_signed = matches!(self.scanner.peek(), Some('<' | '>' | '='));
        let highest = FaceTest::equal_to(pool.die.top());
        let on = read_test(self.scanner)?.unwrap_or(highest);
        let old = pool.modifiers.explosion.replace(Explosion { kind, on });
        self.require(old.is_none(), offset, REPEATED)?;
        if is_signed {
            let span = start..self.scanner.place();
            self.refuse_beyond_faces(&TypedTest { test: on, span }, pool)?;
            self.pools.explosion_tests.insert(pool.offset, start);
        }
        let is_roll20s = self.scanner.typed(offset..start).starts_with('!');
        if is_roll20s { self.refuse_strict(on, start) } else { Ok(()) }
    }

    fn reroll(
        &mut self,
        pool: &mut Pool,
        once: bool,
        offset: usize,
    ) -> Result<()> {
        let start = self.scanner.place();
        let test = required_test(self.scanner, "2d6ro1 or 2d6rr<=2")?;
        if once {
            self.refuse_strict(test, start)?;
        } else if test.how == Comparison::Equal && self.is_pasted {
            self.refuse_after_limit(pool)?;
        }
        let reroll =
            pool.modifiers.reroll.get_or_insert(Reroll { once, on: vec![] });
        reroll.on.push(test);
        let cause = "`ro` and `rr` do not mix. Use one of them.";
        self.require(reroll.once == once, offset, cause)
    }

    /// Refuses `<` or `>` in the test, typed from `start`, of a modifier that
    /// Roll20 shares with strict tools.
    fn refuse_strict(&self, test: FaceTest, start: usize) -> Result<()> {
        let span = start..self.scanner.place();
        let spellings =
            [test.inclusive(), test.unambiguous()].map(FaceTest::tight);
        self.refuse_strict_sign(test, span, spellings)
    }

    fn select(
        &mut self,
        pool: &mut Pool,
        keeps: bool,
        highest: bool,
    ) -> Result<()> {
        let count = self.scanner.number()?.unwrap_or(1);
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        let selection = KeepOrDrop { keeps, highest, count };
        if let Some(dice) = dice_left(pool) {
            if selection.leaves(dice) == 0 {
                self.notes.push("This leaves no dice, so they add 0.".into());
            } else if count > dice {
                self.notes.push(format!(
                    "There are only {dice} dice to keep, so all are kept."
                ));
            }
        }
        pool.modifiers.selections.push(selection);
        Ok(())
    }

    /// `d1` drops the lowest, but `2d6d6` is more likely a missing `+`.
    fn bare_drop(&mut self, pool: &mut Pool, offset: usize) -> Result<()> {
        self.select(pool, false, false)?;
        let cause = "`d` here would drop every die. To add more dice, write \
                     `+` first.";
        self.require(dice_left(pool) != Some(0), offset, cause)
    }

    fn refuse_clash(&self, pool: &Pool) -> Result<()> {
        let Clamp { min, max } = pool.modifiers.clamp;
        let Scoring { success, failure } = pool.modifiers.scoring;
        let needs_a_die = self.is_strict
            && !self.scope.uses_name_since(pool.offset)
            && pool.count.number() != Some(0);
        let cause = if min.zip(max).is_some_and(|(a, b)| a > b) {
            "`min` is above `max`. Swap them."
        } else if success.is_none() && failure.is_some() {
            "`cf` takes failures from successes, so it needs `cs`, as in \
             6d10cs>=6cf1. To count ones alone, write cs=1."
        } else if needs_a_die && pool.most_kept() == 0 {
            "these keeps and drops leave no die. Each applies to what the one \
             before it leaves, so 4d6kh3dh1 keeps the middle two."
        } else {
            return Ok(());
        };
        self.refuse(pool.offset, cause)
    }
}

/// The dice that the keeps and drops so far leave, if that is a fixed number.
fn dice_left(pool: &Pool) -> Option<usize> {
    let dice = usize::try_from(pool.count.number()?).ok()?;
    let left = kept(&pool.modifiers.selections, dice);
    (left == 0 || pool.modifiers.explosion.is_none()).then_some(left)
}

fn required_test(scanner: &mut Scanner, example: &str) -> Result<FaceTest> {
    read_test(scanner)?.ok_or_else(|| {
        scanner.error(format!("say on which faces, as in {example}"))
    })
}
