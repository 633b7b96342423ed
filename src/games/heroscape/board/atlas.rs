use std::sync::{Arc, Mutex, PoisonError, Weak};

use rayon::prelude::*;

use super::grid::{Column, Grid};
use super::sight::Sight;
use super::{Board, Build, Gait, Routes, Table};
use crate::games::heroscape::content::TerrainRules;
use crate::games::heroscape::map::{Map, Terrain};
use crate::input::BadInput;

/// All that the tables of a map depend on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Needs {
    pub map: Map,
    pub heavy_snow: bool,
    pub slippery_ice: bool,
    pub fly_over_glaciers: bool,
    pub terrain: TerrainRules,
    /// Those of the cards that can be in play, each once.
    pub heights: Vec<u8>,
    pub builds: Vec<Build>,
    /// The longest that any attack or power can reach.
    pub reach: u8,
}

/// A board with its tables for one set of figures.
#[derive(Debug)]
pub struct Atlas {
    pub needs: Needs,
    pub board: Board,
    pub sight: Sight,
    /// One for each of the builds.
    pub gaits: Vec<Gait>,
    pub routes: Vec<Routes>,
    /// Hexes counted around obstacles, if flyers must go around them.
    detours: Option<Table>,
}

/// The cells of a sweep mostly share one atlas, which takes far longer to work out than the rest of a setup.
static IN_USE: Mutex<Vec<Weak<Atlas>>> = Mutex::new(Vec::new());

impl Atlas {
    pub fn shared(needs: Needs) -> Result<Arc<Self>, BadInput> {
        let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(atlas) = in_use().iter().filter_map(Weak::upgrade).find(|atlas| atlas.needs == needs) {
            return Ok(atlas);
        }
        let atlas = Arc::new(Self::new(needs)?);
        in_use().retain(|atlas| atlas.strong_count() > 0);
        in_use().push(Arc::downgrade(&atlas));
        Ok(atlas)
    }

    fn new(needs: Needs) -> Result<Self, BadInput> {
        let map = needs.terrain.applied_to(&needs.map);
        let grid = Grid::new(&map)?;
        let board = Board::new(&map, &grid, needs.terrain.rung_cost, |terrain| match terrain {
            Terrain::Shadow => needs.terrain.slow_shadow,
            Terrain::Snow => needs.heavy_snow,
            Terrain::Ice => needs.slippery_ice,
            _ => false,
        });
        let (over_glaciers, over_others) = (needs.fly_over_glaciers, needs.terrain.fly_over_obstacles);
        let is_open = |column: &Column| {
            let is_clear = column.obstacles.is_empty() || !column.spaces.is_empty();
            column.exists && (over_glaciers || column.glaciers.is_empty()) && (over_others || is_clear)
        };
        let detours = (!over_glaciers || !over_others).then(|| board.count_hexes(&grid, is_open));
        let sight = Sight::new(&board, &grid, &needs.heights, needs.reach);
        let gaits: Vec<Gait> = needs.builds.iter().map(|&build| Gait::new(&board, build)).collect();
        let routes: Vec<Routes> = gaits.par_iter().map(|gait| Routes::new(&board, gait)).collect();
        Ok(Self { needs, board, sight, gaits, routes, detours })
    }

    /// The hexes that a flight counts.
    #[inline]
    pub fn flight(&self) -> &Table {
        self.detours.as_ref().unwrap_or(&self.board.range)
    }
}
