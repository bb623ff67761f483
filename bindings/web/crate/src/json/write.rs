//! Writes JSON straight to text.

/// The text of one value.
pub struct Json(pub String);

impl Json {
    pub fn null() -> Self {
        Self("null".into())
    }

    fn of(value: &(impl serde::Serialize + ?Sized)) -> Self {
        serde_json::to_string(value).map_or_else(|_| Self::null(), Self)
    }

    /// `state` as JSON, inside a string.
    pub fn quoted(state: &impl serde::Serialize) -> Self {
        Self::of(state).0.as_str().into()
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Self::of(text)
    }
}

impl From<bool> for Json {
    fn from(flag: bool) -> Self {
        Self::of(&flag)
    }
}

impl From<f64> for Json {
    fn from(number: f64) -> Self {
        Self::of(&number)
    }
}

/// Widened, so that JavaScript gets the very same number.
impl From<f32> for Json {
    fn from(number: f32) -> Self {
        f64::from(number).into()
    }
}

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(Self::null, Into::into)
    }
}

fn join(open: char, items: &mut dyn Iterator<Item = Json>, close: char) -> Json {
    let mut text = String::from(open);
    for item in items {
        if text.len() > 1 {
            text.push(',');
        }
        text.push_str(&item.0);
    }
    text.push(close);
    Json(text)
}

pub fn list(items: impl IntoIterator<Item = Json>) -> Json {
    join('[', &mut items.into_iter(), ']')
}

pub fn object(fields: &[(&str, Json)]) -> Json {
    let field = |(key, value): &(&str, Json)| Json(format!("{}:{}", Json::from(*key).0, value.0));
    join('{', &mut fields.iter().map(field), '}')
}
