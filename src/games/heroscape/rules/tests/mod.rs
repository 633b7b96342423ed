//! Each rule, on a battlefield built for it.

pub mod arena;
mod combat;
mod draft;
mod glyphs;
mod moving;
mod powers;
mod reach;
mod rounds;
mod sight;
mod specials;
mod storms;
mod terrain;
mod tundra;
mod written;

use super::*;
use crate::games::heroscape::board::{Fall, Stance};
use crate::games::heroscape::content::{Ending, Glyph, Ice, Snow};
use crate::games::heroscape::map::Terrain;
use arena::{Arena, At, TestGame, assert_rate};
