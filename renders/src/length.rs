//! Lengths of time as people write them: `90`, `10m`, `1h30m`.

use crate::error::{Result, refuse};

/// A thousand hours: far past any use, and well inside what frame counts can hold.
pub(crate) const MAX_SECONDS: f64 = 3_600_000.0;

/// Reads a length as seconds. It may be zero, but not negative.
///
/// # Errors
/// If `text` is not a number of seconds or a run of hours, minutes and seconds.
pub fn parse_length(text: &str) -> Result<f64> {
    let compact: String = text.to_lowercase().split_whitespace().collect();
    let Some(seconds) = compact.parse().ok().or_else(|| sum_of_units(&compact)) else {
        refuse!("\"{text}\" is not a length; write it like 90, 2.5s, 10m or 1h30m");
    };
    if !f64::is_finite(seconds) || seconds < 0.0 {
        refuse!("a length must be a finite number that is not negative, but this is {text}");
    }
    if seconds > MAX_SECONDS {
        refuse!("a length can be at most 1000h, but this is {text}");
    }
    Ok(seconds)
}

fn sum_of_units(mut rest: &str) -> Option<f64> {
    let (mut seconds, mut last_unit) = (0.0, f64::INFINITY);
    loop {
        let (number, after) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (unit, after) =
            after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        let unit = match unit {
            "h" | "hr" | "hour" | "hours" => 3600.0,
            "m" | "min" | "minute" | "minutes" => 60.0,
            "s" | "sec" | "second" | "seconds" => 1.0,
            "ms" => 0.001,
            _ => return None,
        };
        if unit >= last_unit || number.contains(['-', '+']) {
            return None;
        }
        seconds += number.parse::<f64>().ok()? * unit;
        (rest, last_unit) = (after, unit);
        if rest.is_empty() {
            return Some(seconds);
        }
    }
}

/// Writes `seconds`, to the millisecond, in a form that [`parse_length`] reads.
pub fn format_length(seconds: f64) -> String {
    let milliseconds = (seconds * 1000.0).round() as u64;
    let parts = [
        ((milliseconds / 3_600_000) as f64, "h"),
        ((milliseconds / 60_000 % 60) as f64, "m"),
        ((milliseconds % 60_000) as f64 / 1000.0, "s"),
    ];
    let shown = parts.iter().filter(|(count, _)| *count > 0.0);
    let text: String = shown.map(|(count, unit)| format!("{count}{unit}")).collect();
    if text.is_empty() { "0s".into() } else { text }
}

#[cfg(test)]
mod tests {
    use super::{format_length, parse_length};

    #[test]
    fn lengths_read_as_people_write_them_and_survive_being_written() {
        let cases = [("90", 90.0), ("10m", 600.0), ("1h30m", 5400.0), ("1H 2min 3.5s", 3723.5)];
        for (text, seconds) in cases.into_iter().chain([("250ms", 0.25), ("0", 0.0)]) {
            assert_eq!(parse_length(text), Ok(seconds), "{text}");
            assert_eq!(parse_length(&format_length(seconds)), Ok(seconds), "{text}");
        }
    }

    #[test]
    fn what_is_not_clearly_a_length_is_refused() {
        for text in ["", "-1", "nan", "inf", "1e99", "m", "1m1h", "1h30", "1h-5m", "1,5", "1:30"] {
            assert!(parse_length(text).is_err(), "{text}");
        }
    }
}
