//! Explains a puzzle's plan, as text and as an SVG picture.

pub mod reason;

pub mod svg;
