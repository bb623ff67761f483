//! Reading `when`, `unless` and the factors of a level.

use std::ops::RangeInclusive;

use super::scope::{MAX_REFERENCES, Scope};
use crate::ids::{Id, Kind, NumberId, TagId};
use crate::reader::{Table, Value, same_name, unknown_name};
use crate::rules::{Amount, Clause, Factor, Gate, IdSet, NAMED_CONDITIONS, Test};

const MAX_CLAUSES: usize = 32;
const MAX_TESTS: usize = 64;
const FACTORS: RangeInclusive<f32> = 0.0..=10.0;
const SWITCHES: [&str; 2] = ["raining", "indoors"];
/// A condition of the game's own is `true` from halfway through an ease from 0 to 1.
const HALFWAY: f32 = 0.5;

/// What a key among the tests or the factors stands for.
enum Subject {
    Name(Kind),
    Tag,
    Number(NumberId),
}

fn subject(key: &str, scope: &Scope) -> Option<Subject> {
    let name =
        NAMED_CONDITIONS.into_iter().find(|kind| same_name(kind.noun(), key)).map(Subject::Name);
    let number = || {
        scope.names.position(Kind::Number, key).map(|at| Subject::Number(NumberId::from_index(at)))
    };
    name.or_else(|| same_name(Kind::Tag.noun(), key).then_some(Subject::Tag)).or_else(number)
}

pub(super) fn is_test_key(key: &str, scope: &Scope) -> bool {
    subject(key, scope).is_some() || SWITCHES.iter().any(|switch| same_name(switch, key))
}

fn report_unknown(entry: Value<'_>, also_valid: &[&str], scope: &Scope) {
    if !scope.was_dropped(entry.key(), entry) {
        let kinds = NAMED_CONDITIONS.iter().chain(&[Kind::Tag]).map(|kind| kind.noun());
        let numbers = scope.names.list(Kind::Number).iter().map(String::as_str);
        entry.report(|| {
            unknown_name(
                "condition",
                entry.key(),
                numbers.chain(kinds.map(|noun| noun as &str)).chain(also_valid.iter().copied()),
            )
        });
    }
}

pub(super) fn read_tags(entries: &[Value<'_>], scope: &Scope) -> Vec<Gate> {
    let read = |(position, entry): (usize, &Value<'_>)| {
        let gate = entry.table().map(|table| read_gate(&table, scope)).unwrap_or_default();
        if gate.tests().any(|test| matches!(test, Test::AnyTag(tags) if tags.iter().any(|tag| tag.index() >= position))) {
            entry.error(format!("the tag `{}` may only test the tags that come before it", entry.key()));
        }
        gate
    };
    entries.iter().enumerate().map(read).collect()
}

/// A gate that is always open.
pub(super) fn always(value: Value<'_>) -> Gate {
    Gate {
        when: vec![Clause { tests: Vec::new(), place: value.place().clone() }],
        unless: Vec::new(),
    }
}

pub(super) fn read_gate(table: &Table<'_>, scope: &Scope) -> Gate {
    let clauses = |value: Value<'_>| match value.as_bool() {
        Some(true) => always(value).when,
        Some(false) => Vec::new(),
        None => {
            value.list(MAX_CLAUSES).into_iter().map(|clause| read_clause(clause, scope)).collect()
        }
    };
    Gate {
        when: table.get("when").map_or_else(|| always(table.value()).when, clauses),
        unless: table.get("unless").map(clauses).unwrap_or_default(),
    }
}

fn read_clause(value: Value<'_>, scope: &Scope) -> Clause {
    let entries = if value.is_table() {
        value.named(MAX_TESTS)
    } else {
        value.expected("a table of tests such as { phase = \"night\" }").unwrap_or_default()
    };
    // A test of something that the world does without can never hold.
    let never = || Test::OneOf(Kind::Zone, IdSet::default());
    let tests = entries.into_iter().map(|entry| read_test(entry, scope).unwrap_or_else(never));
    Clause { tests: tests.collect(), place: value.place().clone() }
}

