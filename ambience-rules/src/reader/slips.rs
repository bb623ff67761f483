//! Finding the slip in a line that the TOML parser has refused.
//!
//! The parser says what it expected, which seldom is what the user meant: it takes `1,5` for two
//! values and `forest` for a misspelt `false`. Nothing here decides whether a file is valid.

use toml::de::DeValue;

use super::advice::{backslash_advice, value_advice};

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];
const MARKS: [char; 6] = ['=', ',', '[', ']', '{', '}'];
/// Longer lines were not typed, and keep the parser's words.
const MAX_LINE_BYTES: usize = 2000;

/// What to type instead. `in_list` says that `line` carries on a list from the lines above.
pub(super) fn find(line: &str, in_list: bool) -> Option<String> {
    if line.trim_end().contains('\r') {
        return Some("lines end in a carriage return alone: save them with LF or CRLF".into());
    } else if line.trim_start().starts_with("```") {
        return Some("take out this line, which marks a block of code in Markdown".into());
    } else if line.len() > MAX_LINE_BYTES {
        return None;
    }
    let is_header = !in_list && line.trim_start().starts_with('[');
    // For each bracket that is open, whether it holds a list.
    let mut open: Vec<bool> = in_list.then_some(true).into_iter().collect();
    let (mut rest, mut key, mut last_mark) = (line, "", None);
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\r']);
        let Some(first) = rest.chars().next().filter(|&first| first != '#') else {
            return (last_mark == Some('=')).then(|| missing_value(key, rest));
        };
        if MARKS.contains(&first) {
            match first {
                '[' | '{' => open.push(first == '['),
                ']' | '}' => drop(open.pop()),
                ',' if open.is_empty() => return Some(stray_comma(&rest[1..]).into()),
                '=' if last_mark == Some('=') => return Some("write one `=`, not two".into()),
                _ => {}
            }
            (rest, last_mark) = (&rest[1..], Some(first));
            continue;
        }
        let in_list = open.last() == Some(&true) && !is_header;
        let (word, after) = rest.split_at(word_length(rest, in_list));
        let word = word.trim_end_matches([' ', '\t', '\r']);
        let slip = if last_mark == Some('=') || (in_list && !after.starts_with('=')) {
            // In `{ a = 1 b = 2 }` the parser rightly asks for a comma.
            if after.starts_with('=') && !open.is_empty() {
                return None;
            }
            value_slip(key, word, in_list)
        } else if is_header || after.starts_with('=') {
            key = word.rsplit('.').next().unwrap_or(word).trim();
            key_slip(word)
        } else {
            Some(loose_words(word))
        };
        if slip.is_some() {
            return slip;
        }
        (rest, last_mark) = (after, None);
    }
}

/// How far the key or value at the start of `text` goes. A comma within a number is part of it.
fn word_length(text: &str, in_list: bool) -> usize {
    let (mut quote, mut previous, mut is_escaped) = (None, ' ', false);
    for (at, letter) in text.char_indices() {
        let mut digits_after =
            text[at + letter.len_utf8()..].bytes().take_while(u8::is_ascii_digit);
        match letter {
            _ if is_escaped => {}
            _ if quote == Some(letter) => quote = None,
            _ if quote.is_some() => {}
            '"' | '\'' if !previous.is_alphanumeric() => quote = Some(letter),
            // In a list `1,5` is two numbers, but `3,000` cannot be.
            ',' if previous.is_ascii_digit()
                && matches!(
                    (digits_after.next(), digits_after.next(), in_list),
                    (Some(_), _, false) | (Some(b'0'), Some(_), true)
                ) => {}
            _ if letter == '#' || MARKS.contains(&letter) => return at,
            _ => {}
        }
        is_escaped = !is_escaped && letter == '\\' && quote == Some('"');
        previous = letter;
    }
    text.len()
}

