//! Decimal text to `f64`, without the tables of `str::parse`, which are 14 KB of a web download.

/// The working number keeps this many of its 128 bits free, so that ten times it still fits.
const SPARE_BITS: i32 = 4;
/// Past this power of ten, either way, every number is infinite or zero.
const MAX_POWER: i64 = 400;

/// What `text.parse::<f64>()` gives, for normal numbers of up to 36 digits. Others may be off in
/// the last bit.
pub fn parse_decimal(text: &str) -> Option<f64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let size = match unsigned {
        "inf" => f64::INFINITY,
        "nan" => f64::NAN,
        _ => digits_and_power(unsigned).map(|(digits, power)| scaled(digits, power))?,
    };
    Some(if text.starts_with('-') { -size } else { size })
}

fn digits_and_power(text: &str) -> Option<(u128, i64)> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut power = exponent.parse::<i64>().ok()?.saturating_sub(fraction.len() as i64);
    let mut digits = 0_u128;
    for letter in whole.bytes().chain(fraction.bytes()) {
        let digit = char::from(letter).to_digit(10)?;
        if digits.leading_zeros() as i32 > SPARE_BITS {
            digits = 10 * digits + u128::from(digit);
        } else {
            power = power.saturating_add(1);
        }
    }
    (whole.len() + fraction.len() > 0).then_some((digits, power.clamp(-MAX_POWER, MAX_POWER)))
}

/// `digits` times ten to the `power`. The lowest bit remembers any that were lost, for rounding.
fn scaled(mut digits: u128, power: i64) -> f64 {
    let mut binary_power = 0;
    for _ in 0..power.abs() {
        let shift = digits.leading_zeros() as i32 - SPARE_BITS;
        binary_power -= shift;
        digits = match shift {
            0.. => digits << shift,
            _ => digits >> -shift | u128::from((digits.trailing_zeros() as i32) < -shift),
        };
        digits = match power {
            0.. => digits * 10,
            _ => (digits / 10) | u128::from(!digits.is_multiple_of(10)),
        };
    }
    libm::scalbn(digits as f64, binary_power)
}

#[cfg(test)]
mod tests {
    use super::parse_decimal;
    use crate::hash::Hash;

    fn assert_agrees(text: &str) {
        let expected = text.parse().ok().map(f64::to_bits);
        assert_eq!(parse_decimal(text).map(f64::to_bits), expected, "{text}");
    }

    #[test]
    fn it_reads_what_the_standard_library_reads() {
        let ties = ["9007199254740993", "9007199254740995.0", "4503599627370496.5", "1e23"];
        let odd = ["-0.0", "+1.", ".5", "-inf", "1e999", "1e-999", "0e999", "1E+2", "0.000e-5"];
        let bad = ["", ".", "-", "e5", "1e", "1.2.3", "1 ", "--1", "0x10"];
        ties.iter().chain(&odd).chain(&bad).for_each(|text| assert_agrees(text));
        assert_agrees(&format!("0.{}{}", "0".repeat(100), "3".repeat(100)));
        for case in 0..20_000 {
            let hash = Hash::new(case);
            let (any, usual) = (f64::from_bits(hash.bits()), hash.between(-1e4, 1e4));
            if any.is_normal() {
                assert_agrees(&format!("{any:e}"));
            }
            assert_agrees(&format!("{usual}"));
            assert_agrees(&format!("{}", 1.8e9 + f64::from(usual) / 7.0));
        }
    }
}