fn read_test(entry: Value<'_>, scope: &Scope) -> Option<Test> {
    match subject(entry.key(), scope) {
        Some(Subject::Name(kind)) => Some(Test::OneOf(kind, scope.set(kind, entry))),
        Some(Subject::Tag) => Some(Test::AnyTag(
            entry.list(MAX_REFERENCES).into_iter().filter_map(|tag| scope.id(tag)).collect(),
        )),
        Some(Subject::Number(number)) => read_number_test(number, entry, scope),
        None if same_name(entry.key(), "raining") => entry.bool().map(Test::Raining),
        None if same_name(entry.key(), "indoors") => entry.bool().map(Test::Indoors),
        None => {
            report_unknown(entry, &SWITCHES, scope);
            None
        }
    }
}

fn read_number_test(number: NumberId, entry: Value<'_>, scope: &Scope) -> Option<Test> {
    let (range, turn) = scope.extent(number);
    let between = |above: Option<f32>, below: Option<f32>| Test::Between {
        number,
        above: above.unwrap_or(f32::NEG_INFINITY),
        below: below.unwrap_or(f32::INFINITY),
    };
    match entry.as_bool() {
        Some(true) => return Some(between(Some(HALFWAY.next_down()), None)),
        Some(false) => return Some(between(None, Some(HALFWAY))),
        None if entry.as_number().is_some() => {
            return entry.f32(range).map(|value| Test::Equals(number, value));
        }
        None if !entry.is_table() || entry.entry_count() == 0 => {
            return entry.expected("a test such as { above = 1 } or { below = 1 }");
        }
        None => {}
    }
    let table = entry.table()?;
    let [above, below] =
        ["above", "below"].map(|key| table.get(key).and_then(|limit| limit.f32(range.clone())));
    if above
        .zip(below)
        .is_some_and(|(above, below)| above == below || (above > below && turn.is_none()))
    {
        return entry
            .fail(format!("no `{}` is both `above` the one and `below` the other", entry.key()));
    }
    Some(between(above, below))
}

/// The number under `key` and the factors under `factors_key`, if the table has either.
pub(super) fn read_amount(
    table: &Table<'_>,
    [key, factors_key]: [&'static str; 2],
    scope: &Scope,
) -> Option<Amount> {
    let (base, entries) = (table.get(key), table.named(factors_key, MAX_TESTS));
    if base.is_none() && entries.is_empty() {
        return None;
    }
    let mut factors = Vec::new();
    for entry in entries {
        match subject(entry.key(), scope) {
            Some(Subject::Name(kind)) => factors.push(read_by_name(kind, entry, scope)),
            Some(Subject::Tag) => {
                let by_tag =
                    |(tag, value): (TagId, Value<'_>)| Some(Factor::Tag(tag, value.f32(FACTORS)?));
                factors.extend(scope.keyed(entry).into_iter().filter_map(by_tag));
            }
            Some(Subject::Number(number)) => {
                let (range, turn) = scope.extent(number);
                let curve = entry.curve(range, FACTORS);
                let curve = curve
                    .map(|curve| turn.into_iter().fold(curve, |curve, turn| curve.around(turn)));
                factors.extend(curve.map(|curve| Factor::Number(number, curve)));
            }
            None => report_unknown(entry, &[], scope),
        }
    }
    Some(Amount { base: base.and_then(|base| base.f32(0.0..=1.0)).unwrap_or(1.0), factors })
}

fn read_by_name(kind: Kind, table: Value<'_>, scope: &Scope) -> Factor {
    let mut values = Vec::new();
    for entry in table.named(MAX_REFERENCES) {
        if let (Some(at), Some(value)) =
            (scope.position(kind, entry.key(), entry), entry.f32(FACTORS))
        {
            values.resize(values.len().max(at + 1), 1.0);
            values[at] = value;
        }
    }
    Factor::Name(kind, values)
}
