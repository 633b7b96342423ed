//! Values that the cells of a sweep have in common, kept once.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value whose clones share it until one is changed. It is saved as the value itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shared<T>(Arc<T>);

/// The latest values of one type that are still in use.
pub struct Interner<T>(Mutex<Vec<Weak<T>>>);

impl<T: PartialEq> Interner<T> {
    /// Cells that are alike are made close together, and a longer search would slow a sweep whose cells differ.
    const MOST_KEPT: usize = 32;

    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// `value`, shared with an equal one if there is any.
    pub fn intern(&self, value: T) -> Shared<T> {
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let equal = latest.iter().filter_map(Weak::upgrade).find(|known| **known == value);
        Shared(equal.unwrap_or_else(|| {
            let new = Arc::new(value);
            latest.insert(0, Arc::downgrade(&new));
            latest.truncate(Self::MOST_KEPT);
            new
        }))
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

impl<'a, T> IntoIterator for &'a Shared<Vec<T>> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Serialize> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_values_are_kept_once_until_one_is_changed() {
        let interner = Interner::new();
        let (first, mut second) = (interner.intern(vec![1]), interner.intern(vec![1]));
        assert!(std::ptr::eq(&*first, &*second) && *interner.intern(vec![2]) == [2]);
        second.push(3);
        assert_eq!((first.len(), second.len()), (1, 2));
    }
}
