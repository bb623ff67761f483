//! One key with two values, and the files around it.

use sereno_rules::Simulation;

use crate::observe::{Effect, Setup};

/// The files that a case is made of. Each has one dotted key to a line.
#[derive(Clone, Copy, PartialEq)]
pub enum File {
    World,
    Species,
    Scene,
}

const FILES: [(File, &str, &str); 3] = [
    (File::World, "world.toml", "extends = 'earth'"),
    (
        File::Species,
        "piper.toml",
        "sound = 'birds'\nactivity.hours = 1\nsong.pattern = '2 x a'\nsong.pause_seconds = [0.3, 0.6]\n\
         notes.a.ms = 60\nnotes.a.hz = [700, 1100, 900]",
    ),
    // At 08:00 on a day in April.
    (File::Scene, "scene.toml", "world = './world.toml'\nat = 1775808000"),
];

#[derive(Clone)]
pub struct Case {
    file: File,
    key: String,
    values: [String; 2],
    effect: Effect,
    /// By file: the lines that are laid over the usual ones, each over those before it.
    context: [Vec<String>; 3],
    /// The scene's `[[table]]` that the key stands in, and that table's other lines.
    within: Option<(&'static str, String)>,
    act: fn(&mut Simulation),
}

impl File {
    /// Changing `key` in this file from the one value to the other must have `effect`.
    pub fn case(self, key: &str, values: [impl ToString; 2], effect: Effect) -> Case {
        let (key, values) = (key.to_owned(), values.map(|value| value.to_string()));
        Case {
            file: self,
            key,
            values,
            effect,
            context: Default::default(),
            within: None,
            act: |_| {},
        }
    }
}

impl Case {
    fn with(mut self, file: File, lines: &str) -> Self {
        self.context[file as usize].extend(lines.lines().map(str::to_owned));
        self
    }

    pub fn world(self, lines: &str) -> Self {
        self.with(File::World, lines)
    }

    pub fn species(self, lines: &str) -> Self {
        self.with(File::Species, lines)
    }

    pub fn scene(self, lines: &str) -> Self {
        self.with(File::Scene, lines)
    }

    /// Puts the key into a `[[table]]` of the scene, which also has `lines`.
    pub fn within(self, table: &'static str, lines: &str) -> Self {
        Self { within: Some((table, lines.to_owned())), ..self }
    }

    /// What the game does at the start, which no scene can.
    pub fn after(self, act: fn(&mut Simulation)) -> Self {
        Self { act, ..self }
    }

    /// The key's whole path in its file.
    pub fn path(&self) -> String {
        self.within.iter().map(|(table, _)| format!("{table}.")).collect::<String>() + &self.key
    }

    fn setup(&self, value: &str, comment: &str) -> Result<Setup, sereno::Error> {
        let changed = format!("{} = {value}", self.key);
        let files = FILES.map(|(file, name, usual)| {
            let mut lines: Vec<&str> = usual.lines().collect();
            lines.extend(self.context[file as usize].iter().map(String::as_str));
            let table = match &self.within {
                _ if file != self.file => String::new(),
                Some((table, others)) => {
                    format!("[[{table}]]\n{}", last_of_each(others.lines().chain([&*changed])))
                }
                None => {
                    lines.push(&changed);
                    String::new()
                }
            };
            (name, format!("{comment}\n{}\n{table}", last_of_each(lines)))
        });
        Setup::load(&files, self.act)
    }

    fn fault(&self) -> Option<String> {
        let [before, after] = &self.values;
        let setups =
            [(before, ""), (after, ""), (before, "# Another text, with the same meaning.")];
        match setups.map(|(value, comment)| self.setup(value, comment)) {
            [Ok(_), Err(_), Ok(_)] if matches!(self.effect, Effect::Refusal) => None,
            [Ok(before), Ok(after), Ok(control)] => {
                self.effect.find(&before, &after, &control).err().map(Into::into)
            }
            setups => setups.into_iter().find_map(Result::err).map(|error| error.to_string()),
        }
    }
}

/// `lines`, of which only the last with each key is kept.
fn last_of_each<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let mut kept: Vec<&str> = Vec::new();
    for line in lines {
        kept.retain(|earlier| earlier.split(" = ").next() != line.split(" = ").next());
        kept.push(line);
    }
    kept.join("\n")
}

/// Fails with every case that does not have its effect.
pub fn assert_effects(cases: &[Case]) {
    let describe = |case: &Case| {
        let around = (&case.context, &case.within);
        case.fault().map(|fault| format!("`{}`: {fault}, in {around:?}", case.path()))
    };
    let faults: Vec<String> = cases.iter().filter_map(describe).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
