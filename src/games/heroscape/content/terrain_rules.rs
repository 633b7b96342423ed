//! The rulings on later terrain that no published source settles.

use serde::{Deserialize, Serialize};

use crate::games::Ruling;
use crate::games::heroscape::map::{Map, ObstacleKind, Terrain, WallKind};
use crate::input::{BadInput, Settings};

/// The keys under `rules.terrain`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TerrainRules {
    pub fly_over_obstacles: bool,
    /// Whether a flight from road to road gains the road's move.
    pub flying_road_bonus: bool,
    /// Whether a two-hex figure rolls for each end that is on a lava field.
    pub lava_field_each_end: bool,
    pub jungle_dice: u8,
    pub shadow_dice: u8,
    /// Whether a space of shadow counts as 2.
    pub slow_shadow: bool,
    pub battlement_height: u8,
    pub laur_height: u8,
    pub rung_cost: u8,
    pub doors: Doors,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doors {
    Open,
    Shut,
}

impl Default for TerrainRules {
    fn default() -> Self {
        Self {
            fly_over_obstacles: true,
            flying_road_bonus: false,
            lava_field_each_end: false,
            jungle_dice: 1,
            shadow_dice: 1,
            slow_shadow: false,
            battlement_height: WallKind::Battlement.height(),
            laur_height: WallKind::Laur.height(),
            rung_cost: 1,
            doors: Doors::Open,
        }
    }
}

impl TerrainRules {
    pub(super) fn check(self, settings: &Settings) -> Result<(), BadInput> {
        let numbers = [
            ("jungle_dice", self.jungle_dice, 0..=5),
            ("shadow_dice", self.shadow_dice, 0..=5),
            ("battlement_height", self.battlement_height, 1..=10),
            ("laur_height", self.laur_height, 1..=20),
            ("rung_cost", self.rung_cost, 1..=5),
        ];
        let fault = |(key, n, limits)| settings.within(&format!("rules.terrain.{key}"), n, limits).err();
        BadInput::gather(numbers.into_iter().filter_map(fault))
    }

    /// The map with its doors and its assumed heights as these rulings have them.
    pub fn applied_to(self, map: &Map) -> Map {
        let mut map = map.clone();
        map.walls.retain(|wall| wall.kind != WallKind::Door || self.doors == Doors::Shut);
        for wall in &mut map.walls {
            match wall.kind {
                WallKind::Battlement => wall.height = self.battlement_height,
                WallKind::Laur => wall.height = self.laur_height,
                _ => {}
            }
        }
        for obstacle in map.floors.iter_mut().filter_map(|floor| floor.obstacle.as_mut()) {
            if obstacle.kind == ObstacleKind::LaurPillar && obstacle.peak == WallKind::Laur.height() {
                obstacle.peak = self.laur_height;
            }
        }
        map
    }

