//! Bots that are not in Rhai: modules, remote bots, starters and outside programs.

mod containment;
mod modules;
mod outside_programs;
mod starters;
