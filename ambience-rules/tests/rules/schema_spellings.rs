//! The JSON Schemas take each spelling that the reader takes.
//!
//! A schema cannot be told to ignore letter case, so each table has a line of `patternProperties`
//! that is generated from its `properties`. `SERENO_UPDATE_SCHEMAS=1` writes those lines again.

use regex_lite::Regex;
use serde_json::{Map, Value, json};
use sereno_rules::World;
use sereno_rules::internal::animals::Species;
use sereno_rules::internal::reader::same_name;

const PROPERTIES: &str = "\"properties\": {";
const PATTERNS: &str = "\"patternProperties\": ";
/// A key with accents is left to the reader: patterns that held them all would be unreadable.
const NOT_ASCII: &str = "[^ -~]";

fn schemas() -> [(&'static str, &'static str); 2] {
    [("world", World::schema()), ("species", Species::schema())]
}

/// Every object in `node`, with its JSON pointer.
fn objects(node: &Value, pointer: String) -> Vec<(String, &Value)> {
    let children: Vec<(String, &Value)> = match node {
        Value::Object(entries) => entries.iter().map(|(key, it)| (key.clone(), it)).collect(),
        Value::Array(items) => (0..).map(|at: u32| at.to_string()).zip(items).collect(),
        _ => Vec::new(),
    };
    let below = children.into_iter().flat_map(|(key, it)| objects(it, format!("{pointer}/{key}")));
    below.chain(node.is_object().then(|| (pointer.clone(), node))).collect()
}

fn any_spelling(key: &str) -> String {
    let class = |letter: char| match letter {
        '_' => "[-_ ]".to_owned(),
        'a'..='z' => format!("[{}{letter}]", letter.to_ascii_uppercase()),
        _ => format!("[{letter}]"),
    };
    format!("^ *{} *$", key.chars().map(class).collect::<String>())
}

/// `text` with its generated lines made anew, and all else as it is laid out.
fn with_patterns(text: &str) -> String {
    let lines: Vec<&str> =
        text.lines().filter(|it| !it.trim_start().starts_with(PATTERNS)).collect();
    // Each table is marked with its line, so that parsing tells which line has which pointer.
    let mark = |(at, line): (usize, &&str)| {
        line.replacen(PROPERTIES, &format!("\"line\": {at}, {PROPERTIES}"), 1)
    };
    let marked: String = lines.iter().enumerate().map(mark).collect();
    let marked: Value = serde_json::from_str(&marked).unwrap();
    let mut lines: Vec<String> = lines.into_iter().map(|line| format!("{line}\n")).collect();
    for (pointer, table) in objects(&marked, "#".into()) {
        let Some(at) = table["line"].as_u64() else { continue };
        let pattern = |key: &String| {
            (any_spelling(key), json!({ "$ref": format!("{pointer}/properties/{key}") }))
        };
        let keys = table["properties"].as_object().unwrap().keys();
        let patterns: Map<_, _> =
            keys.map(pattern).chain([(NOT_ASCII.into(), json!({}))]).collect();
        let line = &mut lines[at as usize];
        let indent = &line[..line.find(PROPERTIES).unwrap()];
        assert_eq!(indent.trim(), "", "`properties` must start its line");
        *line = format!("{indent}{PATTERNS}{},\n{line}", Value::Object(patterns));
    }
    lines.concat()
}

fn matches(pattern: &str, text: &str) -> bool {
    Regex::new(pattern).unwrap().is_match(text)
}

fn respellings(name: &str) -> [String; 5] {
    let capital = name[..1].to_uppercase() + &name[1..];
    let accented = format!("{name}\u{301}");
    [name.to_uppercase(), capital.replace('_', " "), name.replace('_', "-"), accented, name.into()]
}

#[test]
fn the_generated_lines_are_up_to_date() {
    for (kind, text) in schemas() {
        if std::env::var_os("SERENO_UPDATE_SCHEMAS").is_some() {
            let path = format!("{}/{kind}.schema.json", env!("CARGO_MANIFEST_DIR"));
            std::fs::write(path, with_patterns(text)).unwrap();
        } else {
            assert!(text == with_patterns(text), "{kind}: run this with SERENO_UPDATE_SCHEMAS=1");
        }
    }
}

#[test]
fn each_key_and_choice_is_taken_in_the_spellings_that_the_reader_takes_and_no_others() {
    for (kind, text) in schemas() {
        let (schema, mut checked): (Value, _) = (serde_json::from_str(text).unwrap(), 0);
        for (pointer, node) in objects(&schema, "#".into()) {
            let keys = node["properties"].as_object().into_iter().flat_map(Map::keys);
            let choices = node["anyOf"][0]["enum"].as_array().into_iter().flatten();
            let patterns: Vec<&str> = match node["patternProperties"].as_object() {
                Some(patterns) => patterns.keys().map(String::as_str).collect(),
                None => node["anyOf"][1]["pattern"].as_str().into_iter().collect(),
            };
            for name in keys.map(String::as_str).chain(choices.filter_map(Value::as_str)) {
                for spelling in respellings(name).into_iter().chain([format!("{name}x")]) {
                    let is_taken = patterns.iter().any(|pattern| matches(pattern, &spelling));
                    assert_eq!(is_taken, same_name(name, &spelling), "{pointer}: {spelling}");
                }
                checked += 1;
            }
            // These two know one spelling only, so each needs a way round it.
            let is_guarded = |guard: &str| pointer.ends_with(guard);
            assert!(!node["enum"][0].is_string() || is_guarded("/anyOf/0"), "{kind}: {pointer}");
            assert!(node["required"].is_null() || is_guarded("/then"), "{kind}: {pointer}");
        }
        assert!(checked > 60, "{kind}: {checked}");
    }
}

#[test]
fn times_and_colours_are_taken_in_the_forms_that_the_reader_takes() {
    let schema: Value = serde_json::from_str(World::schema()).unwrap();
    let times = ["06:30", "6:30", "6:5", " 06:30 ", "006:30", "06:30:15.5", "24:00", "630", "6h30"];
    let colours = ["#aabbcc", "#AABBCC", " #aabbcc ", "aabbcc", "#abc", "green"];
    for (key, definition, texts) in
        [("clock.morning", "time/anyOf/0", &times[..]), ("sky.fog_color", "color", &colours)]
    {
        let pattern = schema.pointer(&format!("/definitions/{definition}/pattern")).unwrap();
        for text in texts {
            let loads = World::parse("a", format!("extends = 'earth'\n{key} = '{text}'")).is_ok();
            assert_eq!(matches(pattern.as_str().unwrap(), text), loads, "{text:?}");
        }
    }
}
