//! The best play, put into a few rules or a grid that a player can follow.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::{BestPlay, ChoicePoint, Held, Pick};
use crate::sim::sort_by_figure;

/// The most lines that the rules for one choice may take.
const LINES: usize = 12;
/// The most names that one rule tests.
const DEPTH: usize = 3;
const GRID_ROWS: usize = 30;
/// The columns of text that a grid's cells may take, with the gaps between.
const GRID_WIDTH: usize = 66;
const GRID_GAP: usize = 2;
/// The sets of a [`PlayAction::FirstHeld`] that count as a line.
const SETS_IN_A_LINE: usize = 8;
/// A `FirstHeld` list is sought for no more states than this.
const MOST_HANDS: usize = 2000;
/// With fewer different choices than this, a formula is a coincidence.
const CHOICES_FOR_FORMULA: usize = 4;

/// The values of the names that matter, and what is best then.
type PlayState<'a> = (&'a Vec<Held>, &'a Pick);

/// What to tell a player about one choice. States with only one option are left
/// out.
#[derive(Debug)]
pub(crate) struct PlayAdvice {
    pub choice: ChoicePoint,
    /// What to do in every state, unless that is too long to say.
    pub form: Option<AdviceForm>,
    /// Whether `form` is right only in the states that the best play leads to.
    pub only_if_followed: bool,
}

#[derive(Debug)]
pub(crate) enum AdviceForm {
    Rules(Vec<Rule>),
    /// The choices by the values of two names: the rows', then the columns'.
    Grid {
        names: [usize; 2],
        choices: BTreeMap<[Held; 2], Held>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    /// The tests, all of which must pass. Empty if the rule always holds.
    pub when: Vec<ValueSpan>,
    pub action: PlayAction,
}

/// A range of a name's values, with both ends included. Here and below, a name
/// is its index in [`ChoicePoint::names`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ValueSpan {
    pub name: usize,
    pub low: Option<i64>,
    pub high: Option<i64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PlayAction {
    /// This number, or these members.
    Just(Held),
    /// All that a name holds.
    AllOf(usize),
    /// What a name lacks of this number.
    UpTo(usize, i64),
    /// The most members of a pool that are alike, the highest if there is a
    /// choice.
    LargestSet(usize),
    /// The members of a pool that are this or more.
    AtLeast(usize, i64),
    /// The members of a pool that are this or less.
    AtMost(usize, i64),
    /// The first of these sets that a pool has.
    FirstHeld(usize, Vec<Vec<i64>>),
}

impl PlayAction {
    fn choice(&self, values: &[Held]) -> Option<Held> {
        let filtered = |pool: usize, test: &dyn Fn(i64) -> bool| {
            let all = members(&values[pool])?.iter().copied();
            Some(Held::Members(all.filter(|&member| test(member)).collect()))
        };
        match *self {
            Self::Just(ref choice) => Some(choice.clone()),
            Self::AllOf(name) => Some(values[name].clone()),
            Self::UpTo(name, target) => {
                target.checked_sub(number(&values[name])?).map(Held::Number)
            }
            Self::LargestSet(pool) => {
                let sets = members(&values[pool])?.chunk_by(i64::eq);
                Some(Held::Members(sets.max_by_key(|set| set.len())?.to_vec()))
            }
            Self::AtLeast(pool, least) => filtered(pool, &|n| n >= least),
            Self::AtMost(pool, most) => filtered(pool, &|n| n <= most),
            Self::FirstHeld(pool, ref sets) => {
                let set = sets.iter().find(|set| has(&values[pool], set));
                set.cloned().map(Held::Members)
            }
        }
    }
}

impl BestPlay<'_> {
    /// The shortest advice that is true, for each choice that ever has several
    /// options, unless there are too many cases to look through.
    ///
    /// A rule may depart from the plan for an equal choice only if the result
    /// `is_condition`, as otherwise that could change the chances of the
    /// totals.
    pub fn advice(self, is_condition: bool) -> Option<Vec<PlayAdvice>> {
        let mut choices = self.choices()?;
        choices.retain(|point| point.open_states().next().is_some());
        let advise = |may_tie| {
            Vec::from_iter(choices.iter().map(|point| point.advice(may_tie)))
        };
        let mut forms = advise(is_condition);
        // An equal choice could lead out of the states that the plan reaches.
        let is_partial = forms.iter().any(|form| form.0.is_some() && form.1);
        if is_condition && forms.len() > 1 && is_partial {
            forms = advise(false);
        }
        let advice = choices.into_iter().zip(forms).map(|(choice, advice)| {
            let (form, only_if_followed) = advice;
            PlayAdvice { choice, form, only_if_followed }
        });
        Some(advice.collect())
    }
}

