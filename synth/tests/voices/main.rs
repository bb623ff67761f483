//! What makes each voice right, measured on its output.

mod measure;

// Animals.

// Rain and leaves.

// Wind and thunder.
