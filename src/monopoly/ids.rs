//! Numbers of seats, squares and groups, as types that cannot be mixed up, and
//! the lists that they index.

use std::fmt;
use std::ops::{Index, IndexMut};

use typed_index_collections::TiVec;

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

macro_rules! convert_with_usize {
    ($($name:ident),*) => {$(
        impl From<usize> for $name {
            fn from(index: usize) -> Self {
                Self(index)
            }
        }

        impl From<$name> for usize {
            fn from($name(index): $name) -> Self {
                index
            }
        }
    )*};
}
convert_with_usize!(Seat, Square, Group);

pub(crate) type BySeat<T> = TiVec<Seat, T>;
pub(crate) type BySquare<T> = TiVec<Square, T>;
pub(crate) type ByGroup<T> = TiVec<Group, T>;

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