impl ChoicePoint {
    /// The choice, if it is the same in every state that has several options.
    pub fn only_choice(&self) -> Option<&Held> {
        let mut choices = self.open_states().map(|(_, pick)| &pick.choice);
        let first = choices.next()?;
        choices.all(|choice| choice == first).then_some(first)
    }

    /// The states that have several options.
    fn open_states(&self) -> impl Iterator<Item = PlayState<'_>> {
        self.picks.iter().filter(|(_, pick)| !pick.is_forced)
    }

    /// The shortest form, and whether it holds only if the best play is
    /// followed.
    fn advice(&self, may_tie: bool) -> (Option<AdviceForm>, bool) {
        let all = Vec::from_iter(self.open_states());
        let choices = BTreeSet::from_iter(all.iter().map(|s| &s.1.choice));
        // Where every state is worth the same, a tie may only put off the end.
        let is_level = |pair: &[PlayState]| {
            const NOISE: f64 = 1e-9;
            (pair[0].1.mean - pair[1].1.mean).abs() < NOISE
        };
        let search = RuleSearch {
            names: self.names.len(),
            uses_ties: may_tie && !all.windows(2).all(is_level),
            uses_formulas: choices.len() >= CHOICES_FOR_FORMULA,
        };
        let form = search.shortest_form(&all);
        let reached = all.iter().copied().filter(|state| state.1.is_reached);
        let reached = Vec::from_iter(reached);
        if form.is_some() || reached.is_empty() || reached.len() == all.len() {
            return (form, false);
        }
        let search = RuleSearch { uses_ties: false, ..search };
        (search.shortest_form(&reached), true)
    }
}

/// The smallest grid of two of the `names` that settles the choice in all
/// of some `states`, with its rows, if one fits a page.
fn grid(states: &[PlayState], names: usize) -> Option<(usize, AdviceForm)> {
    let pairs = (0..names).flat_map(|a| (0..names).map(move |b| [a, b]));
    let grids = pairs.filter(|[a, b]| a != b).filter_map(|names| {
        let mut choices = BTreeMap::new();
        let [mut rows, mut columns] = [BTreeSet::new(), BTreeSet::new()];
        let mut width = 0;
        for (values, Pick { choice, .. }) in states {
            let [row, column] = names.map(|name| &values[name]);
            rows.insert(row);
            columns.insert(column);
            let lengths = [choice, column].map(|held| held.to_string().len());
            width = lengths.into_iter().fold(width, usize::max);
            let cell = [row.clone(), column.clone()];
            let known = choices.entry(cell).or_insert(choice.clone());
            let fits = rows.len() <= GRID_ROWS
                && columns.len() * (width + GRID_GAP) <= GRID_WIDTH;
            (fits && known == choice).then_some(())?;
        }
        Some((rows.len(), AdviceForm::Grid { names, choices }))
    });
    grids.min_by_key(|grid| grid.0)
}

/// A search for the smallest decision tree that gives a best choice everywhere.
struct RuleSearch {
    names: usize,
    uses_ties: bool,
    uses_formulas: bool,
}

impl RuleSearch {
    /// Rules for some `states`, or a grid if that is clearly shorter. Rules
    /// that test more than two names are tried only while that is quick.
    fn shortest_form(&self, states: &[PlayState]) -> Option<AdviceForm> {
        /// The lines that a grid takes besides its rows.
        const FRAME: usize = 4;
        let is_small = states.len() * self.names.pow(2) <= MOST_HANDS * LINES;
        let rules = self.rules(states, DEPTH - 1);
        let rules =
            rules.or_else(|| is_small.then(|| self.rules(states, DEPTH))?);
        let length = rules.as_deref().map_or(usize::MAX, lines);
        let grid = (length > FRAME).then(|| grid(states, self.names)).flatten();
        let grid = grid.filter(|(rows, _)| rows + FRAME <= length);
        grid.map(|(_, grid)| grid).or(rules.map(AdviceForm::Rules))
    }

    /// The shortest rules for some `states`, each of which tests at most
    /// `depth` names.
    fn rules(&self, states: &[PlayState], depth: usize) -> Option<Vec<Rule>> {
        let always = |action| vec![Rule { when: Vec::new(), action }];
        if let Some(action) = self.actions(states).into_iter().next() {
            return Some(always(action));
        }
        let lists = (0..self.names).filter_map(|n| self.first_held(states, n));
        // Of splits that are as short, that by the fewest values reads best.
        let mut names = Vec::from_iter(0..self.names);
        sort_by_figure(&mut names, |&name| {
            grouped(states, name).map_or(0.0, |groups| groups.len() as f64)
        });
        let splits = names
            .into_iter()
            .filter_map(|name| self.split(states, name, depth.checked_sub(1)?));
        let all = lists.map(always).chain(splits);
        all.min_by_key(|rules| lines(rules)).filter(|r| lines(r) <= LINES)
    }

