//! The keys that each format has, as dotted paths in which `*` stands for a name of the user's.

use std::collections::BTreeSet;

use serde_json::Value;
use sereno::{Scene, World};

use crate::case::Case;

/// The keys in a JSON Schema. The crates' own tests hold the schemas to the readers.
pub fn schema_keys(text: &str) -> BTreeSet<String> {
    let (schema, mut keys) = (serde_json::from_str(text).unwrap(), BTreeSet::new());
    collect(&schema, &schema, "", &mut keys);
    // It is there for editors, and means nothing to Sereno.
    keys.remove("$schema");
    keys
}

fn collect(schema: &Value, node: &Value, path: &str, keys: &mut BTreeSet<String>) {
    let children = children(schema, node);
    if children.is_empty() {
        keys.insert(path.trim_end_matches('.').to_owned());
    }
    for (key, child) in children {
        collect(schema, child, &format!("{path}{key}."), keys);
    }
}

/// The keys under `node`, in any of its forms.
fn children<'a>(schema: &'a Value, node: &'a Value) -> Vec<(&'a str, &'a Value)> {
    if let Some(reference) = node["$ref"].as_str() {
        return children(schema, schema.pointer(&reference[1..]).unwrap());
    }
    let fixed = node["properties"].as_object().into_iter().flatten();
    let named = Some(("*", &node["additionalProperties"])).filter(|(_, each)| each.is_object());
    let forms = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|it| node[it].as_array());
    let of_forms = forms.flatten().flat_map(|form| children(schema, form));
    fixed.map(|(key, child)| (key.as_str(), child)).chain(named).chain(of_forms).collect()
}

/// The keys that the scene reader offers in the place of an unknown one, table by table.
pub fn scene_keys() -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    collect_offered("", &mut keys);
    keys
}

fn collect_offered(path: &str, keys: &mut BTreeSet<String>) {
    const UNKNOWN: &str = "qqqqqqqq";
    let text = format!("{}{UNKNOWN} = 1", path.replace('*', "rain"));
    let refusal = Scene::parse("scene.toml", text, &World::default()).unwrap_err().to_string();
    if refusal.contains(&format!("unknown sound `{UNKNOWN}`")) {
        return collect_offered(&format!("{path}*."), keys);
    }
    let Some((_, offer)) = refusal.split_once(&format!("unknown key `{UNKNOWN}`")) else {
        keys.insert(path.trim_end_matches('.').to_owned());
        return;
    };
    let listed = offer.strip_prefix(" (not one of ").and_then(|rest| rest.split_once(')'));
    for key in listed.expect("the reader lists its keys").0.split(", ") {
        collect_offered(&format!("{path}{key}."), keys);
    }
}

/// Fails if one of `keys` has no case, or if a case changes none of them.
pub fn assert_covered(keys: BTreeSet<String>, cases: &[Case]) {
    let mut missing = keys.clone();
    for path in cases.iter().map(Case::path) {
        let fits = |key: &&String| {
            key.split('.').count() == path.split('.').count()
                && key.split('.').zip(path.split('.')).all(|(own, its)| own == "*" || own == its)
        };
        let closest = keys.iter().filter(fits).min_by_key(|key| key.matches('*').count());
        missing.remove(closest.unwrap_or_else(|| panic!("the format has no key `{path}`")));
    }
    assert!(missing.is_empty(), "these keys have no case: {missing:#?}");
}
