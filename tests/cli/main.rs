//! The `norn` binary, as a user runs it. One test binary, because each takes seconds to link.

mod advice;
mod armies;
mod cards;
mod commands;
mod docs;
mod layers;
mod losses;
mod maps;
mod material;
mod playthroughs;
mod precision;
mod price;
mod release;
mod resume;
mod run;
mod sandbox;
mod saved;
mod shards;
mod storm;
mod train;
