//! Reads and checks a strategy file.

use std::ops::Range;

use toml::Spanned;

use super::form::{AfterForm, BetForm, MisplacedForm, StrategyForm};
use super::formula::{Formula, Term};
use super::names::UNIT;
use super::parser::{LineKind, Vocabulary, is_in_name};
use super::selection::BetSelection;
use super::{AfterLine, BetLine, CounterStart, Strategy};
use crate::craps::limits;
use crate::craps::table::file::SESSION_KEYS;
use crate::craps::table::{Bet, Working};
use crate::files::toml::{Condition, Document, Scalar};
use crate::sim::chain::Numbering;
use crate::text::{
    Diagnostic, Help, Result, commas, dollars, printable, quoted, suggestion,
};

impl Strategy {
    pub(crate) fn read(document: &Document, unnamed: &str) -> Result<Self> {
        let form = document.parse(&SESSION_KEYS);
        form.and_then(|form| Self::from_form(form, document, unnamed))
            .map_err(|error| misplaced_leave_when(document).unwrap_or(error))
    }

    pub(super) fn from_form(
        form: StrategyForm,
        document: &Document,
        unnamed: &str,
    ) -> Result<Self> {
        document.check_format(form.format.as_ref())?;
        check_size(&form, document.name())?;
        let (vocabulary, kinds, notes) = Default::default();
        let mut reader = StrategyReader { document, vocabulary, kinds, notes };
        let counters = reader.counters(&form)?;
        let bets = reader.bets(&form.bet)?;
        let afters = form.after.iter().map(|line| reader.after(line));
        let afters: Vec<_> = afters.collect::<Result<_>>()?;
        let leave_when = reader.leave_when(form.leave_when.as_ref())?;
        let StrategyReader { mut vocabulary, mut notes, .. } = reader;
        notes.extend(unreachable_line_notes(&bets, document));
        for (slot, index) in vocabulary.history.iter_mut().zip(counters.len()..)
        {
            slot.ceiling = ceiling(&bets, &afters, &leave_when, index);
        }
        Ok(Self {
            name: document.label_or(&form.name, unnamed)?,
            description: printable(&form.description.unwrap_or_default()),
            source: document.name().to_owned(),
            notes,
            unit: Self::DEFAULT_UNIT,
            has_side_bets: bets.iter().any(|line| line.bet.is_side()),
            reads: vocabulary.reads,
            terms: vocabulary.terms + bets.len(),
            counters,
            counter_names: vocabulary.counters,
            history: vocabulary.history,
            bets,
            afters,
            leave_when,
        })
    }
}

fn misplaced_leave_when(document: &Document) -> Option<Diagnostic> {
    let form: MisplacedForm = document.parse(&[]).ok()?;
    let sections = form.counters.into_iter().chain(form.bet).chain(form.after);
    let when = sections
        .filter_map(|section| section.leave_when)
        .find(|when| matches!(when.get_ref().0, Scalar::Text(_)))?;
    let cause = "`leave_when` is for the whole strategy. Move it to the top \
                 of the file, above the first [heading].";
    Some(document.error_at(when.span(), cause))
}

fn check_size(form: &StrategyForm, file: &str) -> Result<()> {
    if form.bet.is_empty() {
        let cause = format!("{file} never bets: it has no [[bet]].");
        return Err(Diagnostic::new(cause).with_help(Help::StrategyExample));
    }
    let bets = form.bet.iter().map(|line| line.on.get_ref().all().len());
    if bets.sum::<usize>() + form.after.len() > limits::STRATEGY_LINES {
        return Err(Diagnostic::new(format!(
            "{file} is past the limit of {} [[bet]] and [[after]] lines, \
             where each bet in a list is a line",
            commas(limits::STRATEGY_LINES)
        )));
    }
    if form.counters.len() > limits::COUNTERS {
        return Err(Diagnostic::new(format!(
            "{file} is past the limit of {} counters",
            limits::COUNTERS
        )));
    }
    Ok(())
}

/// The value of `memory[index]` past which no formula changes.
fn ceiling(
    bets: &[BetLine],
    afters: &[AfterLine],
    leave_when: &Option<Formula>,
    index: usize,
) -> i64 {
    let bets =
        bets.iter().flat_map(|line| line.when.iter().chain([&line.amount]));
    let afters = afters.iter().flat_map(|line| {
        line.when.iter().chain(line.set.iter().map(|set| &set.1))
    });
    let formulas = bets.chain(afters).chain(leave_when);
    formulas.map(|f| f.term.ceiling(index)).fold(0, i64::max)
}

