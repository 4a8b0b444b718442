//! Numbers of seats, squares and groups, as types that cannot be mixed up, and
//! the lists that they index.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use super::limits::MOST_PLAYERS;

/// A player's place in the order of turns, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seat(pub usize);

/// A square's place on the board, from Go as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Square(pub usize);

/// A group's place among the groups in board order, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Group(pub usize);

impl Square {
    pub const GO: Self = Self(0);

    /// The square so many `steps` on, round a board of this `size`.
    pub fn ahead(self, steps: usize, size: usize) -> Self {
        Self((self.0 + steps) % size)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// What the three have in common.
pub(crate) trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! impl_id {
    ($($name:ty),*) => {$(
        impl Id for $name {
            fn new(index: usize) -> Self {
                Self(index)
            }

            fn index(self) -> usize {
                self.0
            }
        }
    )*};
}
impl_id!(Seat, Square, Group);

pub(crate) type BySeat<T> = ById<Seat, T>;
pub(crate) type BySquare<T> = ById<Square, T>;
pub(crate) type ByGroup<T> = ById<Group, T>;

/// A list that only one kind of number can index.
#[derive(Debug, PartialEq)]
pub(crate) struct ById<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> ById<I, T> {
    /// The number of each item, ascending.
    pub fn ids(
        &self,
    ) -> impl DoubleEndedIterator<Item = I> + Clone + use<I, T> {
        (0..self.0.len()).map(I::new)
    }

    /// Each item with its number.
    pub fn enumerated(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.ids().zip(&self.0)
    }

    /// The number of the first item that passes a test.
    pub fn position(&self, passes: impl FnMut(&T) -> bool) -> Option<I> {
        self.0.iter().position(passes).map(I::new)
    }

    /// A list of the same length, with a `value` in every place.
    pub fn filled<U: Clone>(&self, value: U) -> ById<I, U> {
        ById(vec![value; self.0.len()], PhantomData)
    }

    pub fn get(&self, id: I) -> Option<&T> {
        self.0.get(id.index())
    }
}

impl<I, T> Default for ById<I, T> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<I, T: Clone> Clone for ById<I, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }

    /// Unlike the derived one, this does not allocate.
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<I, T> FromIterator<T> for ById<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self(Vec::from_iter(items), PhantomData)
    }
}

impl<I, T> Deref for ById<I, T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<I, T> DerefMut for ById<I, T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for ById<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for ById<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// Figures by seat are mostly arrays, which need no allocation.
impl<T> Index<Seat> for [T; MOST_PLAYERS] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat.0]
    }
}

impl<T> IndexMut<Seat> for [T; MOST_PLAYERS] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.0]
    }
}
