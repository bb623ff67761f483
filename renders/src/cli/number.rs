//! Flags that take a number, and say how to write one that they cannot read.

use std::fmt::Display;
use std::str::FromStr;

use sereno_rules::internal::reader::number_advice;

pub(super) fn number<T: FromStr<Err: Display>>(typed: &str) -> Result<T, String> {
    typed.parse().map_err(|cause: T::Err| {
        let takes_fractions = "0.5".parse::<T>().is_ok();
        match typed.parse::<f64>() {
            Ok(number) if !takes_fractions && (number < 0.0 || typed.contains(['.', 'e'])) => {
                "write a whole number that is not negative, in digits alone".to_owned()
            }
            Ok(_) => cause.to_string(),
            Err(_) => number_advice("", typed).unwrap_or_else(|| "write a number".to_owned()),
        }
    })
}

pub(super) fn count<const MOST: u32>(typed: &str) -> Result<u32, String> {
    let count = Some(number(typed)?).filter(|count| (1..=MOST).contains(count));
    count.ok_or_else(|| format!("write a number from 1 to {MOST}"))
}
