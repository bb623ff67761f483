//! As much JSON as the wasm needs, without the weight of `serde_json`'s reader and tree.

mod read;
mod write;

pub use read::Value;
pub use write::{Json, list, object};
