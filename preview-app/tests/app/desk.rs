//! The app in its smallest window, with a clock and a sound card that the test turns.

use std::cell::Cell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use eframe::egui::{Key, Modifiers, Rect, Vec2, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use sereno_preview::Preview;
use sereno_rules::World;
use sereno_synth::Renderer;
use tempfile::TempDir;

pub const RATE_HZ: u32 = 48_000;
const SIZE: Vec2 = vec2(1024.0, 640.0);
/// 2026-03-02T10:00:00Z.
const START_SECONDS: f64 = 1_772_445_600.0;
const STEP_SECONDS: f64 = 0.25;

/// What the app keeps between runs.
#[derive(Default)]
pub struct Memory(HashMap<String, String>);

impl eframe::Storage for Memory {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

pub struct Desk {
    pub harness: Harness<'static, Preview>,
    pub folder: TempDir,
    clock: Rc<Cell<f64>>,
    renderer: Renderer,
}

impl Desk {
    pub fn new() -> Self {
        Self::start(tempfile::tempdir().unwrap(), None, &Memory::default())
    }

    /// Opened on `world.toml`, which holds `text`.
    pub fn with_world(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.toml");
        std::fs::write(&path, text).unwrap();
        Self::start(folder, path.to_str(), &Memory::default())
    }

    pub fn with_alfaria_file() -> Self {
        Self::with_world(World::builtin_source("alfaria").unwrap())
    }

    pub fn start(folder: TempDir, file: Option<&str>, memory: &Memory) -> Self {
        let (clock, mut renderer) = (Rc::new(Cell::new(START_SECONDS)), None);
        let harness = Harness::builder().with_size(SIZE).build_eframe(|creation| {
            let clock = Rc::clone(&clock);
            let (app, its_renderer) =
                Preview::new(&creation.egui_ctx, Some(memory), file, move || clock.get()).unwrap();
            renderer = Some(its_renderer);
            app
        });
        Self { harness, folder, clock, renderer: renderer.unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes a file as a text editor would, and gives the app time to notice.
    pub fn write(&mut self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
        self.listen(0.75);
    }

    /// The sound of the next `seconds`, while the window draws nothing.
    pub fn stall(&mut self, seconds: f64) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * (seconds * f64::from(RATE_HZ)) as usize];
        self.renderer.fill_interleaved(&mut samples, 2);
        self.clock.set(self.clock.get() + seconds);
        samples
    }

    /// The sound of the next `seconds`.
    pub fn listen(&mut self, seconds: f64) -> Vec<f32> {
        let step = |_| {
            let samples = self.stall(STEP_SECONDS);
            self.harness.step();
            samples
        };
        (0..(seconds / STEP_SECONDS) as usize).flat_map(step).collect()
    }

    /// A control, which must be wholly within the window.
    #[track_caller]
    pub fn control<'a>(&'a self, label: &'a str) -> Node<'a> {
        // The last of that name is the one on top.
        let node = self.harness.get_all_by_label(label).last().unwrap();
        let window = Rect::from_min_size(Default::default(), SIZE);
        assert!(window.contains_rect(node.rect()), "{label} is at {:?}", node.rect());
        node
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.control(label).click_accesskit();
        self.harness.run_steps(3);
    }

    #[track_caller]
    pub fn choose(&mut self, list: &str, item: &str) {
        self.click(list);
        self.harness.get_all_by_label(item).last().unwrap().click_accesskit();
        self.harness.step();
        self.press(Modifiers::NONE, Key::Escape);
    }

    #[track_caller]
    pub fn set(&mut self, label: &str, value: f64) {
        self.harness.get_by_label(label).set_value_accesskit(value);
        self.harness.run_steps(2);
    }

    #[track_caller]
    pub fn type_into(&mut self, label: &str, text: &str) {
        self.control(label).set_text_value_accesskit(text);
        self.harness.run_steps(2);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run_steps(2);
    }

    /// Answers the file dialog with a name in the desk's folder.
    pub fn pick(&mut self, name: &str) {
        self.type_into("File name", self.path(name).to_str().unwrap());
        self.click("Choose");
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn expect(&self, text: &str) {
        let said = || {
            self.harness.query_all_by_label_contains("").map(|it| it.value()).collect::<Vec<_>>()
        };
        assert!(
            self.shows(text),
            "no {text:?} among {:?}",
            said().into_iter().flatten().collect::<Vec<_>>()
        );
    }
}
