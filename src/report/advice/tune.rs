use super::{assumptions, footnote, limits, open, played_by};
use crate::report::brief::Purpose;
use crate::report::chart::{Figure, Point, Series};
use crate::report::page::Page;
use crate::report::table::{Cell, Table};
use crate::report::wording::{Unit, capitalised, count, counted, in_words, listed};
use crate::stats::Estimate;
use crate::study::Fair;
use crate::study::advice::tune::{Confirmed, Outcome, Setting, Tuned};

pub(crate) fn page(tuned: &Tuned) -> Page {
    let mut page = open("Tuning", &tuned.basis);
    page.answer(answer(tuned));
    let others = if tuned.keys.len() > 1 { "With the other settings as found, " } else { "" };
    let ranges = tuned.keys.iter().map(|setting @ Setting { range: [low, high], .. }| match low == high {
        true => format!("for {}, {low} is measurably nearer than its neighbours", name(tuned, setting)),
        false => format!("{} could as well be anything from {low} to {high}", name(tuned, setting)),
    });
    page.note(capitalised(&format!("{others}{}.", listed(ranges, usize::MAX - 1))));
    for Confirmed { label, scale, estimate, .. } in &tuned.targets {
        page.key_figure(label, *estimate, Unit::from(*scale));
    }
    if tuned.outcome == Outcome::OutOfReach {
        page.change("Search a wider range with `--vary`, or another setting.");
    } else if tuned.outcome == Outcome::SteppedOver && tuned.targets.iter().any(is_far_off) {
        page.change("No setting can be advised yet. Play more games, or vary another setting too.");
    } else {
        let typed = tuned.keys.iter().map(|setting| format!("`{} = {}`", setting.key, setting.best));
        page.change(fix(tuned)).change(format!("In a study, that is {}.", listed(typed, usize::MAX - 1)));
        page.purpose(purpose(tuned));
    }
    page.note(format!(
        "{} in the variant “{}”. The search took {}; the figure comes from {} more, on a fresh seed.",
        played_by(&tuned.basis),
        tuned.variant,
        counted(tuned.search_games, "game"),
        count(tuned.targets[0].estimate.n),
    ));
    limits(&tuned.basis, &mut page);
    let mut confirmed = Table::new("confirmed", "On a fresh seed", ["Figure", "Target", "Found"]);
    for Confirmed { label, scale, value, estimate, .. } in &tuned.targets {
        let unit = Unit::from(*scale);
        confirmed.row([label.as_str().into(), Cell::Exact(*value, unit), Cell::Figure(*estimate, unit)]);
    }
    page.heading("The search").table(confirmed);
    for setting in &tuned.keys {
        for index in 0..tuned.targets.len() {
            page.figure(curve(tuned, setting, index));
        }
        page.table(trials(tuned, setting));
    }
    assumptions(&tuned.basis, &mut page);
    page.heading("Method").text(format!(
        "The search tries a few settings side by side under the same luck, drops those that are surely \
         further from the target than the best, and looks closer with more games. The best of many tries is \
         partly lucky, so it is played again with the seed {}, and only that figure is reported.",
        tuned.fresh_seed
    ));
    page
}

/// Whether a win share is further from its target than a fair seat's may be from an equal share.
fn is_far_off(target: &Confirmed) -> bool {
    target.metric.starts_with("win.") && (target.estimate.mean - target.value).abs() > Fair::default().within
}

/// A key in the game's words, if it has any for it.
fn name<'a>(tuned: &'a Tuned, setting: &'a Setting) -> &'a str {
    tuned.basis.about.setting(&setting.key).map_or(&setting.key, |own| &own.name)
}

/// The settings that were found, each against the study's own.
fn fix(tuned: &Tuned) -> String {
    let told = |setting: &Setting| {
        let lever = tuned.basis.about.setting(&setting.key).and_then(|own| own.lever.as_ref());
        let (name, best) = (name(tuned, setting), setting.best.to_string());
        match &setting.before {
            Some(before) if before.as_f64() == setting.best.as_f64() => format!("keep {name} at {best}"),
            before => {
                let advice = lever
                    .map_or(format!("set {name} to about {best}"), |own| own.advice.replace("{}", &best));
                advice
                    + &before.as_ref().map_or(String::new(), |before| format!(", not {}", in_words(before)))
            }
        }
    };
    capitalised(&tuned.keys.iter().map(told).collect::<Vec<_>>().join(", and ")) + "."
}

