//! Changing values in a TOML text while its comments, order and spelling stay.

use sereno_rules::internal::reader::{Document, same_name};
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

/// Tables this deep get a `[header]`, as `[zone.ditram]` does. Deeper ones are written inline.
const HEADER_DEPTH: usize = 2;
/// `toml_edit` has no room for a seed over 2⁶³, so it is given such a number as text between these.
/// They hold a character that Unicode sets aside for a program's inner use.
const BIG_NUMBER_QUOTES: [&str; 2] = ["'\u{FDD0}", "\u{FDD0}'"];

/// A value and the path of keys that leads to it.
pub struct Assignment {
    keys: Vec<String>,
    value: Value,
}

impl Assignment {
    pub fn new(keys: &[&str], value: impl Into<Value>) -> Self {
        Self { keys: keys.iter().map(|&key| key.to_owned()).collect(), value: value.into() }
    }
}

/// A fader's value as a person would write it.
pub fn number(value: f32) -> Value {
    let rounded = (f64::from(value) * 1000.0).round() / 1000.0;
    if rounded.fract() == 0.0 { Value::from(rounded as i64) } else { Value::from(rounded) }
}

/// `text` with the assignments made.
pub fn assign(text: &str, assignments: Vec<Assignment>) -> Result<String, String> {
    let mut document = parse(text)?;
    for Assignment { keys, value } in assignments {
        set(document.as_table_mut(), &keys, value, HEADER_DEPTH);
    }
    let [open, close] = BIG_NUMBER_QUOTES;
    let written = document.to_string().replace(open, "").replace(close, "");
    let has_windows_breaks = text.contains("\r\n");
    Ok(if has_windows_breaks {
        written.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        written
    })
}

/// `theirs`, with each value that `mine` changed in `base`.
pub fn merge(base: &str, mine: &str, theirs: &str) -> Result<String, String> {
    let mut changes = Vec::new();
    differences(Some(parse(base)?.as_table()), parse(mine)?.as_table(), &[], &mut changes);
    assign(theirs, changes)
}

fn parse(text: &str) -> Result<DocumentMut, String> {
    let (mut text, [open, close]) = (text.to_owned(), BIG_NUMBER_QUOTES);
    loop {
        let fault = match text.parse::<DocumentMut>() {
            Ok(document) => return Ok(document),
            Err(fault) => fault,
        };
        let span = fault.span().filter(|span| text.get(span.clone()).is_some_and(is_number));
        let span = span.ok_or_else(|| fault.message().to_owned())?;
        text.insert_str(span.end, close);
        text.insert_str(span.start, open);
    }
}

/// Whether the world's reader takes `text` for a number.
fn is_number(text: &str) -> bool {
    let document = Document::parse_text("", &format!("value = {text}"));
    let number = document.and_then(|it| it.read(|root| root.get("value")?.as_number()));
    matches!(number, Ok(Some(_)))
}

fn differences(
    base: Option<&dyn TableLike>,
    mine: &dyn TableLike,
    path: &[&str],
    found: &mut Vec<Assignment>,
) {
    let bare = |value: &Value| value.clone().decorated("", "");
    for (key, item) in mine.iter() {
        let (path, earlier) = ([path, &[key]].concat(), base.and_then(|base| base.get(key)));
        if let Some(table) = item.as_table_like() {
            differences(earlier.and_then(Item::as_table_like), table, &path, found);
        } else if let Some(value) = item.as_value().map(bare)
            && earlier.and_then(Item::as_value).map(|it| bare(it).to_string())
                != Some(value.to_string())
        {
            found.push(Assignment::new(&path, value));
        }
    }
}