    /// Whether a `choice` is among the best. A tie that is a number may be a
    /// pass that leads nowhere, so it counts only as part of a formula.
    fn is_best(&self, pick: &Pick, choice: &Held, is_formula: bool) -> bool {
        let may_tie = number(choice).is_none_or(|n| is_formula && n != 0);
        pick.choice == *choice
            || self.uses_ties && may_tie && pick.ties.contains(choice)
    }

    fn suits(&self, action: &PlayAction, states: &[PlayState]) -> bool {
        let is_formula = !matches!(action, PlayAction::Just(_));
        states.iter().all(|(values, pick)| {
            let choice = action.choice(values);
            choice.is_some_and(|c| self.is_best(pick, &c, is_formula))
        })
    }

    /// The actions that are right in all of some `states`, plainest first.
    fn actions(&self, states: &[PlayState]) -> Vec<PlayAction> {
        let Some((values, pick)) = states.first() else { return Vec::new() };
        let mut actions = vec![PlayAction::Just(pick.choice.clone())];
        for (name, value) in values.iter().enumerate() {
            match (value, &pick.choice) {
                (Held::Members(_), Held::Members(_)) => {
                    actions.extend(ways_to_keep(states, name));
                }
                (&Held::Number(held), Held::Number(_))
                    if self.uses_formulas =>
                {
                    let targets = best_choices(pick)
                        .filter_map(|c| held.checked_add(number(c)?));
                    actions.push(PlayAction::AllOf(name));
                    actions.extend(targets.map(|n| PlayAction::UpTo(name, n)));
                }
                _ => {}
            }
        }
        actions.retain(|action| self.suits(action, states));
        actions
    }

    /// Rules for ranges of one `name`, which may test `depth` more names.
    fn split(
        &self,
        states: &[PlayState],
        name: usize,
        depth: usize,
    ) -> Option<Vec<Rule>> {
        let groups = grouped(states, name).filter(|groups| groups.len() > 1)?;
        let mut groups = groups.into_iter().peekable();
        let mut runs: Vec<(i64, i64, Vec<Rule>)> = Vec::new();
        while let Some((low, group)) = groups.next() {
            let mut actions = self.actions(&group);
            let mut high = low;
            while let Some((value, next)) = groups.next_if(|(_, next)| {
                actions.iter().any(|a| self.suits(a, next))
            }) {
                actions.retain(|action| self.suits(action, &next));
                high = value;
            }
            let rules = match actions.into_iter().next() {
                Some(action) => vec![Rule { when: Vec::new(), action }],
                None => self.rules(&group, depth)?,
            };
            match runs.last_mut() {
                Some((_, end, same)) if *same == rules => *end = high,
                _ => runs.push((low, high, rules)),
            }
            if runs.iter().map(|run| lines(&run.2)).sum::<usize>() > LINES {
                return None;
            }
        }
        Some(within_ranges(name, runs))
    }

    /// A list of sets in which the first that a `pool` has is always right. It
    /// is built greedily, taking the set that settles the most hands each time.
    fn first_held(
        &self,
        states: &[PlayState],
        pool: usize,
    ) -> Option<PlayAction> {
        members(&states.first()?.0[pool])?;
        let mut left = (states.len() <= MOST_HANDS).then(|| states.to_vec())?;
        let mut sets = Vec::new();
        while !left.is_empty() && sets.len() < LINES * SETS_IN_A_LINE {
            let hands_settled = |choice: &Held| {
                let set = members(choice)?;
                let mut count = 0;
                for (_, pick) in left.iter().filter(|s| has(&s.0[pool], set)) {
                    count += self.is_best(pick, choice, true).then_some(1)?;
                }
                (count > 0).then(|| (set.len(), count, set.to_vec()))
            };
            let choices = left.iter().flat_map(|(_, pick)| best_choices(pick));
            let choices = BTreeSet::from_iter(choices).into_iter();
            let (.., set) = choices
                .filter_map(hands_settled)
                .max_by_key(|&(size, count, _)| (count, size))?;
            left.retain(|(values, _)| !has(&values[pool], &set));
            sets.push(set);
        }
        left.is_empty().then_some(PlayAction::FirstHeld(pool, sets))
    }
}

/// The `states` by the value of a `name`, unless that is a pool.
fn grouped<'a>(
    states: &[PlayState<'a>],
    name: usize,
) -> Option<BTreeMap<i64, Vec<PlayState<'a>>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &state in states {
        groups.entry(number(&state.0[name])?).or_default().push(state);
    }
    Some(groups)
}

