//! `cmd:PROGRAM ARGS`: a bot in any language, which speaks JSON lines. `docs/bots.md` has the protocol.

mod process;
mod program;

use std::sync::Arc;

use serde_json::{Value, json};

use crate::engine::{BotFailure, Decision, Game, Policy, Seat, Stream, Winners};
use process::Process;
use program::Program;
pub(crate) use program::Programs;

const PROTOCOL: u32 = 1;
/// The answer that hands a decision back.
const BUILT_IN: &str = "built-in";

/// Borrows a process from its first decision of a game to the result. So a process plays one seat of
/// one game at a time, and a sweep of many variants needs no more processes than one variant does.
pub(crate) struct CommandBot<G: Game> {
    program: Arc<Program>,
    borrowed: Option<Process>,
    game_name: &'static str,
    setup: Arc<str>,
    view_json: fn(&G, &G::View<'_>) -> Value,
    /// The game's default bot, which takes the decisions that the program hands back.
    built_in: Option<Box<dyn Policy<G>>>,
}

impl<G: Game> CommandBot<G> {
    pub fn new(
        program: Arc<Program>,
        game_name: &'static str,
        seats: usize,
        setup: Value,
        view_json: fn(&G, &G::View<'_>) -> Value,
        built_in: Option<Box<dyn Policy<G>>>,
    ) -> Self {
        let setup = json!({ "type": "setup", "seats": seats, "setup": setup }).to_string().into();
        Self { program, borrowed: None, game_name, setup, view_json, built_in }
    }

    fn borrow(&self) -> Result<Process, String> {
        let mut process = match self.program.take_idle() {
            Some(process) => process,
            None => self.greet(self.program.start()?)?,
        };
        process.send_if_new(&self.setup);
        Ok(process)
    }

    fn greet(&self, mut process: Process) -> Result<Process, String> {
        process.send(json!({ "type": "hello", "protocol": PROTOCOL, "game": self.game_name }).to_string());
        let answer = process.receive(self.program.patience)?;
        if answer["type"] == "ready" && answer["protocol"] == PROTOCOL {
            return Ok(process);
        }
        let wanted = json!({ "type": "ready", "protocol": PROTOCOL });
        Err(format!("answered the greeting with {}, not with {wanted}", excerpt(&answer.to_string())))
    }

    /// `None` if the program hands the decision back.
    fn ask(&mut self, decision: &Decision<'_, G>, seed: u64) -> Result<Option<usize>, String> {
        // A process that fails is not put back, and so is ended.
        let mut process = self.borrowed.take().map_or_else(|| self.borrow(), Ok)?;
        let (id, view) = (process.next_id(), (self.view_json)(decision.game, &decision.view));
        let Decision { seat, legal, .. } = *decision;
        let question =
            json!({ "type": "decide", "id": id, "seat": seat, "seed": seed, "view": view, "actions": legal });
        process.send(question.to_string());
        let answer = process.receive(self.program.patience)?;
        let refuse = |wanted: String| format!("answered {}, where {wanted}", excerpt(&answer.to_string()));
        if answer["id"] != id {
            return Err(refuse(format!("one line with \"id\": {id} was due")));
        }
        let index = answer["action"].as_u64().filter(|&index| index < legal.len() as u64);
        if index.is_none() && (answer["action"] != BUILT_IN || self.built_in.is_none()) {
            return Err(refuse(format!(
                "a legal \"action\" is from 0 to {}, or \"{BUILT_IN}\"",
                legal.len() - 1
            )));
        }
        self.borrowed = Some(process);
        Ok(index.map(|index| index as usize))
    }
}

impl<G: Game> Policy<G> for CommandBot<G> {
    fn choose(&mut self, decision: &Decision<'_, G>, chance: &mut Stream) -> Result<usize, BotFailure> {
        let before = chance.clone();
        // 53 bits, which every language's JSON reads exactly.
        let answer = self.ask(decision, chance.bits() >> 11);
        match answer.map_err(|fault| BotFailure::new(format!("`cmd:{}` {fault}", self.program.written)))? {
            Some(index) => Ok(index),
            None => {
                // The built-in bot then meets the chance that it would have had in this seat.
                *chance = before;
                self.built_in.as_mut().expect("`ask` checked it").choose(decision, chance)
            }
        }
    }

    fn game_over(&mut self, seat: Seat, winners: Winners) -> Result<(), BotFailure> {
        if let Some(mut process) = self.borrowed.take() {
            process.send(json!({ "type": "result", "seat": seat, "winners": winners }).to_string());
            self.program.put_idle(process);
        }
        self.built_in.as_mut().map_or(Ok(()), |bot| bot.game_over(seat, winners))
    }
}

/// The start of what a program said, with nothing in it that a terminal would obey.
fn excerpt(line: &str) -> String {
    const LONGEST: usize = 80;
    let shown: String = line.trim().chars().take(LONGEST).filter(|c| !c.is_control()).collect();
    format!("`{shown}{}`", if line.trim().chars().count() > LONGEST { "…" } else { "" })
}