fn set(table: &mut dyn TableLike, keys: &[String], mut value: Value, header_depth: usize) {
    let Some((key, deeper)) = keys.split_first() else { return };
    let known = table.iter().map(|(known, _)| known).find(|known| same_name(known, key));
    let (key, is_new) = (known.unwrap_or(key).to_owned(), known.is_none());
    if is_new {
        free_the_closing_space(table);
        let mut header = Table::new();
        header.set_implicit(true);
        let has_header = header_depth > 0 && !deeper.is_empty();
        table
            .insert(&key, if has_header { Item::Table(header) } else { InlineTable::new().into() });
    }
    let Some(item) = table.get_mut(&key) else { return };
    let decor = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    if deeper.is_empty() {
        *value.decor_mut() = decor;
        *item = Item::Value(value);
        return;
    }
    if !item.is_table_like() {
        let mut spelled_out = spell_out(&key, item);
        *spelled_out.decor_mut() = decor;
        *item = spelled_out.into();
    }
    let takes_headers = item.as_table().is_some_and(|table| !table.is_dotted());
    let header_depth = if takes_headers { header_depth.saturating_sub(1) } else { 0 };
    if let Some(table) = item.as_table_like_mut() {
        set(table, deeper, value, header_depth);
    }
}

/// The space before an inline table's `}` belongs to its last value, and must not precede a comma.
fn free_the_closing_space(table: &mut dyn TableLike) {
    if let Some(last) = table.iter_mut().last().and_then(|(_, item)| item.as_value_mut())
        && last.decor().suffix().and_then(|suffix| suffix.as_str()) == Some(" ")
    {
        last.decor_mut().set_suffix("");
    }
}

/// The table that a name or a list of names is short for: masks that hold, or weights of 1.
fn spell_out(key: &str, item: &Item) -> InlineTable {
    let each = if same_name(key, "masks") { Value::from(true) } else { Value::from(1) };
    let listed = item.as_array().into_iter().flatten().filter_map(Value::as_str);
    listed.chain(item.as_str()).map(|name| (name, each.clone())).collect()
}

#[cfg(test)]
mod tests {
    use super::{Assignment, assign, merge, number};

    fn with(text: &str, keys: &[&str], value: f32) -> String {
        assign(text, vec![Assignment::new(keys, number(value))]).unwrap()
    }

    #[test]
    fn only_the_value_changes_however_the_file_spells_it() {
        for text in [
            "# Mine\n[sound.Rain] # wet\nlevel   = 1 # loud\npriority = 2\n",
            "sound.rain.level = 1\r\ncap = 2\r\n",
            "[sound]\nrain = { level = 1, priority = 2 }\n",
        ] {
            assert_eq!(with(text, &["sound", "rain", "level"], 0.3), text.replace("= 1", "= 0.3"));
        }
    }

    #[test]
    fn new_keys_go_where_a_person_would_put_them() {
        let written = with("cap = 2\n", &["zone", "old town", "odds", "fog"], 5.0);
        assert_eq!(written, "cap = 2\n\n[zone.\"old town\"]\nodds = { fog = 5 }\n");
        let written = with(&written, &["zone", "old-town", "odds", "rain"], 1.0);
        assert!(written.ends_with("odds = { fog = 5, rain = 1 }\n"), "{written}");
    }

    #[test]
    fn a_list_keeps_its_other_names_when_one_is_changed() {
        let text = "[sound.rain]\nmasks = [\"birds\", \"owl\"] # hush\n";
        let written = with(text, &["sound", "rain", "masks", "birds", "amount"], 0.5);
        assert_eq!(
            written,
            "[sound.rain]\nmasks = { birds = { amount = 0.5 }, owl = true } # hush\n"
        );
    }

    #[test]
    fn a_number_that_is_too_big_for_the_editor_is_kept_as_it_is_written() {
        for big in
            ["18446744073709551615", "0xFFFF_FFFF_FFFF_FFFF", "+9223372036854775808", "1e999"]
        {
            let text = format!("seed = {big} # lucky\nzone = {{ a = [{big}, {big}] }}\ncap = 1\n");
            assert_eq!(with(&text, &["cap"], 2.0), text.replace("cap = 1", "cap = 2"));
            let merged = merge("seed = 1\n", &format!("seed = {big}\n"), "seed = 1\ncap = 2\n");
            assert_eq!(merged.unwrap(), format!("seed = {big}\ncap = 2\n"));
        }
        assert!(assign("seed = 1 2", Vec::new()).is_err());
    }

    #[test]
    fn a_merge_keeps_both_sets_of_changes() {
        let merged = merge("a = 1\nb = 1\n", "a = 2\nb = 1\n", "# new\na = 1\nb = 3\n");
        assert_eq!(merged.unwrap(), "# new\na = 2\nb = 3\n");
    }
}