    /// Those that touch a map.
    pub fn rulings(self, map: &Map) -> Vec<Ruling> {
        let ground =
            |test: &dyn Fn(&Terrain) -> bool| map.floors.iter().any(|f| f.is_space() && test(&f.terrain));
        let obstacles = || map.floors.iter().filter_map(|floor| Some(&floor.obstacle.as_ref()?.kind));
        let obstacle = |kind: ObstacleKind| obstacles().any(|other| *other == kind);
        let wall = |kind: WallKind| map.walls.iter().any(|wall| wall.kind == kind);
        let shadow = ground(&|terrain| *terrain == Terrain::Shadow);
        let key = |name: &str| format!("rules.terrain.{name}");
        let flip = |name: &str, value: bool, [yes, no]: [&str; 2]| {
            Ruling::switch(if value { yes } else { no }, &key(name), [!value])
        };
        let number = |name: &str, value: u8, [usual, other]: [u8; 2], text: &str| {
            let text = text.replace("{}", &value.to_string());
            Ruling::switch(text, &key(name), [if value == usual { other } else { usual }])
        };
        let (doors, other_doors) =
            if self.doors == Doors::Open { ("open", "shut") } else { ("shut", "open") };
        let all = [
            (
                obstacles().any(|kind| !matches!(kind, ObstacleKind::Glacier(_))),
                flip(
                    "fly_over_obstacles",
                    self.fly_over_obstacles,
                    [
                        "Trees and other obstacles fill their hexes and block sight, and flyers pass over them.",
                        "Trees and other obstacles fill their hexes and block sight, and flyers go around them.",
                    ],
                ),
            ),
            (
                ground(&Terrain::is_road),
                flip(
                    "flying_road_bonus",
                    self.flying_road_bonus,
                    [
                        "A climb on a road costs as usual, and a flight from road to road gains the road's move.",
                        "A climb on a road costs as usual, and a flight gains nothing from a road.",
                    ],
                ),
            ),
            (
                ground(&|terrain| *terrain == Terrain::LavaField),
                flip(
                    "lava_field_each_end",
                    self.lava_field_each_end,
                    [
                        "Lava fields burn in initiative order, and a two-hex figure rolls for each end on one.",
                        "Lava fields burn in initiative order, and a two-hex figure rolls once.",
                    ],
                ),
            ),
            (
                obstacle(ObstacleKind::Jungle),
                number(
                    "jungle_dice",
                    self.jungle_dice,
                    [1, 0],
                    "A figure beside jungle, unless huge, adds {} to its defense dice against attackers that are not adjacent.",
                ),
            ),
            (
                shadow,
                number(
                    "shadow_dice",
                    self.shadow_dice,
                    [1, 0],
                    "A figure wholly on shadow, unless huge, adds {} to its defense dice against normal attacks from afar.",
                ),
            ),
            (
                shadow,
                flip("slow_shadow", self.slow_shadow, ["Shadow counts as 2.", "Shadow costs no extra move."]),
            ),
            (
                wall(WallKind::Battlement),
                number(
                    "battlement_height",
                    self.battlement_height,
                    [2, 3],
                    "A battlement is {} high, and is crossed like a road wall.",
                ),
            ),
            (
                wall(WallKind::Laur) || obstacle(ObstacleKind::LaurPillar),
                number("laur_height", self.laur_height, [10, 12], "Laur pillars and walls are {} high."),
            ),
            (
                !map.ladders.is_empty(),
                number("rung_cost", self.rung_cost, [1, 2], "A ladder's rung spans 2 levels and costs {}."),
            ),
            (
                wall(WallKind::Door),
                Ruling::switch(
                    format!(
                        "A fortress door stays {doors} all game. Nobody moves it or attacks it, as players could."
                    ),
                    &key("doors"),
                    [other_doors],
                ),
            ),
            (
                obstacle(ObstacleKind::CastleWall),
                Ruling::fixed("A castle wall is a solid column, and an arch is 9 high."),
            ),
            (
                obstacle(ObstacleKind::Hive),
                Ruling::fixed("The Marro Hive on the map is an obstacle, and no figure."),
            ),
            (wall(WallKind::Fortified), Ruling::fixed("A fortified wall is played like a ruin, 8 high.")),
        ];
        let mut rulings: Vec<Ruling> =
            all.into_iter().filter_map(|(touches, ruling)| touches.then_some(ruling)).collect();
        let plain = [Terrain::Dungeon, Terrain::Asphalt, Terrain::Concrete, Terrain::Wood, Terrain::Ancient];
        for terrain in
            plain.into_iter().chain([Terrain::Wellspring]).filter(|plain| ground(&|terrain| terrain == plain))
        {
            let (played, other) = if terrain == Terrain::Wellspring {
                ("water", "swampwater")
            } else {
                ("plain ground", "road")
            };
            let name = terrain.name();
            rulings.push(Ruling::switch(
                format!("Tiles of {name} are {played}."),
                &format!("terrain.{name}"),
                [other],
            ));
        }
        rulings
    }
}
