use serde_json::Value;

use super::super::altered;
use crate::input::{BadInput, Key, Place, suggest};
use crate::stats::{Metric, Scale};
use crate::study::{Plan, Variant};

/// A key that takes fractions is tried at about this many settings, at most.
const FINEST: f64 = 1000.0;
const LARGEST: f64 = 1e12;

/// One `--vary KEY=LOW..HIGH`. The search sees its settings as whole numbers of steps.
#[derive(Clone, Debug)]
pub(super) struct Dial {
    pub key: String,
    pub range: [i64; 2],
    /// Its value in the study.
    pub before: Option<Value>,
    /// Steps in 1, or `None` if the key takes only whole numbers.
    fineness: Option<f64>,
}

/// One `--target METRIC=VALUE`.
#[derive(Clone, Debug)]
pub(super) struct Target {
    pub metric: Metric,
    pub value: f64,
}

fn number(text: &str) -> Option<f64> {
    text.trim().replace('_', "").parse().ok().filter(|number: &f64| number.abs() <= LARGEST)
}

impl Dial {
    pub fn parse(text: &str, plan: &Plan) -> Result<Self, BadInput> {
        let option = format!("--vary {text}");
        let refuse = |problem: &str, cure: &str| BadInput::new(problem, cure).at(Place::new(&option));
        let parts = text.split_once('=').and_then(|(key, range)| {
            let (low, high) = range.split_once("..")?;
            Some((Key::parse(key), number(low)?, number(high.trim_start_matches(['=', '.']))?))
        });
        let Some((key, low, high)) = parts else {
            let cure = "Write it as KEY=LOW..HIGH, such as setup.points.2=400..700.";
            return Err(refuse("this needs a key and a range of numbers", cure));
        };
        if key.0.len() < 2 || key.0[0] != "setup" {
            return Err(refuse(
                "only a key under `setup` can be varied",
                &format!("Write it like setup.{key}."),
            ));
        }
        if low >= high {
            return Err(refuse("the range is empty", "Put the lower number first."));
        }
        // The game refuses what it cannot take, in its own words.
        for end in [low, high] {
            let end = if end.fract() == 0.0 { Value::from(end as i64) } else { end.into() };
            altered(&plan.study, 0, &option, [(key.to_string(), end)])?;
        }
        let own = plan.variants[0].setting(&key);
        let is_whole = low.fract() == 0.0 && high.fract() == 0.0 && !own.as_ref().is_some_and(Value::is_f64);
        let fineness = (!is_whole).then(|| 10f64.powf((FINEST / (high - low)).log10().floor().max(0.0)));
        let [low, high] = [low, high].map(|end| end * fineness.unwrap_or(1.0));
        let range = [(low - 1e-6).ceil() as i64, (high + 1e-6).floor() as i64];
        Ok(Self { key: key.to_string(), range, before: own, fineness })
    }

    pub fn value(&self, steps: i64) -> Value {
        self.fineness.map_or(steps.into(), |fineness| (steps as f64 / fineness).into())
    }
}

impl Target {
    pub fn parse(text: &str, variant: &Variant) -> Result<Self, BadInput> {
        let refuse = |problem, cure| BadInput::new(problem, cure).at(Place::new(format!("--target {text}")));
        let parts = text.split_once('=').and_then(|(name, value)| match value.trim().strip_suffix('%') {
            Some(percent) => Some((name.trim(), number(percent)? / 100.0)),
            None => Some((name.trim(), number(value)?)),
        });
        let Some((name, value)) = parts else {
            let cure = "Write it as METRIC=VALUE, such as win.seat1=0.5.";
            return Err(refuse("this needs a metric and a number".into(), cure.into()));
        };
        let metrics = variant.game.metrics().iter().filter(|metric| !metric.chart_only);
        let Some(metric) = metrics.clone().find(|metric| metric.name == name) else {
            return Err(refuse(format!("unknown metric `{name}`"), suggest(name, metrics.map(|m| &m.name))));
        };
        let (least, most) = metric.scale.bounds();
        if !(least..=most).contains(&value) {
            let hint = if metric.scale == Scale::Rate { " A half is 0.5, or 50%." } else { "" };
            let cure = format!("Give a value from {least} to {most}.{hint}");
            return Err(refuse(format!("`{name}` can never be {value}"), cure));
        }
        Ok(Self { metric: metric.clone(), value })
    }

    /// What a miss is measured in, so that chances and counts can be weighed together.
    pub fn yardstick(&self) -> f64 {
        if let Scale::Mean(..) = self.metric.scale { self.value.abs().max(1.0) } else { 1.0 }
    }
}
