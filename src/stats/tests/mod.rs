//! The engine against R 4.2, against exact arithmetic, and against the identities that least squares must keep.

mod common;
mod distributions;
mod exact;
mod least_squares;
mod library;
mod long_lines;
mod other_methods;
mod sandwiches;
mod simulation;