/// A note for each line that an earlier one with no `when` always overrules.
fn unreachable_line_notes(
    bets: &[BetLine],
    document: &Document,
) -> Vec<String> {
    let note = |written: &[BetLine]| {
        written.iter().find_map(|line| {
            let first = bets.iter().find(|other| {
                other.bet == line.bet
                    && other.moved_to == line.moved_to
                    && other.when.is_none()
                    && (other.point.is_none() || other.point == line.point)
            })?;
            let to = match written {
                [_] => String::new(),
                _ => format!(" to `{}`", line.bet),
            };
            let warning = format!(
                "this never applies{to}, since line {} always does. Put it \
                 above that one.",
                first.number
            );
            let note = Diagnostic::at(document.name(), line.number, warning);
            (first.number < line.number).then(|| note.to_string())
        })
    };
    bets.chunk_by(|a, b| a.number == b.number).filter_map(note).collect()
}

struct StrategyReader<'a> {
    document: &'a Document,
    vocabulary: Vocabulary,
    /// The different bets met so far.
    kinds: Numbering<Bet>,
    notes: Vec<String>,
}

impl StrategyReader<'_> {
    fn counters(&mut self, form: &StrategyForm) -> Result<Vec<CounterStart>> {
        for name in form.counters.keys() {
            let word = name.get_ref();
            if !word.starts_with(char::is_alphabetic)
                || !word.chars().all(is_in_name)
            {
                let cause = format!(
                    "{} is no name. Start with a letter; use letters, digits \
                     and _.",
                    quoted(word)
                );
                return Err(self.document.error_at(name.span(), cause));
            }
            self.vocabulary.counters.push(word.clone());
        }
        form.counters.values().map(|value| self.start(value)).collect()
    }

    fn start(&mut self, value: &Spanned<Scalar>) -> Result<CounterStart> {
        let text = match value.get_ref() {
            Scalar::Number(number) => return Ok(CounterStart::Number(*number)),
            Scalar::Text(text) => text,
        };
        let is_taken = self.vocabulary.counter(UNIT).is_some();
        if is_taken || !text.trim().eq_ignore_ascii_case(UNIT) {
            let or_unit = if is_taken { "" } else { " or \"unit\"" };
            let cause =
                format!("use a whole number{or_unit}, not {}", quoted(text));
            return Err(self.document.error_at(value.span(), cause));
        }
        self.vocabulary.reads.unit = true;
        Ok(CounterStart::Unit)
    }

    fn bets(&mut self, forms: &[BetForm]) -> Result<Vec<BetLine>> {
        let document = self.document;
        let mut lines = Vec::new();
        for form in forms {
            let line = document.line(form.on.span());
            let error_here =
                |error: Diagnostic| error.located(document.name(), line);
            let names = form.on.get_ref().all();
            if names.is_empty() {
                let cause = "name at least one bet in this list";
                return Err(error_here(Diagnostic::new(cause)));
            }
            for name in names {
                let selection =
                    BetSelection::named(name).map_err(error_here)?;
                let moved_to = selection.number();
                for (bet, point) in selection.bets().map_err(error_here)? {
                    let line = self.bet(bet, form)?;
                    lines.push(BetLine { point, moved_to, ..line });
                }
            }
        }
        self.notes.dedup();
        Ok(lines)
    }

    fn bet(&mut self, bet: Bet, form: &BetForm) -> Result<BetLine> {
        let error_here = |cause| self.document.error_at(form.on.span(), cause);
        let working = working(bet, form).map_err(error_here)?;
        let is_odds = matches!(bet, Bet::Odds(_));
        let line_kind = if is_odds { LineKind::Odds } else { LineKind::Bet };
        let amount = self.formula(&form.amount, line_kind)?;
        if let Term::Number(n) = amount.term
            && !(0..=limits::DOLLARS).contains(&n)
        {
            let most = dollars(limits::DOLLARS);
            let cause = format!("an amount runs from $0 to {most}");
            return Err(self.document.error_at(form.amount.span(), cause));
        }
        let kind = self.kinds.number(bet);
        let when = self.condition(form.when.as_ref(), line_kind)?;
        let number = self.document.line(form.on.span());
        self.warn_of_decided_stakes(form.on.span());
        Ok(BetLine {
            number,
            bet,
            kind,
            working,
            point: None,
            moved_to: None,
            when,
            amount,
        })
    }

    fn after(&mut self, form: &AfterForm) -> Result<AfterLine> {
        let when = self.condition(form.when.as_ref(), LineKind::After)?;
        let mut line = AfterLine { when, set: Vec::new() };
        for (name, value) in &form.set {
            let word = name.get_ref();
            let Some(counter) = self.vocabulary.counter(word) else {
                let known = &self.vocabulary.counters;
                let hint =
                    suggestion(word, known, "Start it under [counters].");
                let cause = format!("unknown counter {}. {hint}", quoted(word));
                return Err(self.document.error_at(name.span(), cause));
            };
            line.set.push((counter, self.formula(value, LineKind::After)?));
        }
        self.warn_of_decided_stakes(
            form.when.as_ref().map_or(0..0, Spanned::span),
        );
        Ok(line)
    }

    /// Checks a `leave_when`. One that never holds is the same as none.
    fn leave_when(
        &mut self,
        when: Option<&Spanned<Condition>>,
    ) -> Result<Option<Formula>> {
        let Some(when) = when else { return Ok(None) };
        let Some(formula) = self.condition(Some(when), LineKind::Leave)? else {
            let cause = "this always holds, so the player would never bet. \
                         Write a condition, as in \"profit >= 200\".";
            return Err(self.document.error_at(when.span(), cause));
        };
        self.warn_of_decided_stakes(when.span());
        Ok((!matches!(formula.term, Term::Number(0))).then_some(formula))
    }

    /// Notes a line that looks at the stake of a bet that was just decided.
    fn warn_of_decided_stakes(&mut self, line: Range<usize>) {
        let stakes = std::mem::take(&mut self.vocabulary.stakes);
        let results = std::mem::take(&mut self.vocabulary.results);
        if let Some(bet) = stakes.iter().find(|bet| results.contains(bet)) {
            let warning = format!(
                "a decided bet has come down, so stake({bet}) leaves it out. \
                 To press or regress, use last_stake({bet})."
            );
            self.notes.push(self.document.error_at(line, warning).to_string());
        }
    }

    /// Reads a `when`. One that always holds is the same as none.
    fn condition(
        &mut self,
        when: Option<&Spanned<Condition>>,
        line_kind: LineKind,
    ) -> Result<Option<Formula>> {
        let Some(when) = when else { return Ok(None) };
        let Condition(value) = when.get_ref();
        let value = Spanned::new(when.span(), self.unquoted_truth(value));
        let formula = self.formula(&value, line_kind)?;
        let always = matches!(formula.term, Term::Number(n) if n != 0);
        Ok((!always).then_some(formula))
    }

    /// Turns `"true"` and `"false"` into 1 and 0, unless they name a counter.
    fn unquoted_truth(&self, value: &Scalar) -> Scalar {
        if let Scalar::Text(text) = value {
            let word = text.trim().to_lowercase();
            if let Ok(truth) = word.parse::<bool>()
                && self.vocabulary.counter(&word).is_none()
            {
                return Scalar::Number(truth.into());
            }
        }
        value.clone()
    }

    fn formula(
        &mut self,
        value: &Spanned<Scalar>,
        line_kind: LineKind,
    ) -> Result<Formula> {
        let line = self.document.line(value.span());
        let term = match value.get_ref() {
            Scalar::Number(number) => Term::Number(*number),
            Scalar::Text(text) => (self.vocabulary.parse(text, line_kind))
                .map_err(|cause| cause.located(self.document.name(), line))?,
        };
        Ok(Formula { line, term })
    }
}

fn working(bet: Bet, form: &BetForm) -> Result<Working, String> {
    if form.working.or(form.off).is_some() && !bet.can_be_off() {
        return Err(format!(
            "`{bet}` always works, as line, one-roll and side bets do. Remove \
             `working` and `off`."
        ));
    }
    Ok(if form.off == Some(true) {
        Working::Never
    } else if form.working.unwrap_or(bet.works_on_come_out()) {
        Working::Always
    } else {
        Working::WithPointOn
    })
}
