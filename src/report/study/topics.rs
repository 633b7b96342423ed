//! What a game has to say on the first screen, such as what an expansion's cards do.

use super::exhibits::Exhibit;
use super::reading::{Case, Reading};
use super::sweep::Sweep;
use crate::games::Topic;
use crate::report::page::Page;
use crate::report::wording::Unit;

/// The topics whose figures were all measured, each with its sentence filled in.
pub(super) fn measured<'a>(case: &'a Case) -> impl Iterator<Item = (&'a Topic, String)> {
    case.about().topics.iter().filter_map(|topic| Some((topic, fill(case, &topic.sentence)?)))
}

fn fill(case: &Case, template: &str) -> Option<String> {
    let (mut parts, mut points) = (template.split('{'), "percentage points");
    let mut sentence = parts.next()?.to_owned();
    for part in parts {
        let (metric, rest) = part.split_once('}')?;
        let (estimate, unit) = (case.get(metric)?, case.unit(metric));
        sentence += &match unit {
            // The sentence has no interval, so it must not give a sign that the games leave open.
            Unit::Swing if estimate.contains(0.0) => "no clear amount".into(),
            Unit::Swing => format!("{} {}", unit.rounded(estimate), std::mem::replace(&mut points, "points")),
            _ => unit.rounded(estimate),
        };
        sentence += rest;
    }
    Some(sentence)
}

/// Tells the focus's topics as one answer. Returns their metrics.
pub(super) fn tell(reading: &Reading, exhibits: &[Exhibit], page: &mut Page) -> Vec<String> {
    let (focus, sweep) = (reading.focus(), Sweep::of(reading));
    let (mut sentences, mut metrics) = (Vec::new(), Vec::new());
    for (topic, sentence) in measured(focus) {
        let is_first = sentences.is_empty();
        sentences.push(sentence);
        for (label, metric) in &topic.figures {
            if let Some(estimate) = focus.get(metric) {
                let place = if sweep.is_some() && topic.leads {
                    format!(", in {}", focus.quoted())
                } else {
                    String::new()
                };
                page.key_figure(format!("{label}{place}"), estimate, focus.unit(metric));
                metrics.push(metric.clone());
            }
        }
        match (&sweep, topic.figures.first()) {
            // What a sweep varies is its question, so the span takes the place of one cell's sentence.
            (Some(sweep), Some((label, metric))) if is_first && topic.leads => {
                if let Some(span) = sweep.span(label, metric) {
                    sentences = vec![span];
                }
            }
            (Some(_), _) if topic.leads => drop(sentences.pop()),
            (None, _) if is_first => {
                let ranking = Exhibit::named(exhibits, &topic.chart);
                sentences.extend(ranking.and_then(|ranking| ranking.ends(focus, &topic.entry)));
            }
            _ => {}
        }
    }
    if !sentences.is_empty() {
        let is_alone = reading.cases.iter().filter(|case| measured(case).next().is_some()).count() == 1;
        // A sweep's sentence names its own cells, and a verdict before this has named the variant.
        let leads = measured(focus).any(|(topic, _)| topic.leads);
        let is_named = is_alone || if leads { sweep.is_some() } else { focus.about().armies.is_empty() };
        let text = sentences.join(" ");
        page.answer(if is_named { text } else { reading.about(focus, &text) });
    }
    metrics
}