/// The rules of each run of a `name`'s values, held to that run. A run of
/// several values at either end is left open.
fn within_ranges(name: usize, runs: Vec<(i64, i64, Vec<Rule>)>) -> Vec<Rule> {
    let last = runs.len() - 1;
    let mut all = Vec::new();
    for (index, (low, high, rules)) in runs.into_iter().enumerate() {
        let span = ValueSpan {
            name,
            low: (index > 0 || low == high).then_some(low),
            high: (index < last || low == high).then_some(high),
        };
        for mut rule in rules {
            if last > 0 {
                rule.when.insert(0, span);
            }
            all.push(rule);
        }
    }
    all
}

/// The choice of a `pick`, and then those that are just as good.
fn best_choices(pick: &Pick) -> impl Iterator<Item = &Held> {
    [&pick.choice].into_iter().chain(&pick.ties)
}

fn ways_to_keep(states: &[PlayState], pool: usize) -> Vec<PlayAction> {
    let kept = states.iter().filter_map(|(_, pick)| members(&pick.choice));
    let kept = kept.flatten().copied();
    let mut actions = vec![PlayAction::AllOf(pool)];
    let least = kept.clone().min();
    actions.extend(least.map(|least| PlayAction::AtLeast(pool, least)));
    actions.extend(kept.max().map(|most| PlayAction::AtMost(pool, most)));
    actions.push(PlayAction::LargestSet(pool));
    actions
}

fn lines(rules: &[Rule]) -> usize {
    let each = rules.iter().map(|rule| match &rule.action {
        PlayAction::FirstHeld(_, sets) => 2 + sets.len() / SETS_IN_A_LINE,
        _ => 1,
    });
    each.sum()
}

/// Whether a `pool` has all the members of an ascending `set`.
fn has(pool: &Held, set: &[i64]) -> bool {
    let mut rest = members(pool).unwrap_or_default().iter();
    set.iter().all(|wanted| rest.any(|member| member == wanted))
}

fn number(held: &Held) -> Option<i64> {
    match held {
        Held::Number(number) => Some(*number),
        Held::Members(_) => None,
    }
}

fn members(held: &Held) -> Option<&[i64]> {
    match held {
        Held::Number(_) => None,
        Held::Members(members) => Some(members),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::notation::tests::parsed;

    fn form(text: &str) -> Option<AdviceForm> {
        let program = parsed(text);
        let advice =
            program.best_play().unwrap().advice(program.is_comparison());
        advice.unwrap().remove(0).form
    }

    fn rules(text: &str) -> Vec<(Vec<[Option<i64>; 2]>, PlayAction)> {
        let Some(AdviceForm::Rules(rules)) = form(text) else {
            panic!("{text} has no rules");
        };
        let ends = |span: &ValueSpan| [span.low, span.high];
        let plain = |r: Rule| (r.when.iter().map(ends).collect(), r.action);
        rules.into_iter().map(plain).collect()
    }

    #[test]
    fn a_die_below_its_mean_is_rolled_again() {
        let text = "let a = d6; let b = choose(0..1); if b then d6 else a";
        let just = |number| PlayAction::Just(Held::Number(number));
        let (low, high) = (vec![[None, Some(3)]], vec![[Some(4), None]]);
        assert_eq!(rules(text), [(low, just(1)), (high, just(0))]);
    }

    #[test]
    fn dice_above_their_mean_are_kept() {
        let text = "let a = 3d6; let k = keep(a); k + (3 - count(k))d6";
        assert_eq!(rules(text), [(vec![], PlayAction::AtLeast(0, 4))]);
    }

    #[test]
    fn a_choice_that_makes_up_a_total_is_a_formula() {
        let text = "let a = d8; let b = choose(0..10); a + b = 10";
        assert_eq!(rules(text), [(vec![], PlayAction::UpTo(0, 10))]);
    }

    #[test]
    fn choices_with_no_pattern_have_no_form() {
        let text = "let a = d40; let b = choose(0..1); a / 2 * 2 + b = a";
        assert!(form(text).is_none());
    }

    #[test]
    fn a_name_that_never_changes_the_choice_is_left_out_of_a_grid() {
        let text = "let a = d9; let c = d50; let b = d9; \
            let odd = choose(0..1); (a + b + odd) % 2 = 0 and c > 0";
        let Some(AdviceForm::Grid { names, choices }) = form(text) else {
            panic!("a chequerboard is a grid");
        };
        assert_eq!((names, choices.len()), ([0, 2], 81));
        for ([a, b], odd) in choices {
            let sum = number(&a).unwrap() + number(&b).unwrap();
            assert_eq!(number(&odd), Some(sum % 2));
        }
    }
}
