//! Tests of the built program, from outside.

mod accounts;
mod commands;
mod durability;
mod erasure;
mod events;
mod harness;
mod input;
mod layers;
mod limits;
mod matches;
mod mcp;
mod online;
mod page;
mod pictures;
mod play;
mod progress;
mod rankings;
mod records;
mod spec;
mod sqlite;
mod upgrades;
