//! What to type in place of a value that TOML or a flag does not take.

use super::spelling::fold;

/// The hyphens, dashes and minus signs that word processors make of `-`.
const DASHES: [char; 7] = ['\u{2010}', '\u{2011}', '\u{2012}', '–', '—', '−', '\u{FF0D}'];
/// What people put between thousands, besides a comma or a point.
const SPACERS: [char; 6] = [' ', '\u{A0}', '\u{2009}', '\u{202F}', '\'', '’'];
/// The keys that a scene lets one write as `"1m30s"`.
const LENGTH_KEYS: [&str; 3] = ["seconds", "after", "over"];
/// Each unit that ends the name of a key, and the ways to write it, folded.
const UNITS: [(&str, &[&str]); 10] = [
    ("mm_h", &["mm/h", "mm/hr", "mm"]),
    ("mps", &["m/s", "mps"]),
    ("c", &["°c", "°", "c"]),
    ("deg", &["°", "deg", "degrees"]),
    ("m", &["m", "metres", "meters"]),
    ("hz", &["hz"]),
    ("db", &["db"]),
    ("ms", &["ms"]),
    ("seconds", &["s", "sec", "seconds"]),
    ("minutes", &["m", "min", "minutes"]),
];

/// How to write `typed`, if it was meant as a number. `key` is empty where there is none.
pub fn number_advice(key: &str, typed: &str) -> Option<String> {
    let typed = typed.trim().replace(DASHES, "-");
    let (sign, unsigned) = typed.strip_prefix('-').map_or(("", &*typed), |rest| ("-", rest));
    let unsigned = unsigned.trim_start_matches([' ', '+']);
    let is_part = |letter| matches!(letter, '0'..='9' | '.' | ',') || SPACERS.contains(&letter);
    let (digits, unit) =
        unsigned.split_at(unsigned.find(|it| !is_part(it)).unwrap_or(unsigned.len()));
    let digits = digits.trim_end();
    let number = format!("{sign}{}", plain_number(digits)?);
    let (key, unit) = (fold(key), unit.trim());
    let is_own_unit = UNITS.iter().any(|(ending, spellings)| {
        format!("_{key}").ends_with(&format!("_{ending}")) && spellings.contains(&&*fold(unit))
    });
    Some(match unit {
        "" if may_be_thousands(digits) => {
            format!("write `{}`, or `{number}` for a fraction", number.replace('.', ""))
        }
        "" => format!("write `{number}`"),
        "%" => {
            let share = format!("{number}e-2").parse::<f64>().ok()?;
            format!("write `{share}` (but in odds, write `{number}`)")
        }
        _ if is_own_unit => format!("write `{number}`, without the unit"),
        _ if !unit.starts_with(|letter: char| letter.is_alphabetic() || letter == '°') => {
            return None;
        }
        _ if LENGTH_KEYS.contains(&&*key) => {
            "write a number of seconds, or in a scene a length in quotes, such as \"1m30s\"".into()
        }
        _ => format!("leave out `{unit}`, and convert the number if another unit is asked for"),
    })
}

/// `digits` as TOML wants them. A lone comma is taken for a decimal one.
fn plain_number(digits: &str) -> Option<String> {
    let last_mark = digits.rfind(['.', ',']).map(|at| (&digits[..at], &digits[at..=at], at));
    let (whole, fraction) = match last_mark {
        Some((before, mark, at)) if !before.contains(mark) => (before, &digits[at + 1..]),
        _ => (digits, ""),
    };
    let groups: Vec<&str> = whole.split(|letter: char| !letter.is_ascii_digit()).collect();
    let is_number = groups[1..].iter().all(|group| group.len() == 3)
        && fraction.bytes().all(|digit| digit.is_ascii_digit())
        && whole.len() + fraction.len() > 0;
    let whole = groups.concat();
    let whole = Some(whole.trim_start_matches('0')).filter(|it| !it.is_empty()).unwrap_or("0");
    let point = if fraction.is_empty() { "" } else { "." };
    is_number.then(|| format!("{whole}{point}{fraction}"))
}

/// `1,500` is one and a half in France, and fifteen hundred in Britain.
fn may_be_thousands(digits: &str) -> bool {
    digits.split_once(',').is_some_and(|(whole, fraction)| {
        matches!(whole.parse::<u32>(), Ok(1..=999)) && fraction.len() == 3
    })
}

/// How to write `typed`, if it was meant as `true` or `false`.
pub(super) fn switch_advice(typed: &str) -> Option<String> {
    match &*fold(typed) {
        "true" | "yes" | "on" => Some("write `true`".into()),
        "false" | "no" | "off" => Some("write `false`".into()),
        _ => None,
    }
}

/// How to write `typed`, which stands without quotes and is no TOML value.
pub(super) fn value_advice(key: &str, typed: &str) -> String {
    let digits_between = |marks: &[char]| {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
        let parts: Vec<&str> = typed.split(marks).collect();
        if parts.iter().all(|part| is_digits(part)) { parts.len() } else { 0 }
    };
    let starts_with_year = typed.get(..5).and_then(|it| it.strip_suffix('-')?.parse::<u16>().ok());
    let advice = switch_advice(typed).or_else(|| range_advice(typed)).or_else(|| {
        if digits_between(&[':']) > 1 {
            Some(format!(
                "put a time of day in quotes, as \"{typed}\", and write a length in seconds"
            ))
        } else if let Some(advice) = number_advice(key, typed) {
            Some(advice)
        } else if digits_between(&['-', '/', '.']) == 3 || starts_with_year.is_some() {
            Some("write a date that exists, like 2026-03-02 or 2026-03-02T10:00:00Z".into())
        } else if digits_between(&['/']) == 2 {
            Some("write a fraction with a point, like 0.5".into())
        } else {
            None
        }
    });
    advice.unwrap_or_else(|| format!("if it is text, write \"{}\"", typed.replace('\\', "/")))
}

fn range_advice(typed: &str) -> Option<String> {
    let typed = typed.replace(DASHES, "-");
    let is_number = |text: &str| text.parse::<f64>().is_ok();
    ["..", " to ", "-"].into_iter().find_map(|mark| {
        let (low, high) = typed.split_once(mark).map(|(low, high)| (low.trim(), high.trim()))?;
        let rises = is_number(low) && is_number(high) && low.len() <= high.len();
        rises.then(|| format!("write a range as `[{low}, {high}]`"))
    })
}

/// How to write a path in which TOML has turned a `\` and a letter into another character.
pub(super) fn path_advice(path: &str) -> Option<String> {
    const ESCAPES: [(char, &str); 6] =
        [('\t', "/t"), ('\n', "/n"), ('\r', "/r"), ('\x08', "/b"), ('\x0C', "/f"), ('\x1B', "/e")];
    let meant =
        ESCAPES.iter().fold(path.to_owned(), |path, &(read, meant)| path.replace(read, meant));
    (meant != path).then(|| backslash_advice(&meant))
}

pub(super) fn backslash_advice(path: &str) -> String {
    let path = path.replace("\\\\", "/").replace('\\', "/");
    format!("between double quotes `\\` starts an escape, so write \"{path}\"")
}
