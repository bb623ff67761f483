//! From a file's bytes to its text, however an editor saved it.

use std::borrow::Cow;

use crate::error::{Diagnostic, Error};

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// The text of a UTF-8 or UTF-16 file, without its byte order mark.
pub fn decode<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Error> {
    let refuse = |line, cause: &str| Error::from(Diagnostic::new(cause).at(file, line));
    if bytes.len() > MAX_FILE_BYTES {
        return Err(refuse(0, "the file is larger than the limit of 1 MiB"));
    }
    let utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd_byte) = units.as_chunks();
        let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
        let text = text.ok().filter(|_| odd_byte.is_empty()).map(Cow::Owned);
        text.ok_or_else(|| refuse(0, "the file is broken UTF-16: save it as UTF-8"))
    };
    match bytes {
        [0xFF, 0xFE, units @ ..] => utf16(units, u16::from_le_bytes),
        [0xFE, 0xFF, units @ ..] => utf16(units, u16::from_be_bytes),
        _ if bytes.contains(&0) => {
            Err(refuse(0, "the file holds zero bytes, so it is not text: save it as UTF-8"))
        }
        [0xEF, 0xBB, 0xBF, text @ ..] | text => {
            str::from_utf8(text).map(Cow::Borrowed).map_err(|fault| {
                let breaks = text[..fault.valid_up_to()].iter().filter(|&&byte| byte == b'\n');
                refuse(breaks.count() as u32 + 1, "this line is not UTF-8: save the file as UTF-8")
            })
        }
    }
}

/// `text` with each control character but the tab spelt out, so that it cannot drive a terminal.
///
/// The spelling, such as `\u001B`, is also that of TOML and JSON.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() && letter != '\t' {
            shown += &format!("\\u{:04X}", u32::from(letter));
        } else {
            shown.push(letter);
        }
    }
    shown
}
