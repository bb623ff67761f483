//! Sereno.
