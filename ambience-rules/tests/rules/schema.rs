//! The JSON Schema says what the reader does: the same keys in each table, and the same ranges.

use std::collections::BTreeSet;

use serde_json::Value;
use sereno_rules::World;

use crate::support::*;

/// A name that `earth` accepts in the table of names at `path`.
fn sample_name(path: &str) -> &'static str {
    match path.trim_end_matches('.').rsplit('.').next().unwrap() {
        "phase" => "day",
        "season" | "starts_in" | "odds_in" => "spring",
        "zone" => "meadow",
        "shelter" => "house",
        "species" | "animals" => "robin",
        "masks" => "owl",
        _ => "rain",
    }
}

fn refusal_of(path: &str, value: &str) -> String {
    refusal(format!("extends = 'earth'\n{path} = {value}"))
}

/// Checks `node`, which describes the value at `path`, and gives how many checks that made.
fn check(schema: &Value, node: &Value, path: &str) -> usize {
    if let Some(reference) = node["$ref"].as_str() {
        return check(schema, schema.pointer(&reference[1..]).unwrap(), path);
    }
    // Of several forms, the first is the fullest.
    if let Some(forms) = node["anyOf"].as_array() {
        return check(schema, &forms[0], path);
    }
    if let (Some(low), Some(high)) = (node["minimum"].as_f64(), node["maximum"].as_f64()) {
        let message = refusal_of(path.trim_end_matches('.'), "-1e9");
        assert!(message.contains(&format!("number from {low} to {high},")), "{path}: {message}");
        let key = path.trim_end_matches('.');
        let is_in_range = |number: f64| {
            let world = World::parse("a", format!("extends = 'earth'\n{key} = {number}"));
            !world.is_err_and(|faults| faults.to_string().contains("number from"))
        };
        let step = 1e-3 * (high - low).min(1000.0);
        assert!(is_in_range(low) && !is_in_range(low - step), "{path}");
        assert!(is_in_range(high) && !is_in_range(high + step), "{path}");
        return 1;
    }
    if node["type"] == "boolean" {
        assert!(refusal_of(path.trim_end_matches('.'), "7").contains("true or false"), "{path}");
        return 1;
    }
    let Some(properties) = node["properties"].as_object() else {
        let each = &node["additionalProperties"];
        return if each.is_object() {
            check(schema, each, &format!("{path}{}.", sample_name(path)))
        } else {
            0
        };
    };
    let message = refusal_of(&format!("{path}qqqqqqqq"), "1");
    let listed = message
        .split_once("(not one of ")
        .and_then(|(_, rest)| rest.split_once(')'))
        .expect(&message)
        .0;
    assert_eq!(
        listed.split(", ").collect::<BTreeSet<_>>(),
        properties.keys().map(String::as_str).collect(),
        "{path}"
    );
    let is_fixed = node["additionalProperties"] == false;
    1 + properties
        .iter()
        .filter(|_| is_fixed)
        .map(|(key, node)| check(schema, node, &format!("{path}{key}.")))
        .sum::<usize>()
}

#[test]
fn the_schema_has_the_readers_keys_and_ranges() {
    let schema: Value = serde_json::from_str(World::schema()).unwrap();
    assert!(check(&schema, &schema, "") > 100);
}
