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

impl Needs {
    fn has_ground_of(&self, other: &Self) -> bool {
        let ground = |needs: &Self| (needs.heavy_snow, needs.slippery_ice);
        ground(self) == ground(other) && self.terrain == other.terrain && self.map == other.map
    }
}

/// The most that the tables of all of a study's variants may take.
const MOST_TABLE_BYTES: usize = 2 << 30;

fn check_memory(more_bytes: usize) -> Result<(), BadInput> {
    if Table::bytes_in_use() + more_bytes <= MOST_TABLE_BYTES {
        return Ok(());
    }
    Err(BadInput::new(
        format!(
            "this study's tables of sight and routes are over the limit of {} GB",
            MOST_TABLE_BYTES >> 30
        ),
        "Use a smaller map, sweep fewer maps, Heights or ranges, or split the study.",
    ))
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
        let others = in_use().iter().filter_map(Weak::upgrade).collect::<Vec<_>>();
        let siblings: Vec<&Self> =
            others.iter().map(|atlas| &**atlas).filter(|a| a.needs.has_ground_of(&needs)).collect();
        let atlas = Arc::new(Self::new(needs, &siblings)?);
        in_use().retain(|atlas| atlas.strong_count() > 0);
        in_use().push(Arc::downgrade(&atlas));
        Ok(atlas)
    }

    /// `siblings` are on the same ground, so their tables serve for the figures that they have too.
    fn new(needs: Needs, siblings: &[&Self]) -> Result<Self, BadInput> {
        let map = needs.terrain.applied_to(&needs.map);
        let grid = Grid::new(&map)?;
        let mut board = Board::new(&map, &grid, needs.terrain.rung_cost, |terrain| match terrain {
            Terrain::Shadow => needs.terrain.slow_shadow,
            Terrain::Snow => needs.heavy_snow,
            Terrain::Ice => needs.slippery_ice,
            _ => false,
        });
        board.range = board.range.shared();
        let known_routes = |build: Build| {
            siblings
                .iter()
                .find_map(|atlas| Some(&atlas.routes[atlas.needs.builds.iter().position(|&b| b == build)?]))
        };
        // Sight takes twice its own size while it is worked out, and routes are two tables.
        let new_builds = needs.builds.iter().filter(|&&build| known_routes(build).is_none()).count();
        check_memory(2 * (needs.heights.len() + 1 + new_builds) * board.range.bytes())?;
        let (over_glaciers, over_others) = (needs.fly_over_glaciers, needs.terrain.fly_over_obstacles);
        let is_open = |column: &Column| {
            let is_clear = column.obstacles.is_empty() || !column.spaces.is_empty();
            column.exists && (over_glaciers || column.glaciers.is_empty()) && (over_others || is_clear)
        };
        let detours = (!over_glaciers || !over_others).then(|| board.count_hexes(&grid, is_open).shared());
        let same_reach = siblings.iter().filter(|atlas| atlas.needs.reach == needs.reach);
        let known_sights: Vec<&Sight> = same_reach.map(|atlas| &atlas.sight).collect();
        let sight = Sight::new(&board, &grid, &needs.heights, needs.reach, &known_sights);
        let gaits: Vec<Gait> = needs.builds.iter().map(|&build| Gait::new(&board, build)).collect();
        let routes_of =
            |gait: &Gait| known_routes(gait.build).cloned().unwrap_or_else(|| Routes::new(&board, gait));
        let routes: Vec<Routes> = gaits.par_iter().map(routes_of).collect();
        Ok(Self { needs, board, sight, gaits, routes, detours })
    }

    /// The hexes that a flight counts.
    #[inline]
    pub fn flight(&self) -> &Table {
        self.detours.as_ref().unwrap_or(&self.board.range)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Playable;
    use crate::games::heroscape::rules::Heroscape;
    use crate::input::Settings;

    #[test]
    fn a_change_of_one_height_shares_the_other_tables_and_gives_the_same_ones() {
        let game = |height: &str| {
            let keys = ["armies=['Finn', 'Syvarris']", &format!("unit.syvarris.height={height}")];
            Heroscape::from_settings(&Settings::of(&keys)).unwrap()
        };
        let (short, tall) = (game("2"), game("11"));
        let (alone, shared) = (Atlas::new(tall.atlas.needs.clone(), &[]).unwrap(), &tall.atlas);
        let space = shared.board.spaces().next().unwrap();
        assert!(std::ptr::eq(short.atlas.routes[0].from.row(space), shared.routes[0].from.row(space)));
        assert!(std::ptr::eq(short.atlas.sight.onto(0, space), shared.sight.onto(0, space)));
        for (index, space) in (0..2).flat_map(|index| shared.board.spaces().map(move |space| (index, space)))
        {
            assert_eq!(alone.sight.onto(index, space), shared.sight.onto(index, space));
            assert_eq!(alone.routes[index].onto.row(space), shared.routes[index].onto.row(space));
        }
    }

    #[test]
    fn tables_that_cannot_fit_are_refused() {
        assert!(check_memory(MOST_TABLE_BYTES + 1).unwrap_err().to_string().contains("split the study"));
    }
}
