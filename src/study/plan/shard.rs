use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The option that names a shard, as a job lists it.
pub(crate) const SHARD: &str = "--shard";
pub(crate) const MAX_SHARDS: u32 = 100_000;

/// One of `count` shares of a study's games, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub number: u32,
    pub count: u32,
}

impl Shard {
    /// Its share of `games` games.
    pub fn games(self, games: u64) -> Range<u64> {
        let edge = |number: u32| games * u64::from(number) / u64::from(self.count);
        edge(self.number - 1)..edge(self.number)
    }

    /// Its usual place in the folder of the whole run.
    pub fn folder_in(self, whole: &Path) -> PathBuf {
        whole.join("shards").join(format!("{}-of-{}", self.number, self.count))
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers =
            text.split_once('/').and_then(|(i, n)| i.trim().parse().ok().zip(n.trim().parse().ok()));
        match numbers {
            Some((number, count @ ..=MAX_SHARDS)) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(format!(
                "write it like 2/8: a shard from 1 to N, of N shards, with N at most {MAX_SHARDS}"
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_share_out_every_game_once() {
        for (games, count) in [(10, 3), (2, 5), (100_000_000_000, MAX_SHARDS)] {
            let end =
                (1..=count).map(|number| Shard { number, count }.games(games)).fold(0, |next, share| {
                    assert_eq!(share.start, next);
                    assert!((share.end - share.start).abs_diff(games / u64::from(count)) <= 1);
                    share.end
                });
            assert_eq!(end, games);
        }
    }
}
