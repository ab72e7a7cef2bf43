//! Tests of the built program, from outside.

mod commands;
mod durability;
mod harness;
mod input;
mod layers;
mod limits;
mod matches;
mod mcp;
mod page;
mod pictures;
mod play;
mod records;
mod spec;
