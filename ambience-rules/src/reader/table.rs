//! A table with fixed keys.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use super::spelling::{same_name, unknown_name};
use super::value::Value;

/// No format has this many fixed keys, so by then there are faults enough to report.
const MAX_KEYS: usize = 500;

/// A table whose keys the format fixes. Dropping it reports each key that was not asked for.
#[derive(Debug)]
pub struct Table<'a> {
    value: Value<'a>,
    asked: RefCell<Vec<&'a str>>,
}

impl<'a> Table<'a> {
    pub(super) fn new(value: Value<'a>) -> Self {
        Self { value, asked: RefCell::default() }
    }

    /// The table itself, for its key, its place and faults that concern all of it.
    pub fn value(&self) -> Value<'a> {
        self.value
    }

    /// The value of `key`, in any letter case.
    pub fn get(&self, key: &'a str) -> Option<Value<'a>> {
        let mut asked = self.asked.borrow_mut();
        if !asked.contains(&key) {
            asked.push(key);
        }
        self.value.get(key)
    }

    /// The value of `key`, whose absence is a fault.
    pub fn require(&self, key: &'a str) -> Option<Value<'a>> {
        self.get(key).or_else(|| match self.value.key() {
            "" => self.value.fail(format!("the file needs `{key}`")),
            owner => self.value.fail(format!("`{owner}` needs `{key}`")),
        })
    }

    /// The number under `key`, or `default`.
    pub fn f32_or(&self, key: &'a str, range: RangeInclusive<f32>, default: f32) -> f32 {
        self.get(key).and_then(|value| value.f32(range)).unwrap_or(default)
    }

    /// The number under `key`, or `default`.
    pub fn f64_or(&self, key: &'a str, range: RangeInclusive<f64>, default: f64) -> f64 {
        self.get(key).and_then(|value| value.f64(range)).unwrap_or(default)
    }

    /// The whole number under `key`, or `default`.
    pub fn integer_or(&self, key: &'a str, range: RangeInclusive<i64>, default: i64) -> i64 {
        self.get(key).and_then(|value| value.integer(range)).unwrap_or(default)
    }

    /// The switch under `key`, or `default`.
    pub fn bool_or(&self, key: &'a str, default: bool) -> bool {
        self.get(key).and_then(Value::bool).unwrap_or(default)
    }

    /// The at most `limit` items under `key`: see [`Value::list`]. None if it is absent.
    pub fn list(&self, key: &'a str, limit: usize) -> Vec<Value<'a>> {
        self.get(key).map_or_else(Vec::new, |value| value.list(limit))
    }

    /// The at most `limit` entries under `key`: see [`Value::named`]. None if it is absent.
    pub fn named(&self, key: &'a str, limit: usize) -> Vec<Value<'a>> {
        self.get(key).map_or_else(Vec::new, |value| value.named(limit))
    }

    /// Keeps quiet about the keys that were not asked for, when a fault makes them moot.
    pub fn ignore_other_keys(&self) {
        self.asked.borrow_mut().extend(self.value.entries().map(Value::key));
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        let asked = self.asked.get_mut();
        for (at, value) in self.value.entries().enumerate() {
            let key = value.key();
            let known = asked.contains(&key) || asked.iter().any(|asked| same_name(asked, key));
            if !known {
                value.report(|| unknown_name("key", key, asked.iter().copied()));
            }
            if at > MAX_KEYS {
                break;
            }
        }
    }
}
