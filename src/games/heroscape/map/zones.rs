//! Start zones for a map that marks none.

use std::collections::VecDeque;

use super::{Floor, GlyphSpot, Map, Spot};

/// The size of a tournament's start zone.
const ZONE_SPACES: usize = 24;
/// The Height of the usual figure, which must be able to walk from each zone to the others.
const WALKER: u8 = 5;

impl Map {
    /// Zones of one size that lie far apart, on dry ground that a walker can cross. There are none if
    /// the map is too small.
    pub fn proposed_zones(&self, seats: usize, glyphs: &[GlyphSpot]) -> Vec<Vec<Spot>> {
        let links: Vec<Vec<usize>> = (0..self.floors.len()).map(|floor| self.links(floor)).collect();
        let mut free = largest_region(&links);
        let on_glyph = |floor: &Floor| glyphs.iter().any(|glyph| glyph.spot == floor.spot());
        free.retain(|&floor| self.fits_walker(floor) && !on_glyph(&self.floors[floor]));
        let is_dry = |&floor: &usize| self.floors[floor].terrain.has_height();
        if free.iter().copied().filter(is_dry).count() >= 2 * seats {
            free.retain(is_dry);
        }
        if free.len() < seats {
            return Vec::new();
        }
        let size = (free.len() / (2 * seats)).clamp(1, ZONE_SPACES);

        // Each centre is the space farthest from those before it. The first only finds an end of the map.
        let farthest = |from: &[usize]| {
            let steps = steps_from(&links, from);
            free.iter().copied().min_by_key(|&floor| u32::MAX - steps[floor]).unwrap_or_default()
        };
        let mut centres = vec![farthest(&[farthest(&free[..1])])];
        while centres.len() < seats {
            centres.push(farthest(&centres));
        }
        centres.sort_unstable();

        let steps: Vec<Vec<u32>> = centres.iter().map(|&centre| steps_from(&links, &[centre])).collect();
        let mut zones = vec![Vec::new(); seats];
        for seat in (0..seats).cycle().take(seats * size) {
            let nearest = (0..free.len()).min_by_key(|&place| steps[seat][free[place]]).unwrap_or_default();
            zones[seat].push(self.floors[free.remove(nearest)].spot());
        }
        zones.iter_mut().for_each(|zone| zone.sort());
        zones
    }

    fn fits_walker(&self, index: usize) -> bool {
        let floor = &self.floors[index];
        let above = self.floors.get(index + 1).filter(|above| above.at == floor.at);
        floor.is_space() && above.is_none_or(|above| above.base.saturating_sub(floor.level) >= WALKER)
    }

    /// The floors that a walker can step to from this one, and back again.
    fn links(&self, from: usize) -> Vec<usize> {
        let here = &self.floors[from];
        let linked = |&to: &usize| {
            let there = &self.floors[to];
            let walled = self.walls.iter().any(|wall| {
                (wall.between == [here.at, there.at] || wall.between == [there.at, here.at])
                    && wall.base.abs_diff(here.level.max(there.level)) < wall.height
            });
            self.fits_walker(from)
                && self.fits_walker(to)
                && here.level.abs_diff(there.level) < WALKER
                && !walled
        };
        here.at.neighbours().into_iter().flat_map(|at| self.span(at)).filter(linked).collect()
    }
}

/// The steps to each floor from the nearest of `starts`, or `u32::MAX`.
fn steps_from(links: &[Vec<usize>], starts: &[usize]) -> Vec<u32> {
    let mut steps = vec![u32::MAX; links.len()];
    starts.iter().for_each(|&start| steps[start] = 0);
    let mut queue: VecDeque<usize> = starts.iter().copied().collect();
    while let Some(floor) = queue.pop_front() {
        for &next in &links[floor] {
            if steps[next] == u32::MAX {
                steps[next] = steps[floor] + 1;
                queue.push_back(next);
            }
        }
    }
    steps
}

fn largest_region(links: &[Vec<usize>]) -> Vec<usize> {
    let (mut largest, mut seen) = (Vec::new(), vec![false; links.len()]);
    for start in 0..links.len() {
        if !seen[start] {
            let steps = steps_from(links, &[start]);
            let region: Vec<usize> = (0..links.len()).filter(|&floor| steps[floor] < u32::MAX).collect();
            region.iter().for_each(|&floor| seen[floor] = true);
            largest = std::cmp::max_by_key(region, largest, Vec::len);
        }
    }
    largest
}
