use super::{Board, Link, Space};

/// A drop this far past a figure's Height is a major fall, and twice as far an extreme one.
const MAJOR_FALL: u8 = 10;

/// What decides where a figure can step and what it pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Build {
    pub height: u8,
    pub wide: bool,
    /// Whether heavy snow and slippery ice cost it 2.
    pub slowed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fall {
    Minor,
    Major,
    Extreme,
}

/// One step of the leading end.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub to: Space,
    /// What a search tells its arrivals apart by: the space, or for a two-hex figure the step itself.
    pub node: u16,
    pub cost: u8,
    /// Whether water ends the move here.
    pub stops: bool,
}

/// Every step that figures of one build can take on an empty board.
#[derive(Debug)]
pub struct Gait {
    pub build: Build,
    pub nodes: usize,
    /// Each space's steps with no fall, padded with ones that nobody can pay for.
    even: Vec<[Step; 6]>,
    /// Its falls, and any steps past the sixth, as under an overhang.
    other: Vec<Vec<Step>>,
}

impl Gait {
    pub fn new(board: &Board, build: Build) -> Self {
        let mut gait = Self { build, nodes: board.len(), even: Vec::new(), other: Vec::new() };
        for from in board.spaces() {
            let unpayable = Step { to: from, node: from.index() as u16, cost: u8::MAX, stops: false };
            let (mut even, mut filled, mut other) = ([unpayable; 6], 0, Vec::new());
            for link in board.links(from) {
                let Some(cost) = build.cost(board, from, link) else { continue };
                let node = if build.wide { gait.nodes } else { link.to.index() } as u16;
                gait.nodes += usize::from(build.wide);
                let stops = board.is_water(link.to) && (!build.wide || board.is_water(from));
                let step = Step { to: link.to, node, cost, stops };
                if filled < 6 && build.fall(board, from, link.to).is_none() {
                    even[filled] = step;
                    filled += 1;
                } else {
                    other.push(step);
                }
            }
            gait.even.push(even);
            gait.other.push(other);
        }
        gait
    }

    #[inline]
    pub fn even_steps(&self, from: Space) -> &[Step; 6] {
        &self.even[from.index()]
    }

    #[inline]
    pub fn other_steps(&self, from: Space) -> &[Step] {
        &self.other[from.index()]
    }
}

impl Build {
    /// What the step along `link` costs, if it can be taken.
    pub fn cost(self, board: &Board, from: Space, link: &Link) -> Option<u8> {
        let rise = board.level(link.to).saturating_sub(board.level(from));
        (link.opening >= self.height && rise < self.height).then(|| self.landing(board, link.to) + rise)
    }

    /// What a space counts as: 2 if it is heavy snow or slippery ice.
    #[inline]
    pub fn landing(self, board: &Board, space: Space) -> u8 {
        1 + u8::from(self.slowed & board.is_slow(space))
    }

    pub fn fall(self, board: &Board, from: Space, to: Space) -> Option<Fall> {
        let beyond = board.level(from).checked_sub(board.level(to))?.checked_sub(self.height)?;
        (!board.is_water(to)).then_some(match beyond / MAJOR_FALL {
            0 => Fall::Minor,
            1 => Fall::Major,
            _ => Fall::Extreme,
        })
    }
}