/// What the study's report needs to take the answer in.
fn purpose(tuned: &Tuned) -> Purpose {
    let seat =
        |target: &Confirmed| Some((target.metric.strip_prefix("win.seat")?.parse().ok()?, target.estimate));
    let shares: Vec<(usize, Estimate)> = tuned.targets.iter().filter_map(seat).collect();
    let found =
        shares.iter().map(|(seat, share)| format!("Player {seat} wins {}", Unit::Chance.rounded(*share)));
    Purpose::Tune {
        variant: tuned.basis.fingerprints.get(&tuned.variant).cloned().unwrap_or_default(),
        shares: shares.iter().map(|(seat, share)| (*seat, share.mean)).collect(),
        fix: format!("{} Then {}.", fix(tuned), listed(found, usize::MAX - 1)),
    }
}

fn answer(tuned: &Tuned) -> String {
    let each_key = |word: &dyn Fn(&Setting) -> String| listed(tuned.keys.iter().map(word), usize::MAX - 1);
    let each_target = |word: &dyn Fn(&Confirmed, Unit) -> String| {
        listed(tuned.targets.iter().map(|target| word(target, target.scale.into())), usize::MAX - 1)
    };
    let best = each_key(&|setting| format!("{} at {}", name(tuned, setting), setting.best));
    let found =
        each_target(&|target, unit| format!("“{}” is {}", target.label, unit.phrase(target.estimate)));
    let noun = if tuned.targets.len() > 1 { "targets" } else { "target" };
    let wanted = format!("the {noun} of {}", each_target(&|target, unit| unit.exact(target.value)));
    match tuned.outcome {
        Outcome::Met => {
            format!("With {best}, {found}. That meets {wanted}, as nearly as these games can tell.")
        }
        Outcome::SteppedOver => {
            format!(
                "With {best}, {found}. No setting came nearer to {wanted}. Either the target lies between two \
                 settings, or it takes more games to find."
            )
        }
        Outcome::OutOfReach => {
            let searched = each_key(&|own @ Setting { searched: [low, high], .. }| {
                format!("{} from {low} to {high}", name(tuned, own))
            });
            format!("Nothing found with {searched} meets {wanted}. The nearest is {best}, where {found}.")
        }
    }
}

fn curve(tuned: &Tuned, setting: &Setting, index: usize) -> Figure {
    let (target, Setting { key, best, tried, .. }) = (&tuned.targets[index], setting);
    let points = tried.iter().filter(|trial| trial.estimates[index].n > 0);
    let points = points.filter_map(|trial| Some(Point::at(trial.value.as_f64()?, trial.estimates[index])));
    let (unit, label) = (Unit::from(target.scale), &target.label);
    let title =
        format!("With {} at {best}, “{label}” is {}", name(tuned, setting), unit.mean(target.estimate));
    Figure::curves(&format!("{} by {key}", target.metric), title, [Series::new("", points)])
        .axes(name(tuned, setting), label, unit)
        .printed(setting.before.iter().filter(|_| setting.is_default).map(in_words).collect())
        .reference(target.value, "Target")
        .footnote(footnote(
            &tuned.basis,
            &format!("{}. Settings far from the target got few games.", played_by(&tuned.basis)),
        ))
}

fn trials(tuned: &Tuned, setting: &Setting) -> Table {
    let columns = [name(tuned, setting)].into_iter().chain(tuned.targets.iter().map(|target| &*target.label));
    let mut table = Table::new(&format!("tried {}", setting.key), "Settings tried", columns);
    for trial in &setting.tried {
        let figures = trial.estimates.iter().zip(&tuned.targets);
        let figures =
            figures.map(|(&found, target)| Cell::figure((found.n > 0).then_some(found), target.scale.into()));
        table.row([Cell::from(&trial.value)].into_iter().chain(figures));
    }
    table
}