fn missing_value(key: &str, comment: &str) -> String {
    let word = comment.split_whitespace().next().unwrap_or("");
    if word.len() > 1 && word[1..].bytes().all(|digit| digit.is_ascii_hexdigit()) {
        format!("`#` starts a comment, so a colour needs quotes: write \"{word}\"")
    } else {
        format!("`{key}` needs a value after its `=`")
    }
}

fn stray_comma(after: &str) -> &'static str {
    match after.trim_start().chars().next() {
        None | Some('#') => "take out the comma at the end of the line",
        Some(_) => "put each key on its own line, and a list in square brackets",
    }
}

/// Characters that look like those that TOML wants, or like nothing at all.
fn look_alike(word: &str) -> Option<String> {
    let is_unseen = |letter: char| {
        (letter.is_whitespace() && !letter.is_ascii())
            || matches!(letter, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
    };
    let at_an_end = word.chars().next().into_iter().chain(word.chars().next_back());
    at_an_end.into_iter().find_map(|letter| match letter {
        _ if CURLY_QUOTES.contains(&letter) => Some("use straight quotes (\")".into()),
        _ if is_unseen(letter) => Some(format!(
            "there is a no-break or invisible space (U+{:04X}) beside `{}`: delete it",
            u32::from(letter),
            word.trim_matches(is_unseen)
        )),
        _ => None,
    })
}

fn key_slip(key: &str) -> Option<String> {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let unquoted = key.split(['"', '\'']).step_by(2).flat_map(|part| part.split('.'));
    let name =
        unquoted.map(|name| name.trim_matches([' ', '\t'])).find(|it| !it.chars().all(is_bare))?;
    look_alike(name).or_else(|| foreign_comment(key)).or_else(|| {
        Some(format!("a name with spaces, accents or signs needs quotes: write \"{name}\""))
    })
}

fn foreign_comment(text: &str) -> Option<String> {
    let mark = ["//", "/*", ";", "--"].into_iter().find(|mark| text.starts_with(mark))?;
    Some(format!("a comment starts with `#`, not with `{mark}`"))
}

/// Words that are neither a key nor its value.
fn loose_words(words: &str) -> String {
    look_alike(words).or_else(|| foreign_comment(words)).unwrap_or_else(|| {
        match words.split_once(':') {
            Some((key, _)) => format!("write `{} =`, with `=` in place of `:`", key.trim()),
            None => format!("`{words}` stands alone: write `key = value`, or `#` before a comment"),
        }
    })
}

fn value_slip(key: &str, word: &str, in_list: bool) -> Option<String> {
    let is_value = |text: &str| DeValue::parse(text.trim_matches(' ')).is_ok();
    if is_value(word) {
        return None;
    }
    // A good value, and then something else.
    let ends = word.match_indices([' ', ';']).map(|(at, _)| word.split_at(at));
    for after in ends.filter(|(value, _)| is_value(value)).map(|(_, after)| after.trim()) {
        if after == ";" {
            return Some("take out the `;` at the end of the line".into());
        } else if in_list && after.split(' ').next().is_some_and(is_value) {
            return Some("put a comma between the items of a list".into());
        } else if let Some(advice) = foreign_comment(after) {
            return Some(advice);
        }
    }
    look_alike(word).or_else(|| match word.chars().next() {
        Some('"') if word.contains('\\') => {
            Some(backslash_advice(word.split('"').nth(1).unwrap_or("")))
        }
        Some(quote @ ('"' | '\'')) if word.matches(quote).count() == 1 => {
            Some(format!("the text lacks its closing {quote}"))
        }
        Some('"' | '\'') => None,
        _ => Some(format!("cannot read `{word}`: {}", value_advice(key, word))),
    })
}

/// `line` up to the `#` that starts its comment, without the spaces round it.
pub(super) fn without_comment(line: &str) -> &str {
    let mut end = 0;
    while end < line.len() && !line[end..].starts_with('#') {
        end += word_length(&line[end..], true).max(1);
    }
    line[..end].trim()
}
