//! What went wrong, where, and what was probably meant.

use std::fmt;

/// One fault in a file or a name, or one warning about a world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    place: Option<(String, u32)>,
    message: String,
    suggestion: Option<String>,
}

impl Diagnostic {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Self {
        // A message quotes the user's text, which must not be able to drive a terminal.
        let message = message.into().replace(char::is_control, "\u{FFFD}");
        Self { place: None, message, suggestion: None }
    }

    /// Line 0 stands for the whole file.
    #[doc(hidden)]
    pub fn at(self, file: &str, line: u32) -> Self {
        Self { place: Some((file.to_owned(), line)), ..self }
    }

    #[doc(hidden)]
    pub fn suggesting(self, name: Option<&str>) -> Self {
        Self { suggestion: name.map(str::to_owned), ..self }
    }

    /// The file that holds the fault, if one does.
    pub fn file(&self) -> Option<&str> {
        self.place.as_ref().map(|(file, _)| file.as_str())
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.place.as_ref().map(|&(_, line)| line).filter(|&line| line > 0)
    }

    /// The cause, without the place or the suggestion.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The valid name nearest to an unknown one.
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.line()) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.message)?;
        self.suggestion().map_or(Ok(()), |name| write!(f, "; did you mean `{name}`?"))
    }
}

/// Why a file, a name or a state was refused. It prints one fault a line.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Self {
        Diagnostic::new(message).into()
    }

    pub(crate) fn of_all(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics }
    }

    /// Every fault that was found: at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// The same as `Display`, since this is what `unwrap` and a `?` in `main` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
