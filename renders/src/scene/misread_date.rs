//! Recognising a date that was typed as a bare number, which would count as seconds since 1970.

use std::ops::{Range, RangeInclusive};

use jiff::Timestamp;

/// It ends early enough to leave counts such as 2400 and 3600 alone.
const YEARS: RangeInclusive<u32> = 1900..=2099;
/// From 2001 to 2286: the counts of ten digits, which are the ones that clocks give.
const LIKELY_SECONDS: Range<f64> = 1e9..1e10;
const FINER_UNITS: [(&str, f64); 3] =
    [("milliseconds", 1e3), ("microseconds", 1e6), ("nanoseconds", 1e9)];
/// The orders in which people write digits: year, month, day, then hour, minute and second.
///
/// None has nine or ten digits, since those are real counts of seconds. A number loses its leading
/// zero, which leaves seven digits of `06072026`.
const LAYOUTS: [&str; 10] = [
    "YYYY",
    "YYMMDD",
    "YYYYMM",
    "DMMYYYY",
    "MDDYYYY",
    "YYYYMMDD",
    "DDMMYYYY",
    "MMDDYYYY",
    "YYYYMMDDhhmm",
    "YYYYMMDDhhmmss",
];

/// What `number` looks like, and the date that was probably meant.
pub(super) fn misread_date(number: f64) -> Option<(&'static str, String)> {
    let digits = (number as u64).to_string();
    let as_date = LAYOUTS.into_iter().find_map(|layout| {
        let looks_like = if layout == "YYYY" { "a year" } else { "a date" };
        Some((looks_like, read_date(&digits, layout)?))
    });
    as_date.or_else(|| {
        let (unit, per_second) =
            FINER_UNITS.into_iter().find(|(_, per)| LIKELY_SECONDS.contains(&(number / per)))?;
        Some((unit, Timestamp::from_second((number / per_second) as i64).ok()?.to_string()))
    })
}

fn read_date(digits: &str, layout: &str) -> Option<String> {
    if digits.len() != layout.len() {
        return None;
    }
    let field = |letter| digits[layout.find(letter)?..=layout.rfind(letter)?].parse::<u32>().ok();
    let year = field('Y')? + if layout.contains("YYYY") { 0 } else { 2000 };
    let [month, day] = ['M', 'D'].map(|letter| field(letter).unwrap_or(1));
    let [hour, minute, second] = ['h', 'm', 's'].map(|letter| field(letter).unwrap_or(0));
    let is_date = YEARS.contains(&year) && (1..=12).contains(&month) && (1..=31).contains(&day);
    let date = format!("{year}-{month:02}-{day:02}");
    (is_date && hour < 24 && minute < 60 && second < 60).then(|| match field('h') {
        Some(_) => format!("{date}T{hour:02}:{minute:02}:{second:02}Z"),
        None => date,
    })
}
