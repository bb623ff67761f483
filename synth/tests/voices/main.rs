//! What makes each voice right, measured on its output.

mod measure;

// Animals.
mod animals;

// Rain and leaves.
mod leaves;
mod rain;
mod texture;

// Wind and thunder.
mod thunder;
mod wind;
