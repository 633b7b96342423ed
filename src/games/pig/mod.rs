//! Pig, the dice game whose exact answers prove the engine.

mod bots;
mod expert;
#[cfg(test)]
mod optimal;
mod rules;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{About, Capabilities, Lever, Outline, Panel, Playable, ReplayEvent, Scene, Starter, Token};
use crate::bots::Guide;
use crate::engine::{MAX_SEATS, Policy, Seat};
use crate::input::{BadInput, Settings};
use crate::stats::MetricList;
use rules::Event;
pub use rules::{Action, Pig, Position};

const MAX_TARGET: u32 = 10_000;

#[derive(Serialize, Deserialize)]
struct Setup {
    players: usize,
    target: u32,
    head_start: Vec<u32>,
}

impl Playable for Pig {
    const NAME: &'static str = "pig";
    const BOTS: &'static [&'static str] = &["heuristic", "expert", "hold:N"];
    type Metrics = ();
    type Options = bots::KeepPace;

    fn from_settings(settings: &Settings) -> Result<Self, BadInput> {
        let players = settings.within("players", settings.peek("players")?.unwrap_or(2), 2..=MAX_SEATS)?;
        let setup = settings.resolve(&Setup { players, target: 100, head_start: vec![0; players] })?;
        let target = settings.within("target", setup.target, 1..=MAX_TARGET)?;
        if setup.head_start.len() != players {
            let problem = format!("`setup.head_start` has {} entries", setup.head_start.len());
            let cure = format!("Give one for each of the {players} players.");
            return Err(settings.blame("head_start", BadInput::new(problem, cure)));
        }
        let mut head_start = [0; MAX_SEATS];
        for (index, &points) in setup.head_start.iter().enumerate() {
            head_start[index] =
                settings.within(&format!("head_start.{}", index + 1), points, 0..=target - 1)?;
        }
        Ok(Self { players, target, head_start })
    }

    fn bot(&self, name: &str) -> Result<Option<Box<dyn Policy<Self>>>, BadInput> {
        bots::by_name(name)
    }

    fn guide(&self) -> Option<Box<dyn Guide<Self>>> {
        Some(Box::new(bots::Heuristic::new(Default::default())))
    }

    fn view_json(&self, view: &Self::View<'_>) -> Value {
        json!({ "scores": view.scores[..self.players], "turn_total": view.turn_total })
    }

    fn setup_json(&self) -> Value {
        json!({ "target": self.target })
    }

    fn capabilities() -> Capabilities<Self> {
        Capabilities { learning: Some(expert::learning()), starter, ..Capabilities::default() }
    }

    fn metrics(&self, _: &mut MetricList) {}

    fn outline(&self) -> Outline {
        let target = self.target;
        let rules = format!(
            "A player rolls a die as often as they dare, and then holds to score the total. A 1 loses the turn's \
             total. The first to {target} wins."
        );
        let mut about = About { paragraphs: vec![rules], ..About::default() };
        for (seat, &start) in (1..=self.players).zip(&self.head_start) {
            let advice = format!("give Player {seat} a head start of about {{}}");
            about.name(&format!("head_start.{seat}"), format!("Player {seat}'s head start")).lever =
                Some(Lever { seat, range: [start, target - 1], advice });
        }
        Outline { about, ..Outline::default() }
    }

    fn tell(&self, _: &Self::State, event: Event) -> Option<ReplayEvent> {
        Some(match event {
            Event::Rolled { seat, die, turn_total } => {
                let text = match die {
                    1 => format!("{seat} rolls a 1 and loses the turn's total."),
                    _ => format!("{seat} rolls a {die}, for {turn_total} this turn."),
                };
                ReplayEvent::new("roll", text)
                    .with("seat", seat)
                    .with("die", die)
                    .with("turn_total", turn_total)
            }
            Event::Held { seat, score } => {
                ReplayEvent::new("hold", format!("{seat} holds, and has {score}."))
                    .with("seat", seat)
                    .with("score", score)
            }
        })
    }

    fn scene(&self, state: &Self::State, event: Event) -> Scene {
        let (scene, acting) = match event {
            Event::Rolled { seat, die, turn_total } => {
                let face = Token::new(die.to_string()).spent(die == 1);
                (Scene::default().dice(format!("{turn_total} this turn"), [face]), seat)
            }
            Event::Held { seat, .. } => (Scene::default(), seat),
        };
        Seat::all(self.players).fold(scene, |scene, seat| {
            let score = state.position.scores[seat.index()];
            let panel = Panel::of(seat).lit(seat == acting).meter(score as f32, self.target as f32);
            scene.panel(panel.line(format!("{score} of {} banked", self.target)))
        })
    }
}

fn starter() -> Starter {
    let study = "\
[setup]
players = 2     # 2 to 6
target = 100    # the score that wins

# The first variant is the baseline, and the others are compared with it game by game.
[[variant]]
name = \"even start\"

[[variant]]
name = \"Player 2 starts on 4\"
setup.head_start.2 = 4
";
    Starter { study: study.into(), files: Vec::new() }
}
